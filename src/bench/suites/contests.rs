//! Time and memory as grids grow.

use crate::bench::judging::results::{Input, Suite, Usage};
use crate::bench::plan::{Prepared, Program, Source};
use crate::bench::running::{Echo, Patience, Worker};
use crate::bench::suites::run_suite;
use crate::bench::writing::time;
use crate::limits::Limits;
use crate::solvers::registry::DEFAULT;
use std::io::{Error, Result};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

/// Open, irregular and corridor.
const TERRAINS: [&str; 3] = ["hall", "scatter25", "snake-rows"];
const SIDES: [usize; 5] = [50, 250, 1000, 3163, 8000];
const STRIPS: [(usize, usize); 4] = [(10, 100_000), (10, 1_000_000), (100_000, 10), (1_000_000, 10)];
/// For the default solver alone.
const LARGEST_SIDE: usize = 10_000;

/// Times the built-in solvers from 50x50 to 10,000x10,000, and on Linux measures their peak memory.
pub fn growth() {
    let programs = Program::with_built_in(&[], &[]);
    let default = programs.iter().position(|program| program.name == DEFAULT.name()).unwrap_or(0);
    let mut inputs = Vec::new();
    for terrain in TERRAINS {
        for (rows, cols) in SIDES.into_iter().chain([LARGEST_SIDE]).map(|side| (side, side)).chain(STRIPS) {
            let field = if rows == LARGEST_SIDE { default..default + 1 } else { 0..programs.len() };
            inputs.push(Source::workload(format!("{terrain} {rows}x{cols}"), terrain, (rows, cols), field));
        }
    }
    run_suite(Suite::Growth, &programs, |_| Ok((inputs, true)), |run| time(run, add_usage));
}

/// Only a whole process has a peak, so each solver gets one that streams the file.
fn add_usage(input: &mut Input, prepared: &Prepared) -> Result<()> {
    for timing in input.timings.iter_mut().filter(|_| cfg!(target_os = "linux")) {
        let start = Instant::now();
        let mut worker = Worker::start(&mut Command::new(env::current_exe()?), Echo::Errors)?;
        let reply = worker.ask(&prepared.cold_request(&timing.program), &Patience::silent(Limits::NONE));
        reply.map_err(|mishap| Error::other(format!("{} {}", timing.program, mishap.fault)))?;
        let wall_nanos = start.elapsed().as_nanos() as f64;
        let number_after = |file: &str, label: &str| {
            let text = fs::read_to_string(format!("/proc/{}/{file}", worker.id()))?;
            let number =
                text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
            number.ok_or_else(|| Error::other(format!("cannot understand /proc/PID/{file}")))
        };
        let (cpu_nanos, peak_kb): (u64, u64) =
            (number_after("schedstat", "")?, number_after("status", "VmHWM:")?);
        timing.process = Some(Usage::new(wall_nanos, cpu_nanos as f64, peak_kb * 1024));
    }
    Ok(())
}
