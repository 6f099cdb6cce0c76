//! Has one executable's programs run in a worker, and holds every answer to the oracle.
//!
//! The oracle stays in this process, so that it leaves the worker's caches and heap alone.

use crate::bench::analysis::load::Load;
use crate::bench::analysis::samples::Turn;
use crate::bench::plan::inputs::Prepared;
use crate::bench::plan::program::Program;
use crate::bench::worker::earlier::check_by_itself;
use crate::bench::worker::process::{Echo, Wait, Worker};
use crate::bench::worker::protocol::{Reply, Request};
use crate::check::hunt::{Failure, Symptom};
use crate::{Escape, Position};
use std::io::Result;
use std::path::PathBuf;
use std::process::Command;

/// A solver that is quicker than this is checked twice, in case it keeps something between calls.
const CHECK_TWICE_NANOS: f64 = 1e9;

/// The outer error is the benchmark's own, and the inner one the solver's.
pub type Tried<T> = Result<std::result::Result<T, Failure>>;

pub struct Runner {
    executable: PathBuf,
    echo: Echo,
    /// Started when it is needed, and dropped after any failure.
    worker: Option<Worker>,
    /// As the first baselines do.
    pub hides_its_answers: bool,
}

/// A turn, and what else the machine was doing.
pub struct Taken {
    pub turn: Turn,
    pub load: Load,
    pub was_paused: bool,
}

impl Runner {
    pub fn new(executable: PathBuf, echo: Echo) -> Runner {
        Runner { executable, echo, worker: None, hides_its_answers: false }
    }

    /// The next run is the first of a new process.
    pub fn forget(&mut self) {
        self.worker = None;
    }

    /// Untimed runs, which know the case of any failure.
    pub fn check(&mut self, input: &Prepared, program: &Program, wait: &Wait) -> Tried<()> {
        let request = Request { once: true, wants_cases: true, ..input.request(program.name) };
        Ok(match self.run(&request, input, program, wait)? {
            Ok(_) if self.hides_its_answers => {
                check_by_itself(&self.executable, input, program.name, wait.limits)?
            }
            Ok(Taken { turn, .. }) if turn.nanos < CHECK_TWICE_NANOS && !program.is_yardstick => {
                self.run(&request, input, program, wait)?.map(drop).map_err(after_a_right_answer)
            }
            first => first.map(drop),
        })
    }

    pub fn run(
        &mut self,
        request: &Request,
        input: &Prepared,
        program: &Program,
        wait: &Wait,
    ) -> Tried<Taken> {
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => Worker::start(&mut Command::new(&self.executable), self.echo)?,
        };
        let (reply, was_paused) = (worker.ask(request, wait), worker.was_paused());
        let tried = reply.and_then(|reply| match reply {
            Reply::Answered { nanos, runs, answers, load } => {
                for (case, answer) in answers.into_iter().filter(|_| program.solver.is_some()) {
                    let answer =
                        answer.map(|(minutes, row, col)| Escape::new(minutes, Position { row, col }));
                    if !input.answers[case].include(answer) {
                        return Err(Failure { case: Some(case), ..input.explain(case, answer) });
                    }
                }
                Ok(Taken { turn: Turn { nanos, runs }, load, was_paused })
            }
            Reply::Nanos(nanos) => {
                self.hides_its_answers = true;
                Ok(Taken { turn: Turn { nanos, runs: 1 }, load: Load::default(), was_paused })
            }
            _ => unreachable!("`ask` deals with the other replies"),
        });
        self.worker = tried.is_ok().then_some(worker);
        Ok(tried)
    }
}

/// The input is then not to blame, and so neither is any mistake that it is named for.
fn after_a_right_answer(failure: Failure) -> Failure {
    if !failure.symptom.is_wrong_answer() {
        return failure;
    }
    let message =
        format!("{}. It was right the first time, so it keeps state or depends on chance", failure.message);
    Failure { symptom: Symptom::OtherAnswer, message, ..failure }
}
