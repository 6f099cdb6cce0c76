//! Tries one solver on one grid.

use crate::check::hunt::{Failure, Input, Symptom};
use crate::check::panics;
use crate::check::report::FailureReport;
use crate::check::watchdog::Watchdog;
use crate::limits::allowance::{advice, Allowance};
use crate::oracle::Timeline;
use crate::{Format, Grid, Sketch, Solver};
use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::{env, process};

pub struct Examiner<'a> {
    pub solver: &'a dyn Solver,
    pub allowance: Allowance,
    pub watchdog: &'a Watchdog,
}

impl Examiner<'_> {
    /// Both `solve` and `solve_with_route`. A sketch that is no legal grid passes.
    pub fn try_on(&self, input: &Input) -> Option<Failure> {
        let trial = self.trial(input)?;
        let (grid, timeline) = (&trial.grid, Timeline::of(&trial.grid));
        let route = || {
            let found = self.call(&trial, || self.solver.solve_with_route(grid))?;
            let answer = timeline.check(found.as_ref().map(|found| found.0)).map_err(|it| it.to_string());
            let route = answer
                .and_then(|()| found.map_or(Ok(()), |(escape, moves)| timeline.check_route(escape, &moves)));
            route.map_err(|cause| {
                Failure::new(Symptom::OtherAnswer, format!("in `solve_with_route`, {cause}"))
            })
        };
        self.solve(&trial, &timeline).and_then(|()| route()).err()
    }

    /// The same for a grid that shrinking has made.
    pub fn try_on_sketch(&self, sketch: &Sketch) -> Option<Failure> {
        self.try_on(&Input::new("a grid made while shrinking another failure", vec![sketch.clone()]))
    }

    /// One call of `solve`, and no other.
    pub fn try_once(&self, input: &Input) -> Option<Failure> {
        let trial = self.trial(input)?;
        self.solve(&trial, &Timeline::of(&trial.grid)).err()
    }

    fn trial(&self, input: &Input) -> Option<Arc<Trial>> {
        let origin = Input { pitfall: input.pitfall, ..Input::new(&input.origin, Vec::new()) };
        let (solver, grid) = (self.solver.name().to_owned(), input.sketches[0].to_grid().ok()?);
        Some(Arc::new(Trial { solver, origin, grid }))
    }

    fn solve(&self, trial: &Arc<Trial>, timeline: &Timeline) -> Result<(), Failure> {
        timeline.check(self.call(trial, || self.solver.solve(&trial.grid))?).map_err(Failure::of_mismatch)
    }

    /// A panic becomes a failure. What can only end the process shows the grid first.
    fn call<T>(&self, trial: &Arc<Trial>, call: impl FnOnce() -> T) -> Result<T, Failure> {
        let cells = (trial.grid.rows() * trial.grid.cols()) as u64;
        let (aborted, stopped) = (trial.clone(), trial.clone());
        let on_abort = move || aborted.last_words(Failure::new(Symptom::Crash, "a panic that cannot unwind"));
        let on_breach = move |breach| stopped.last_words(Failure::from(breach));
        let limits = self.allowance.limits(cells, cells);
        let caught = self.watchdog.limit(limits, on_breach, || panics::catch_or_say(call, on_abort));
        caught.map_err(|panic| Failure::new(Symptom::Crash, panic))
    }
}

/// What another thread needs, to tell of a call that will not return.
struct Trial {
    solver: String,
    origin: Input,
    grid: Grid,
}

impl Trial {
    fn last_words(&self, failure: Failure) -> String {
        let mut report = FailureReport::on(&self.solver, &self.origin, failure);
        report.advice.extend(advice(report.failure.symptom));
        report.advice.push("`check` cannot go on from there, and so the process ends.".to_owned());
        report.input = Some((Format::fitting(&self.grid), vec![self.grid.clone()]));
        if !report.is_printable() {
            let path = env::temp_dir().join(format!("outrun-abort-{}.in", process::id()));
            let written = File::create_new(&path).and_then(|mut file| file.write_all(&report.text()));
            report.saved = written.ok().map(|()| path);
        }
        format!("\n{report}")
    }
}
