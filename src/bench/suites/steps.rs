//! The steps of a run, in order.

use crate::bench::baseline::saved::Baseline;
use crate::bench::console::{end_with, note};
use crate::bench::measure::check::check;
use crate::bench::measure::profile::profile;
use crate::bench::measure::run::Run;
use crate::bench::measure::scratch::Scratch;
use crate::bench::output::criterion::replay::replay_if_asked;
use crate::bench::output::destinations::check_destination;
use crate::bench::plan::cargo::Cargo;
use crate::bench::plan::inputs::Source;
use crate::bench::plan::options::{Mode, Options};
use crate::bench::plan::program::Program;
use crate::bench::plan::selection::Plan;
use crate::bench::results::file::Suite;
use crate::bench::suites::comparison::{compare_stored, find_baseline, gate_error};
use crate::bench::worker::serve::serve_if_asked;
use std::io::Result;
use std::path::PathBuf;

/// Runs `suite`, unless this process is one of those that a run starts. `inputs` also tells whether they are
/// those of the report. If the options ask to measure, `measure` gets the programs that passed the check,
/// which may be none.
pub fn run_suite(
    suite: Suite,
    programs: &[Program],
    inputs: impl FnOnce(&Options) -> Result<(Vec<Source>, bool)>,
    measure: impl FnOnce(&mut Run) -> Result<()>,
) {
    serve_if_asked(programs);
    replay_if_asked();
    let mut page = None;
    let outcome = Options::from_command_line(suite).and_then(|options| {
        for Program { name, .. } in programs.iter().filter(|program| program.is_stand_in) {
            note(&format!("your solver `{name}` replaces the built-in one of that name"));
        }
        let (inputs, are_standard) = inputs(&options)?;
        carry_out(&Plan { options: &options, programs, inputs, are_standard }, measure, &mut page)
    });
    end_with(outcome, page.map(|path| format!("Report: {}", path.display())));
}

/// `page` gets the path of the run's page, if one is written.
fn carry_out(
    plan: &Plan,
    measure: impl FnOnce(&mut Run) -> Result<()>,
    page: &mut Option<PathBuf>,
) -> Result<()> {
    let (benchmarks, mode) = (plan.select()?, plan.options.mode);
    if plan.options.settings.fails_if_slower && plan.options.flags.bench && mode != Mode::List {
        let no_work = benchmarks.is_empty().then_some("no benchmark is selected");
        if let Some(cause) = plan.options.why_no_verdict().or(no_work) {
            return Err(gate_error(&format!("there can be no verdict: {cause}")));
        }
    }
    if mode == Mode::List || benchmarks.is_empty() {
        plan.list(&benchmarks);
        return Ok(());
    }
    let cargo = Cargo::ask()?;
    let scratch = Scratch::new(&cargo.outrun_folder())?;
    let baseline = find_baseline(plan.options, &cargo, &scratch)?;
    match (mode, &baseline) {
        (Mode::Load, Some(Baseline::Unpaired(old))) => return compare_stored(plan, old, &cargo, &scratch),
        (Mode::Time, _) => check_destination(&plan.options.settings)?,
        _ => {}
    }

    let mut run = Run::prepare(plan, benchmarks, baseline, cargo, scratch)?;
    check(&mut run)?;
    if mode == Mode::Test {
        return run.conclude(Ok(()));
    }
    let outcome = if let Mode::Profile(time) = mode { profile(&run, time) } else { measure(&mut run) };
    *page = run.page.take();
    run.conclude(outcome)
}
