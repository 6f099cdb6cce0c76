//! The project's further suites. Each is the whole `main` of a bench file, as
//! [`run`](super::run) is, and `docs/scaling.md` and `docs/why.md` have their results.

#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod contests;
pub(super) mod why;

pub use why::counts_table;

use crate::bench::console::{note, or_exit};
use crate::bench::judging::results::Suite;
use crate::bench::plan::{Cargo, Mode, Options, Plan, Program, Source};
use crate::bench::running::{worker, Run};
use crate::bench::writing::{criterion, destinations};
use std::io::Result;

/// Runs `suite`, unless this process is one of those that a run starts. `inputs` also tells whether they are
/// those of the report. If the options ask to measure, `measure` gets the programs that passed the check.
pub(super) fn run_suite(
    suite: Suite,
    programs: &[Program],
    inputs: impl FnOnce(&Options) -> Result<(Vec<Source>, bool)>,
    measure: impl FnOnce(&mut Run) -> Result<()>,
) {
    worker::serve_if_asked(programs);
    criterion::replay_if_asked();
    or_exit(Options::from_command_line(suite).and_then(|options| {
        for Program { name, .. } in programs.iter().filter(|program| program.is_stand_in) {
            note(&format!("your solver `{name}` replaces the built-in one of that name"));
        }
        let (inputs, are_standard) = inputs(&options)?;
        carry_out(&Plan { options: &options, programs, inputs, are_standard }, measure)
    }));
}

fn carry_out(plan: &Plan, measure: impl FnOnce(&mut Run) -> Result<()>) -> Result<()> {
    let (benchmarks, mode) = (plan.select()?, plan.options.mode);
    if mode == Mode::List || benchmarks.is_empty() {
        plan.list(&benchmarks);
        return Ok(());
    }
    let cargo = Cargo::ask()?;
    let baseline = plan.find_baseline(&benchmarks, &cargo)?;
    match mode {
        Mode::Load => return plan.compare_stored(baseline, &cargo),
        Mode::Time => destinations::check_destination(&plan.options.settings)?,
        _ => {}
    }

    let mut run = Run::prepare(plan, benchmarks, baseline, cargo)?;
    run.check()?;
    if mode == Mode::Test || run.benchmarks.is_empty() {
        return run.conclude(Ok(()));
    }
    run.tell_failures();
    let outcome = if let Mode::Profile(time) = mode { run.profile(time) } else { measure(&mut run) };
    run.conclude(outcome)
}
