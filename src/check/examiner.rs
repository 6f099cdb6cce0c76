//! Tries one solver on one grid.

use crate::check::allowance::TimeLimit;
use crate::check::counterexample::shown_or_saved;
use crate::check::hunt::{Failure, Input, Symptom};
use crate::check::panics;
use crate::check::watchdog::Watchdog;
use crate::oracle::Timeline;
use crate::{Grid, Sketch, Solver};
use std::sync::Arc;

pub struct Examiner<'a> {
    pub solver: &'a dyn Solver,
    pub time_limit: TimeLimit,
    pub watchdog: &'a Watchdog,
}

impl Examiner<'_> {
    /// Both `solve` and `solve_with_route`. A sketch that is no legal grid passes.
    pub fn try_on(&self, input: &Input) -> Option<Failure> {
        let grid = Arc::new(input.sketches[0].to_grid().ok()?);
        let timeline = Timeline::of(&grid);
        let route = || {
            let found = self.call(input, &grid, || self.solver.solve_with_route(&grid))?;
            let answer = timeline.check(found.as_ref().map(|found| found.0)).map_err(|it| it.to_string());
            let route = answer
                .and_then(|()| found.map_or(Ok(()), |(escape, moves)| timeline.check_route(escape, &moves)));
            route.map_err(|cause| {
                Failure::new(Symptom::OtherAnswer, format!("in `solve_with_route`, {cause}"))
            })
        };
        self.solve(input, &grid, &timeline).and_then(|()| route()).err()
    }

    /// The same for a grid that shrinking has made.
    pub fn try_on_sketch(&self, sketch: &Sketch) -> Option<Failure> {
        self.try_on(&Input::new("a grid made while shrinking another failure", vec![sketch.clone()]))
    }

    /// Whether one call of `solve` is right.
    pub fn solves(&self, input: &Input) -> bool {
        let grid = Arc::new(input.sketches[0].to_grid().expect("the stock cases are legal"));
        self.solve(input, &grid, &Timeline::of(&grid)).is_ok()
    }

    fn solve(&self, input: &Input, grid: &Arc<Grid>, timeline: &Timeline) -> Result<(), Failure> {
        timeline.check(self.call(input, grid, || self.solver.solve(grid))?).map_err(Failure::of_mismatch)
    }

    /// A panic becomes a failure. What can only end the process shows the grid first.
    fn call<T>(&self, input: &Input, grid: &Arc<Grid>, call: impl FnOnce() -> T) -> Result<T, Failure> {
        let (name, limit) =
            (self.solver.name(), self.time_limit.for_cells((grid.rows() * grid.cols()) as u64));
        let ending_with_grid = |words: String| {
            let grid = grid.clone();
            move || format!("{words} {}", shown_or_saved(&grid))
        };
        let on_abort = ending_with_grid(format!("This panic ends the process. `check` was trying {name} on"));
        let on_timeout = ending_with_grid(format!(
            "\n{name} did not return within the limit of {} s, on {}.\n{}\
             If it is only slow, raise the limit with {}=SECONDS.\n\
             `check` cannot stop it, and so ends the process. It was trying",
            limit.as_secs_f64(),
            input.name_for(Symptom::OutOfTime),
            input.hint_for(Symptom::OutOfTime).map_or(String::new(), |hint| hint + "\n"),
            TimeLimit::VARIABLE,
        ));
        let caught = self.watchdog.limit(limit, on_timeout, || panics::catch_or_say(call, on_abort));
        caught.map_err(|panic| Failure::new(Symptom::Crash, panic))
    }
}
