//! A user's solver, which prints, and fails as these variables say:
//!
//! - `FAULT` or, in the baseline, `OLD_FAULT`: how, on grids of more than 20 columns. Only
//!   `boxed-in` is on others: those where the runner cannot move.
//! - `GRACE`: how many such calls of a process go well first.

use outrun::{Direction, Escape, Grid, Solver};
use std::env;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

static WIDE_CALLS: AtomicUsize = AtomicUsize::new(0);

pub struct Outsider(pub String);

impl Solver for Outsider {
    fn name(&self) -> &str {
        &self.0
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        print!("thinking");
        let answer = outrun::solve(grid);
        let is_stuck =
            answer.is_none() && Direction::ALL.iter().all(|way| !grid.is_floor(way.apply(grid.runner())));
        while is_stuck && env::var("FAULT").is_ok_and(|fault| fault == "boxed-in") {
            std::thread::park();
        }
        let grace = env::var("GRACE").map_or(0, |calls| calls.parse().unwrap());
        if grid.cols() <= 20 || WIDE_CALLS.fetch_add(1, Relaxed) < grace {
            return answer;
        }
        let path = env::args().next().unwrap();
        let is_old = path.contains("baseline") || path.contains("worker1");
        match env::var(if is_old { "OLD_FAULT" } else { "FAULT" }).unwrap_or_default().as_str() {
            "wrong" => return answer.xor(Some(Escape::new(1, grid.runner()))),
            "panic" => panic!("only 20 columns fit"),
            "overflow" => _ = black_box(descend()),
            "large-array" => large_array(),
            "exit" => std::process::exit(0),
            "endless" => {
                eprintln!("looping in {}", std::process::id());
                loop {
                    std::thread::park();
                }
            }
            "hungry" => _ = Vec::from_iter((0..4096).map(|_| black_box(vec![1u8; 1 << 20]))),
            // Once, as Ctrl-Z does.
            "pause" if std::fs::File::create_new("paused").is_ok() => {
                _ = std::process::Command::new("sh").args(["-c", "kill -s STOP 0"]).status()
            }
            "slow" => std::thread::sleep(Duration::from_millis(20)),
            _ => {}
        }
        answer
    }
}

#[inline(never)]
fn large_array() {
    black_box(&[const { MaybeUninit::<u8>::uninit() }; 20 << 20]);
}

fn descend() -> u64 {
    let room = black_box([1; 64]);
    if black_box(true) {
        descend() + black_box(room)[0]
    } else {
        0
    }
}
