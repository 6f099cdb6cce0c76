//! Takes the times, and prints and writes what comes of them.

use crate::bench::analysis::changes::Verdict;
use crate::bench::analysis::ranking::summary;
use crate::bench::analysis::samples::{Batch, Samples};
use crate::bench::baseline::saved::Baseline;
use crate::bench::console::{complain, say};
use crate::bench::measure::run::Run;
use crate::bench::measure::timing::{take_samples, Timed};
use crate::bench::output::criterion::publish::publish;
use crate::bench::output::criterion::store::Store;
use crate::bench::output::destinations::keep;
use crate::bench::output::page::{self, Link};
use crate::bench::plan::inputs::{chosen, Prepared};
use crate::bench::plan::options::Options;
use crate::bench::plan::program::Program;
use crate::bench::plan::selection::Version;
use crate::bench::results::file::{Input, Results, Suite, Timing};
use crate::bench::results::machine::build_flags;
use crate::bench::suites::steps::run_suite;
use crate::printable::printable;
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
    let timed = take_samples(run, |run, timed| {
        let gated = run.compare(timed).filter(|_| run.options.settings.fails_if_slower);
        gated.is_none_or(|comparison| comparison.suspects(Verdict::Unclear).is_empty())
    })?;
    let mut results = results_of(run, &timed, annotate)?;
    if timed.is_empty() {
        // Every solver failed, and the page of an earlier run must not pass for this one's.
        run.page = Some(page::write(run, &results, None, &[])?);
        return Ok(());
    }

    // A run is too dear to lose, so no step's error stops the later ones.
    let has_failed = run.dropouts.iter().any(|(dropout, _)| dropout.version == Version::New);
    let published = hand_to_criterion(run, &timed, has_failed);
    say(&format!("\n{}", summary(&results)));
    let (comparison, mut verdict) = (run.compare(&timed), Ok(()));
    if let Some(comparison) = &comparison {
        (results.changes, results.overall) = (Some(comparison.changes()), Some(comparison.overall()));
        verdict = run.plan.announce(comparison);
        run.not_compared().iter().for_each(|note| say(&printable(note)));
    }
    run.busy_warning().iter().for_each(|warning| complain(warning));
    let saved = save_if_asked(run, has_failed);
    let kept = keep(&results, &run.options.settings, run.is_full() && !run.options.flags.quick);
    let written = page::write(run, &results, comparison.as_ref(), published.as_deref().unwrap_or_default());
    let written = written.map(|path| run.page = Some(path));
    kept.and(saved).and(published).and(written).and(verdict)
}

fn results_of(
    run: &Run,
    timed: &[Timed],
    annotate: impl Fn(&mut Input, &Prepared) -> Result<()>,
) -> Result<Results> {
    let mut results = Results::new(run.options.suite, &build_flags(), Vec::new());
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

fn save_if_asked(run: &Run, has_failed: bool) -> Result<()> {
    let Some(name) = &run.options.flags.save_baseline else { return Ok(()) };
    let words = if has_failed {
        format!("This code is not saved as `{name}`, since a solver in it failed.")
    } else {
        Baseline::save(&run.cargo, name)?;
        format!("Saved this code as `{name}`. After a change, run with `--baseline {name}`.")
    };
    say(&printable(&words));
    Ok(())
}

fn hand_to_criterion(run: &Run, timed: &[Timed], has_failed: bool) -> Result<Vec<Link>> {
    let samples = Vec::from_iter(timed.iter().map(|(benchmark, batches)| {
        let (input, program) = run.plan.names(*benchmark);
        Samples {
            input: input.to_owned(),
            program: program.to_owned(),
            cells: Some(run.input(*benchmark).cells),
            batches: batches.iter().filter_map(Batch::middle_half).collect(),
        }
    }));
    let baseline = match &run.options.flags.save_baseline {
        Some(name) => Some(name.as_str()).filter(|_| !has_failed),
        // As criterion has it.
        None => Some("base").filter(|_| run.options.baseline().is_none()),
    };
    publish(&samples, run.options, &Store(run.cargo.criterion_folder()), baseline, run.scratch.path())
}
