//! One call that tests a solver.

mod counterexample;
#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod hunt;
pub(crate) mod panics;

pub use counterexample::Counterexample;

use self::counterexample::before_aborting;
use self::hunt::{inputs, Budget, Failure, Symptom};
use crate::oracle::Timeline;
use crate::{Cell, Format, Sketch, Solver, Workload};
use std::convert::Infallible;

const SHRINKING: Budget = Budget::Cells(3_000_000);

/// The first inputs, which are small. A solver that fails on only one kind of goal passes half of them.
const OTHER_GOAL_INPUTS: usize = 5700;

/// Tests a solver, and if it fails, finds a small grid that shows it.
///
/// ```
/// # struct Mine;
/// # impl outrun::Solver for Mine {
/// #     fn name(&self) -> &str { "mine" }
/// #     fn solve(&self, grid: &outrun::Grid) -> Option<outrun::Escape> { outrun::solve(grid) }
/// # }
/// outrun::check(&Mine).unwrap();
/// ```
///
/// It tries the usual pitfalls, some thousands of random grids with and without a
/// den, the sizes where words end, and grids whose answers pass 8 and 16 bits. They
/// are the same on every call, and none has more than 1000 cells a side.
///
/// # Errors
/// Wrong minutes, a wrong exit, a wrong route or a panic. The solver runs on the calling thread, so
/// a stack overflow or an endless loop is not caught here; the benchmark catches those.
///
/// A panic that cannot unwind, such as that of an out-of-range `get_unchecked` in a debug build,
/// ends the process. Its message is shown first, and then the grid.
///
/// So that shrinking is quiet, the first call wraps the panic hook. Panics on other threads still reach it.
pub fn check(solver: &dyn Solver) -> Result<(), Counterexample> {
    let seed = Workload::DEFAULT_SEED;
    let fails = |input: hunt::Input| Some((try_on(solver, &input.sketches[0])?, input));
    let Some((failure, input)) = inputs::for_a_solver(seed).find_map(fails) else { return Ok(()) };

    let has_den = |sketch: &Sketch| sketch.positions().any(|at| sketch[at] == Cell::Den);
    let goal = if has_den(&input.sketches[0]) { Format::BOJ3055 } else { Format::BOJ4179 };
    let (origin, fresh) = (input.name_for(failure.symptom), inputs::tiny(goal, seed + 1).take(5000));
    let Ok(smaller) =
        hunt::minimise(input.sketches.clone(), failure.symptom, fresh, SHRINKING, |smaller, _, _| {
            Ok::<_, Infallible>(try_on(solver, &smaller[0]).map(|failure| (failure.symptom, failure)))
        });
    let (sketches, failure) = smaller.unwrap_or((input.sketches, failure));

    let mut others = inputs::for_a_solver(seed).take(OTHER_GOAL_INPUTS).flat_map(|input| input.sketches);
    let is_one_sided = hunt::cells(&sketches) <= 30
        && others.all(|other| has_den(&other) == has_den(&sketches[0]) || try_on(solver, &other).is_none());
    let grid = sketches[0].to_grid().expect("it was tried as one");
    Err(Counterexample::new(solver.name(), grid, failure, origin, is_one_sided))
}

fn try_on(solver: &dyn Solver, sketch: &Sketch) -> Option<Failure> {
    let grid = sketch.to_grid().ok()?;
    let verdict = || {
        let timeline = Timeline::of(&grid);
        timeline.check(solver.solve(&grid)).map_err(Failure::of_mismatch)?;
        let found = solver.solve_with_route(&grid);
        let answer = timeline.check(found.as_ref().map(|found| found.0)).map_err(|it| it.to_string());
        let route = answer
            .and_then(|()| found.map_or(Ok(()), |(escape, moves)| timeline.check_route(escape, &moves)));
        route.map_err(|cause| Failure::new(Symptom::OtherAnswer, format!("in `solve_with_route`, {cause}")))
    };
    let (name, copy) = (solver.name().to_owned(), grid.clone());
    let caught = panics::catch_or_say(verdict, move || before_aborting(&name, &copy));
    caught.unwrap_or_else(|panic| Err(Failure::new(Symptom::Crash, panic))).err()
}
