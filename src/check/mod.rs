//! One call that tests a solver.

mod counterexample;
#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod hunt;
pub(crate) mod panics;

pub use counterexample::Counterexample;

use self::counterexample::{before_aborting, Fault};
use self::hunt::{cells, inputs, Stage, Symptom, Try};
use crate::oracle::Timeline;
use crate::{Cell, Format, Sketch, Solver, Workload};
use std::convert::Infallible;
use std::mem::discriminant;

/// The cells that each stage of shrinking may try. A count and not a time, so that the result repeats.
const SHRINKING_CELLS: usize = 1_500_000;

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
    let mut first = None;
    let Ok(found) = hunt::search(inputs::for_a_solver(seed), |input| {
        first = try_on(solver, &input[0]);
        Ok::<_, Infallible>(if first.is_some() { Try::Fails } else { Try::Rejected })
    });
    let Some((input, mut best)) = found.zip(first) else { return Ok(()) };

    let origin = input.name_for(match best.fault() {
        Fault::Wrong(mismatch) => Symptom::of_mismatch(mismatch),
        Fault::Route(_) => Symptom::OtherAnswer,
        Fault::Panic(_) => Symptom::Crash,
    });
    let mut spent = [0; 2];
    let fresh = inputs::tiny(Format::fitting(best.grid()), seed + 1).take(5000);
    let Ok(()) = hunt::minimise(input.sketches, fresh, |smaller, stage: Stage| {
        spent[stage as usize] += cells(smaller);
        if spent[stage as usize] > SHRINKING_CELLS {
            return Ok::<_, Infallible>(Try::OutOfTime);
        }
        let is_alike = |other: &Counterexample| discriminant(other.fault()) == discriminant(best.fault());
        let Some(better) = try_on(solver, &smaller[0]).filter(is_alike) else { return Ok(Try::Rejected) };
        best = better;
        Ok(Try::Fails)
    });
    let fails_on_tiny_grids = best.grid().rows() * best.grid().cols() <= 30;
    let has_den = best.grid().den().is_some();
    let is_other_goal = |sketch: &Sketch| sketch.positions().any(|at| sketch[at] == Cell::Den) != has_den;
    let mut others = inputs::for_a_solver(seed).take(OTHER_GOAL_INPUTS).flat_map(|input| input.sketches);
    let is_one_sided =
        fails_on_tiny_grids && others.all(|it| !is_other_goal(&it) || try_on(solver, &it).is_none());
    best.set_history(origin, is_one_sided);
    Err(best)
}

fn try_on(solver: &dyn Solver, sketch: &Sketch) -> Option<Counterexample> {
    let grid = sketch.to_grid().ok()?;
    let (name, copy) = (solver.name().to_owned(), grid.clone());
    let find_fault = || {
        let timeline = Timeline::of(&grid);
        if let Err(mismatch) = timeline.check(solver.solve(&grid)) {
            return Some(Fault::Wrong(mismatch));
        }
        let found = solver.solve_with_route(&grid);
        let answer = timeline.check(found.as_ref().map(|found| found.0)).map_err(|it| it.to_string());
        let route = || found.map_or(Ok(()), |(escape, moves)| timeline.check_route(escape, &moves));
        answer.and_then(|()| route()).err().map(Fault::Route)
    };
    let caught = panics::catch_or_say(find_fault, move || before_aborting(&name, &copy));
    let fault = caught.unwrap_or_else(|panic| Some(Fault::Panic(panic)))?;
    Some(Counterexample::new(solver.name(), grid, fault))
}
