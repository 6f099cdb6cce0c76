//! Inside a worker.

use crate::bench::analysis::load::Load;
use crate::bench::analysis::samples::Turn;
use crate::bench::console::or_exit;
use crate::bench::plan::program::{grids, Program};
use crate::bench::worker::protocol::{Reply, Request, MARK, WORKER_VARIABLE};
use crate::check::panics;
use crate::limits::allowance::Allowance;
use crate::{Escape, Format};
use cpu_time::ProcessTime;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Error, Read, Result, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// A turn repeats a quick program for this long.
const TURN: Duration = Duration::from_millis(1);
/// A run this long gains nothing from a warm start.
const WARMS_ITSELF: Duration = Duration::from_millis(40);
/// Room for more answers than a turn can give, so that keeping them allocates nothing while it is timed.
const MOST_ANSWERS: usize = 1 << 16;

/// In a worker, serves until its input ends, and never returns.
pub fn serve_if_asked(programs: &[Program]) {
    if std::env::var_os(WORKER_VARIABLE).is_some() {
        or_exit(Allowance::from_environment().and_then(|allowance| allowance.with_stack(|| serve(programs))));
        std::process::exit(0);
    }
}

/// The input ends when the parent does, and so must this process, even if a solver never returns.
fn requests() -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
        std::process::exit(0)
    });
    lines
}

fn serve(programs: &[Program]) -> Result<()> {
    reply(Vec::from_iter(programs.iter().map(|program| program.name)))?;
    let (mut loaded, mut text, mut answers) = (PathBuf::new(), Vec::new(), Vec::new());
    for line in requests() {
        let request: Request = serde_json::from_str(&line)?;
        let program = programs.iter().find(|program| program.name == request.program);
        let (program, format) = program.zip(Format::named(&request.format)).ok_or_else(|| {
            Error::other(format!("this executable cannot run {} in {}", request.program, request.format))
        })?;
        answers.clear();
        let stream = request.once.then(|| File::open(&request.file)).transpose()?;
        if !request.once && request.file != loaded {
            answers.reserve(MOST_ANSWERS);
            (text, loaded) = (fs::read(&request.file)?, request.file);
        }

        let mut runs =
            Runs { program, format, wants_cases: request.wants_cases, answers: &mut answers, case: 0 };
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        let turn = panics::catch(|| match stream {
            Some(file) => timed(Duration::ZERO, || runs.run(&file)),
            None if program.needs_few_samples => timed(Duration::ZERO, || runs.run(&text[..])),
            None => take_turn(|| runs.run(&text[..])),
        });
        let load =
            Load { wall_nanos: wall.elapsed().as_nanos() as f64, cpu_nanos: cpu.elapsed().as_nanos() as f64 };
        reply(match turn {
            Ok(turn) if request.wants_answers => runs.answered(turn, load),
            Ok(turn) => Reply::Nanos(turn.each()),
            Err(panic) => Reply::Panicked { case: runs.case, panic },
        })?;
    }
    Ok(())
}

fn reply(value: impl Serialize) -> Result<()> {
    writeln!(io::stdout(), "\n{MARK}{}", serde_json::to_string(&value)?)
}

/// The runs of one request. Their answers are only kept here; the parent judges them.
struct Runs<'a> {
    program: &'a Program<'a>,
    format: Format,
    wants_cases: bool,
    answers: &'a mut Vec<Option<Escape>>,
    /// The latest to start.
    case: usize,
}

impl Runs<'_> {
    fn run(&mut self, text: impl Read) {
        for (case, grid) in grids(text, self.format).enumerate() {
            self.case = case;
            if self.wants_cases {
                _ = reply(Reply::Starting { case });
            }
            self.answers.push(self.program.solve(&grid));
        }
    }

    fn answered(&self, Turn { nanos, runs }: Turn, load: Load) -> Reply {
        let plain = self.answers.iter().map(|answer| answer.map(|it| (it.minutes, it.exit.row, it.exit.col)));
        let answers = BTreeSet::from_iter((0..=self.case).cycle().zip(plain));
        Reply::Answered { nanos, runs, answers: answers.into_iter().collect(), load }
    }
}

/// The first run puts the caches, the allocator and the branch predictor in this
/// program's state and not the last one's.
fn take_turn(mut run: impl FnMut()) -> Turn {
    let first = timed(Duration::ZERO, &mut run);
    if first.nanos > WARMS_ITSELF.as_nanos() as f64 {
        return first;
    }
    timed(TURN, run)
}

fn timed(at_least: Duration, mut run: impl FnMut()) -> Turn {
    let (start, mut runs) = (Instant::now(), 0);
    loop {
        run();
        runs += 1;
        let elapsed = start.elapsed();
        if elapsed >= at_least {
            return Turn { nanos: elapsed.as_nanos() as f64, runs };
        }
    }
}
