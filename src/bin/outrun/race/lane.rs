//! One program of a race, and how it has done.

use crate::process::{advice, Case, CommandLine, Ending, Launcher, Outcome, Rules, Slowest};
use crate::race::courses::Course;
use anyhow::Result;
use outrun::bench::results::{Size, Timing, Usage};
use outrun::internal::hunt::{FailureReport, Input};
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
    pub failed: Option<FailureReport>,
    /// Of all its runs, timed or not.
    pub slowest: Slowest,
    /// For each course.
    pub runs: Vec<Vec<Usage>>,
    /// For each course, the last output accepted, which need not be checked again.
    accepted: Vec<Option<Vec<u8>>>,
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
        rules: Rules,
    ) -> Result<()> {
        if !self.is_floor() && self.failed.is_none() {
            let outcome = self.run(launcher, &stock.origin, case, path, rules)?;
            if let Err(failure) = case.judge(&outcome) {
                let input = Some((case.format, case.grids.clone()));
                let report = FailureReport { input, ..FailureReport::on(&self.name, stock, failure) };
                self.fail(report, case, outcome, rules);
            }
        }
        Ok(())
    }

    pub fn time(&mut self, launcher: &Launcher, index: usize, course: &Course, rules: Rules) -> Result<()> {
        let spent: f64 = self.runs[index].iter().map(|run| run.wall_nanos).sum();
        if self.failed.is_some() || (self.runs[index].len() >= ENOUGH_RUNS && spent > ENOUGH_NANOS) {
            return Ok(());
        }
        let Course { name, path, case } = course;
        let outcome = self.run(launcher, name, case, path, rules)?;
        self.runs[index].extend((!outcome.was_paused).then_some(outcome.usage));
        let is_known =
            outcome.ending == Ending::Exited(0) && self.accepted[index].as_ref() == Some(&outcome.output);
        if !self.is_floor() && !is_known {
            match case.judge(&outcome) {
                Ok(()) => self.accepted[index] = Some(outcome.output),
                Err(failure) => {
                    self.fail(FailureReport::new(&self.name, name, failure), case, outcome, rules)
                }
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        launcher: &Launcher,
        name: &str,
        case: &Case,
        path: &Path,
        rules: Rules,
    ) -> Result<Outcome> {
        let limits = rules.on(case);
        let outcome = launcher.run(&self.program, path, rules.problem.judge, limits)?;
        self.slowest.note(name, outcome.cpu_time(), limits);
        Ok(outcome)
    }

    fn fail(&mut self, mut report: FailureReport, case: &Case, outcome: Outcome, rules: Rules) {
        advice::add_to(&mut report, &self.program, rules.problem.judge, case, outcome);
        self.failed = Some(report);
    }

    pub fn timing(&self, index: usize) -> Option<Timing> {
        Timing::of_runs(&self.name, self.is_floor(), &self.runs[index]).filter(|_| self.failed.is_none())
    }
}
