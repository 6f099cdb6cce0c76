//! One call that tests a solver.

pub(crate) mod allowance;
mod counterexample;
mod examiner;
#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod hunt;
pub(crate) mod panics;
mod watchdog;

pub use counterexample::Counterexample;

use self::allowance::{with_stack, TimeLimit, STACK_MEGABYTES};
use self::counterexample::Diagnosis;
use self::examiner::Examiner;
use self::hunt::{inputs, Budget, Failure, Input};
use self::watchdog::Watchdog;
use crate::oracle::Timeline;
use crate::{Cell, Format, Sketch, Solver, Workload};
use std::convert::Infallible;

const SEED: u64 = Workload::DEFAULT_SEED;
const SHRINKING: Budget = Budget::Cells(3_000_000);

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
/// It tries a grid for each of the usual mistakes, some thousands of random grids with and without a den,
/// sizes round 8, 16, 32, 64 and 128 cells, and the longest routes. They are the same on every call, and
/// none has more than 1000 cells a side. The solver runs on the calling thread, with a stack of 512 MB.
///
/// # Errors
/// Wrong minutes, a wrong exit, a wrong route or a panic. The solver's last run is then on the grid that is
/// reported, after a marker line on standard output, so that whatever it prints last is about that grid.
///
/// # What ends the process
/// - A call that takes more than 15 s, plus 45 s for each million cells. The grid is shown first. The
///   variable `OUTRUN_TIME_LIMIT` sets another limit, in seconds.
/// - A panic that cannot unwind, such as that of an out-of-range `get_unchecked` in a debug build. Its
///   message is shown first, and then the grid.
/// - Endless recursion, as a segmentation fault. `cargo bench -- --test` shows the grid for that.
///
/// # Panics
/// If `OUTRUN_TIME_LIMIT` is not a number of seconds.
///
/// So that shrinking is quiet, the first call wraps the panic hook. Panics on other threads still reach it.
pub fn check(solver: &dyn Solver) -> Result<(), Counterexample> {
    let time_limit = TimeLimit::from_environment().unwrap_or_else(|cause| panic!("{cause}"));
    let examine = |watchdog: &Watchdog| counterexample(&Examiner { solver, time_limit, watchdog });
    with_stack(STACK_MEGABYTES, || Watchdog::during(examine)).map_or(Ok(()), Err)
}

fn counterexample(examiner: &Examiner) -> Option<Counterexample> {
    // A solver that never clears its arrays is right only once, so its first grid must be one that can show it.
    let first = inputs::small_for_a_solver(SEED).find(needs_a_search).expect("many do");
    let solved_first = examiner.solves(&first);
    let (passed, input, failure) = inputs::for_a_solver(SEED)
        .enumerate()
        .find_map(|(index, input)| examiner.try_on(&input).map(|failure| (index, input, failure)))?;

    let original = (input.sketches[0].clone(), failure);
    let smallest = shrink(examiner, &original).unwrap_or_else(|| original.clone());
    let is_steady = examiner.solves(&first) == solved_first
        && inputs::small_for_a_solver(SEED).take(passed).all(|earlier| examiner.try_on(&earlier).is_none())
        && examiner.try_on_sketch(&smallest.0).is_some();
    let hint = input.hint_for(original.1.symptom);
    let origin = if is_steady { input.name_for(original.1.symptom) } else { input.origin };
    let (diagnosis, (sketch, failure)) = match is_steady {
        // What shrinking found says nothing, since it may be the state that failed and not the grid.
        false => (Some(Diagnosis::KeepsState), original),
        true if is_one_sided(examiner, &smallest.0) => (Some(Diagnosis::KnowsOneGoal), smallest),
        true => (hint.map(Diagnosis::Pitfall), smallest),
    };

    let name = examiner.solver.name();
    // With the macro, so that a test harness captures it in order with what the solver prints.
    println!("\n---- outrun::check runs {name} once more, on the grid that it reports ----");
    examiner.try_on_sketch(&sketch);
    Some(Counterexample::new(
        name,
        sketch.to_grid().expect("it was tried as one"),
        failure,
        origin,
        diagnosis,
    ))
}

fn needs_a_search(input: &Input) -> bool {
    let escape = input.sketches[0].to_grid().ok().and_then(|grid| Timeline::of(&grid).escape());
    escape.is_some_and(|escape| escape.minutes > 2)
}

fn shrink(examiner: &Examiner, (sketch, failure): &(Sketch, Failure)) -> Option<(Sketch, Failure)> {
    let goal = if has_den(sketch) { Format::BOJ3055 } else { Format::BOJ4179 };
    let fresh = inputs::tiny(goal, SEED + 1).take(5000);
    let Ok(smaller) =
        hunt::minimise(vec![sketch.clone()], failure.symptom, fresh, SHRINKING, |smaller, _, _| {
            Ok::<_, Infallible>(examiner.try_on_sketch(&smaller[0]).map(|failure| (failure.symptom, failure)))
        });
    smaller.map(|(mut sketches, failure)| (sketches.remove(0), failure))
}

/// Whether it fails on this tiny grid, and yet passes all the small ones with the other kind of goal.
fn is_one_sided(examiner: &Examiner, failing: &Sketch) -> bool {
    let has_other_goal = |input: &Input| has_den(&input.sketches[0]) != has_den(failing);
    failing.rows() * failing.cols() <= 30
        && inputs::small_for_a_solver(SEED)
            .filter(has_other_goal)
            .all(|other| examiner.try_on(&other).is_none())
}

fn has_den(sketch: &Sketch) -> bool {
    sketch.positions().any(|at| sketch[at] == Cell::Den)
}
