//! One program of a race, and how it has done.

use crate::process::{advice, Case, CommandLine, Ending, Launcher, Limits, Outcome, Slowest};
use crate::race::courses::Course;
use anyhow::Result;
use outrun::bench::results::{Size, Timing, Usage};
use outrun::internal::hunt::{Failure, Input};
use std::path::Path;

/// A slow program stops being timed on an input once it has had both of these.
const ENOUGH_RUNS: usize = 3;
const ENOUGH_NANOS: f64 = 1e9;
pub const FLOOR_NAME: &str = "(read only)";

pub struct Lane {
    pub name: String,
    pub program: CommandLine,
    /// Of an export.
    pub size: Option<Size>,
    pub failed: Option<Failed>,
    /// Of all its runs, timed or not.
    pub slowest: Slowest,
    /// For each course.
    pub runs: Vec<Vec<Usage>>,
    /// For each course, the last output accepted, which need not be checked again.
    accepted: Vec<Option<Vec<u8>>>,
}

pub struct Failed {
    pub input: String,
    /// Its text, where that is nowhere else to be had and is short.
    pub grid: Option<Vec<u8>>,
    /// What the input is named for, if it is a stock case.
    pub hint: Option<String>,
    pub failure: Failure,
    pub errors: String,
    pub advice: Option<String>,
}

impl Lane {
    pub fn new(name: String, program: CommandLine, size: Option<Size>, courses: usize) -> Lane {
        Lane {
            name,
            program,
            size,
            failed: None,
            slowest: Slowest::default(),
            runs: vec![Vec::new(); courses],
            accepted: vec![None; courses],
        }
    }

    /// It only reads its input, so it is timed but not judged.
    pub fn is_floor(&self) -> bool {
        self.name == FLOOR_NAME
    }

    /// Untimed. `path` holds the `case`, which is the `stock` input's.
    pub fn try_on(
        &mut self,
        launcher: &Launcher,
        stock: &Input,
        case: &Case,
        path: &Path,
        limits: Limits,
    ) -> Result<()> {
        if !self.is_floor() && self.failed.is_none() {
            let outcome = launcher.run(&self.program, path, limits)?;
            self.slowest.note(&stock.origin, outcome.cpu_time(), limits);
            if let Err(failure) = case.judge(&outcome) {
                let (grid, hint) = (case.is_tiny().then(|| case.input()), stock.hint_for(failure.symptom));
                let failed = self.fail(stock.name_for(failure.symptom), case, failure, outcome);
                self.failed = Some(Failed { grid, hint, ..failed });
            }
        }
        Ok(())
    }

    pub fn time(&mut self, launcher: &Launcher, index: usize, course: &Course, limits: Limits) -> Result<()> {
        let runs = &mut self.runs[index];
        let spent: f64 = runs.iter().map(|run| run.wall_nanos).sum();
        if self.failed.is_some() || (runs.len() >= ENOUGH_RUNS && spent > ENOUGH_NANOS) {
            return Ok(());
        }
        let outcome = launcher.run(&self.program, &course.path, limits)?;
        runs.push(outcome.usage);
        self.slowest.note(&course.name, outcome.cpu_time(), limits);
        let is_known =
            outcome.ending == Ending::Exited(0) && self.accepted[index].as_ref() == Some(&outcome.output);
        if !self.is_floor() && !is_known {
            match course.case.judge(&outcome) {
                Ok(()) => self.accepted[index] = Some(outcome.output),
                Err(failure) => {
                    self.failed = Some(self.fail(course.name.clone(), &course.case, failure, outcome))
                }
            }
        }
        Ok(())
    }

    fn fail(&self, input: String, case: &Case, failure: Failure, outcome: Outcome) -> Failed {
        let advice = advice::on_failure(&self.program, case, &outcome);
        Failed { input, grid: None, hint: None, failure, errors: outcome.errors, advice }
    }

    pub fn timing(&self, index: usize) -> Option<Timing> {
        Timing::of_runs(&self.name, self.is_floor(), &self.runs[index]).filter(|_| self.failed.is_none())
    }
}
