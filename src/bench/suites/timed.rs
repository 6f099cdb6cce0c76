//! Takes the times, and prints and writes what comes of them.

use crate::bench::analysis::samples::{Batch, Turn};
use crate::bench::baseline::saved::Baseline;
use crate::bench::console::{remark, say, tell};
use crate::bench::measure::run::Run;
use crate::bench::measure::timing::{take_samples, Session, Timed};
use crate::bench::output::criterion::publish::publish;
use crate::bench::output::criterion::store::Store;
use crate::bench::output::destinations::keep;
use crate::bench::output::page::{self, Link};
use crate::bench::output::summary::{summary, who_won};
use crate::bench::plan::build_settings;
use crate::bench::plan::inputs::{chosen, Prepared};
use crate::bench::plan::options::Options;
use crate::bench::plan::program::Program;
use crate::bench::plan::selection::Version;
use crate::bench::results::file::{Input, Results, Suite, Timing};
use crate::bench::suites::comparison::{announce, compare};
use crate::bench::suites::steps::run_suite;
use crate::bench::text::screen_width;
use crate::Solver;
use std::io::Result;

/// [`run`](crate::bench::run), with a yardstick that is so far behind that it needs few samples.
pub fn run_beside(solvers: &[&dyn Solver], yardstick: Option<&dyn Solver>) {
    let slow =
        |it| Program { is_yardstick: true, needs_few_samples: true, ..Program::new(Solver::name(it), it) };
    let yardsticks = Vec::from_iter([Program::PARSE_ONLY].into_iter().chain(yardstick.map(slow)));
    let programs = Program::with_built_in(solvers, &yardsticks);
    let inputs = |options: &Options| chosen(options, &programs);
    run_suite(Suite::Bench, &programs, inputs, |run| time(run, |_, _| Ok(())));
}

/// `annotate` may add to each input's results.
pub fn time(run: &mut Run, annotate: impl Fn(&mut Input, &Prepared) -> Result<()>) -> Result<()> {
    let session = if run.benchmarks.is_empty() { Session::default() } else { take_samples(run)? };
    let mut results = results_of(run, &session.timed, annotate)?;
    if session.timed.is_empty() {
        // Every solver failed, and the page of an earlier run must not pass for this one's.
        run.page = Some(page::write(run, &session, &results, None, &[])?);
        return Ok(());
    }

    // A run is too dear to lose, so no step's error stops the later ones.
    let has_failed = run.dropouts.iter().any(|(dropout, _)| dropout.version == Version::New);
    let published = hand_to_criterion(run, &session.timed, has_failed);
    let build = format!("{}, {}", results.machine.rustc, results.machine.flags);
    let comparison = compare(run, &session.timed, &build);
    tell(&session.account);
    if run.options.flags.verbose || comparison.as_ref().is_none_or(|it| it.benchmarks.is_empty()) {
        say(&format!("\n{}", summary(&results, screen_width())));
        who_won(&results, &run.own()).iter().for_each(|sentence| tell(sentence));
    }
    let verdict = comparison.as_ref().map_or(Ok(()), |comparison| announce(comparison, run.options));
    (results.changes, results.overall) = comparison.as_ref().map(|it| it.to_store()).unzip();
    session.warning.iter().for_each(|warning| remark(warning));
    let saved = save_if_asked(run, has_failed, &build);
    let kept = keep(&results, &run.options.settings, run.is_full() && !run.options.flags.quick);
    let links = published.as_deref().unwrap_or_default();
    let written =
        page::write(run, &session, &results, comparison.as_ref(), links).map(|path| run.page = Some(path));
    kept.and(saved).and(published).and(written).and(verdict)
}

fn results_of(
    run: &Run,
    timed: &[Timed],
    annotate: impl Fn(&mut Input, &Prepared) -> Result<()>,
) -> Result<Results> {
    let mut results = Results::new(run.options.suite, &build_settings::describe(&run.cargo), Vec::new());
    results.criteria = Some(run.options.criteria());
    for on_input in timed.chunk_by(|a, b| a.0.input == b.0.input) {
        let timings = on_input.iter().map(|(benchmark, batches)| {
            let Program { name, is_yardstick, .. } = run.plan.programs[benchmark.program];
            Timing::of_batches(name, is_yardstick, batches.iter().map(Batch::nanos).collect())
        });
        let (name, prepared) = (run.plan.names(on_input[0].0).0, run.input(on_input[0].0));
        let mut input = Input::new(name, prepared.cells, timings.collect());
        annotate(&mut input, prepared)?;
        results.inputs.push(input);
    }
    Ok(results)
}

fn save_if_asked(run: &Run, has_failed: bool, build: &str) -> Result<()> {
    let Some(name) = &run.options.flags.save_baseline else { return Ok(()) };
    let words = if has_failed {
        format!("This code is not saved as `{name}`, since a solver in it failed.")
    } else {
        Baseline::save(&run.cargo, name, build)?;
        format!("Saved this code as `{name}`. After a change, run with `--baseline {name}`.")
    };
    tell(&words);
    Ok(())
}

fn hand_to_criterion(run: &Run, timed: &[Timed], has_failed: bool) -> Result<Vec<Link>> {
    let samples = Vec::from_iter(timed.iter().map(|(benchmark, batches)| {
        run.samples(*benchmark, batches.iter().filter_map(|batch| Turn::middle_half(&batch.new)))
    }));
    let baseline = match &run.options.flags.save_baseline {
        Some(name) => Some(name.as_str()).filter(|_| !has_failed),
        // As criterion has it.
        None => Some("base").filter(|_| run.options.baseline().is_none()),
    };
    publish(&samples, run.options, &Store::of(&run.cargo), baseline, run.scratch.path())
}
