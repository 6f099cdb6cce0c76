//! One call that tests a solver.

mod counterexample;
mod examiner;
#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod hunt;
pub(crate) mod panics;
#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod report;
mod watchdog;

pub use counterexample::Counterexample;

use self::examiner::Examiner;
use self::hunt::{inputs, Budget, Failure, Input};
use self::report::FailureReport;
use self::watchdog::Watchdog;
use crate::limits::allowance::Allowance;
use crate::oracle::{describe, Timeline};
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
/// - Memory that grows by more than 1024 MB. The grid is shown first, and `OUTRUN_MEMORY_LIMIT` sets another limit.
/// - A panic that cannot unwind, such as that of an out-of-range `get_unchecked` in a debug build. Its
///   message is shown first, and then the grid.
/// - Endless recursion, as a segmentation fault. `cargo bench -- --test` shows the grid for that.
///
/// # Panics
/// If either variable is not a number.
///
/// So that shrinking is quiet, the first call wraps the panic hook. Panics on other threads still reach it.
pub fn check(solver: &dyn Solver) -> Result<(), Counterexample> {
    let allowance = Allowance::from_environment().unwrap_or_else(|cause| panic!("{cause}"));
    let examine = |watchdog: &Watchdog| counterexample(&Examiner { solver, allowance, watchdog });
    allowance.with_stack(|| Watchdog::during(examine)).map_or(Ok(()), Err)
}

fn counterexample(examiner: &Examiner) -> Option<Counterexample> {
    // A judge makes only the first call, and a solver that never clears its arrays is right only then. So the
    // first grid must be one that can show a fault.
    let first = inputs::small_for_a_solver(SEED).find(needs_both_searches).expect("many do");
    let at_first = examiner.try_once(&first);
    let mut tries = inputs::for_a_solver(SEED).enumerate();
    let later =
        tries.find_map(|(index, input)| examiner.try_on(&input).map(|failure| (index, input, failure)));
    let Some((passed, input, failure)) = later else {
        let report = keeps_state(examiner, "its very first call, the only one that a judge makes", at_first?);
        return Some(with_grid(examiner, report, &first.sketches[0]));
    };

    let smaller = shrink(examiner, &input.sketches[0], &failure);
    let smallest = smaller.as_ref().map_or(&input.sketches[0], |smaller| &smaller.0);
    let is_steady = examiner.try_once(&first).is_some() == at_first.is_some()
        && inputs::small_for_a_solver(SEED).take(passed).all(|earlier| examiner.try_on(&earlier).is_none())
        && examiner.try_on_sketch(smallest).is_some();
    if !is_steady {
        // What shrinking found says nothing, since it may be the state that failed and not the grid.
        return Some(with_grid(examiner, keeps_state(examiner, &input.origin, failure), &input.sketches[0]));
    }
    let mut report = FailureReport::on(examiner.solver.name(), &input, failure);
    report.on_smaller = smaller.as_ref().map(|smaller| smaller.1.clone());
    if is_one_sided(examiner, smallest) {
        let (passed, failed) =
            if has_den(smallest) { ("the border", "a den") } else { ("a den", "the border") };
        report.hint = Some(format!(
            "It passes the small grids whose goal is {passed}, and fails where it is {failed}. \
             A solver must handle both, which `Grid::exits` does for it."
        ));
    }
    Some(with_grid(examiner, report, smallest))
}

fn keeps_state(examiner: &Examiner, place: &str, failure: Failure) -> FailureReport {
    let advice = [
        "It keeps state between calls, or depends on chance: it was both right and wrong on one grid.",
        "So the grid below may pass by itself. Set up every static and every buffer at the start of `solve`.",
    ];
    FailureReport {
        advice: advice.map(String::from).to_vec(),
        ..FailureReport::new(examiner.solver.name(), place, failure)
    }
}

/// Adds the grid, and makes it the last that the solver sees.
fn with_grid(examiner: &Examiner, mut report: FailureReport, sketch: &Sketch) -> Counterexample {
    // With the macro, so that a test harness captures it in order with what the solver prints.
    println!("\n---- outrun::check runs {} once more, on the grid that it reports ----", report.who);
    examiner.try_on_sketch(sketch);
    let grid = sketch.to_grid().expect("it was tried as one");
    if !report.failure.symptom.is_wrong_answer() {
        report
            .advice
            .push(format!("On the grid below, the answer is {}.", describe(Timeline::of(&grid).escape())));
    }
    report.input = Some((Format::fitting(&grid), vec![grid]));
    Counterexample(Box::new(report))
}

/// Whether the runner gets out, but later than if the hazard did not spread.
fn needs_both_searches(input: &Input) -> bool {
    let (sketch, mut harmless) = (&input.sketches[0], input.sketches[0].clone());
    sketch.positions().filter(|&at| sketch[at] == Cell::Hazard).for_each(|at| harmless[at] = Cell::Wall);
    let minutes = |sketch: &Sketch| Some(Timeline::of(&sketch.to_grid().ok()?).escape()?.minutes);
    minutes(sketch) > minutes(&harmless)
}

fn shrink(examiner: &Examiner, sketch: &Sketch, failure: &Failure) -> Option<(Sketch, Failure)> {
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
