//! Has one executable's programs run in a worker, and holds every answer to the oracle.
//!
//! The oracle stays in this process, so that it leaves the worker's caches and heap alone.

use crate::bench::judging::Turn;
use crate::bench::plan::{Prepared, Program};
use crate::bench::running::fault::{Fault, Mishap};
use crate::bench::running::worker::{Echo, Patience, Reply, Request, Worker};
use crate::{Escape, Position};
use regex::{Captures, Regex};
use std::io::Result;
use std::path::PathBuf;
use std::process::Command;

/// A solver that is quicker than this is checked twice, in case it keeps something between calls.
const CHECK_TWICE_NANOS: f64 = 1e9;

/// The outer error is the benchmark's own, and the inner one the solver's.
pub type Ruling<T> = Result<std::result::Result<T, Mishap>>;

pub struct Referee {
    executable: PathBuf,
    echo: Echo,
    /// Started when it is needed, and dropped after any mishap.
    worker: Option<Worker>,
    /// Whether this is one of the first baselines, whose workers keep their answers to themselves.
    pub is_tight_lipped: bool,
}

impl Referee {
    pub fn new(executable: PathBuf, echo: Echo) -> Referee {
        Referee { executable, echo, worker: None, is_tight_lipped: false }
    }

    /// The next run is the first of a new process.
    pub fn forget(&mut self) {
        self.worker = None;
    }

    /// Untimed runs, which know the case of any mishap.
    pub fn check(&mut self, input: &Prepared, program: &Program, patience: &Patience) -> Ruling<()> {
        let request = Request { once: true, wants_cases: true, ..input.request(program.name) };
        Ok(match self.play(&request, input, program, patience)? {
            Ok(_) if self.is_tight_lipped => self.have_it_check_itself(input, program, patience)?,
            Ok(turn) if turn.nanos < CHECK_TWICE_NANOS && !program.is_yardstick => {
                self.play(&request, input, program, patience)?.map(drop)
            }
            first => first.map(drop),
        })
    }

    pub fn play(
        &mut self,
        request: &Request,
        input: &Prepared,
        program: &Program,
        patience: &Patience,
    ) -> Ruling<Turn> {
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => Worker::start(&mut Command::new(&self.executable), self.echo)?,
        };
        let ruling = worker.ask(request, patience).and_then(|reply| match reply {
            Reply::Answered { nanos, runs, answers } => {
                for (case, answer) in answers.into_iter().filter(|_| program.solver.is_some()) {
                    let answer =
                        answer.map(|(minutes, row, col)| Escape::new(minutes, Position { row, col }));
                    let wrong =
                        |mismatch| Mishap { case: Some(case), fault: Fault::Wrong(format!("{mismatch}")) };
                    input.answers[case].check(answer).map_err(wrong)?;
                }
                Ok(Turn { nanos, runs })
            }
            Reply::Nanos(nanos) => {
                self.is_tight_lipped = true;
                Ok(Turn { nanos, runs: 1 })
            }
            _ => unreachable!("`ask` deals with the other replies"),
        });
        self.worker = ruling.is_ok().then_some(worker);
        Ok(ruling)
    }

    /// Such a baseline still has its own `--test`, and its own oracle.
    fn have_it_check_itself(&self, input: &Prepared, program: &Program, patience: &Patience) -> Ruling<()> {
        let name = format!("{}/{}", input.file.file_name().unwrap_or_default().display(), program.name);
        let mut command = Command::new(&self.executable);
        command.args(["--bench", "--test", "--exact", &name]).env("OUTRUN_GRIDS", &input.file);
        command.env("CRITERION_HOME", input.file.with_file_name("criterion"));
        // It runs the solver twice.
        let Err(words) = Worker::run_to_end(&mut command, 2 * patience.limits.time)? else {
            return Ok(Ok(()));
        };
        let fault = match words.lines().rev().find_map(|line| line.split_once(": expected ")) {
            Some((_, rest)) => Fault::Wrong(counted_from_one(&format!("expected {rest}"))),
            None => Fault::of_death(None, &words),
        };
        Ok(Err(Mishap { case: None, fault }))
    }
}

fn counted_from_one(message: &str) -> String {
    let place = Regex::new("(row|column) ([0-9]{1,30})").expect("it is valid");
    let next = |found: &Captures| format!("{} {}", &found[1], found[2].parse::<u128>().unwrap_or(0) + 1);
    place.replace_all(message, next).into_owned()
}
