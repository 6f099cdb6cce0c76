//! Checks every answer before anything is timed, and takes out the programs that fail.

use crate::bench::console::{note, say};
use crate::bench::measure::dropout::Dropout;
use crate::bench::measure::run::Run;
use crate::bench::plan::inputs::{InputText, Prepared, SMALL};
use crate::bench::plan::options::Mode;
use crate::bench::plan::selection::{Benchmark, Version};
use crate::bench::text::count;
use crate::bench::worker::process::Echo;
use crate::bench::worker::runner::{Runner, Tried};
use crate::check::hunt::inputs;
use crate::printable::printable;
use crate::{Sketch, Workload};
use std::io::Result;
use std::path::PathBuf;

pub fn check(run: &mut Run) -> Result<()> {
    let is_test = run.options.mode == Mode::Test;
    run.options
        .progress(&format!("Checking the answers of {}", count(run.benchmarks.len(), "benchmark")), true);
    let runner = |executable: &PathBuf| Runner::new(executable.clone(), Echo::Everything);
    let (mut runners, mut dropouts) = (Vec::from_iter(run.executables.iter().map(runner)), Vec::new());
    // To check a slow yardstick would take as long as to time it, and the timed answers are checked too.
    for benchmark in run.benchmarks.clone().into_iter().filter(|it| is_test || !it.needs_few_samples) {
        for version in benchmark.versions() {
            if dropouts.iter().any(|dropout: &Dropout| dropout.rules_out(benchmark, version)) {
                continue;
            }
            if is_test {
                let whose = if version == Version::Old { " in the baseline" } else { "" };
                let (input, program) = run.plan.names(benchmark);
                say(&printable(&format!("Testing {input}/{program}{whose}")));
            }
            let tried = match run.plan.inputs[benchmark.input].is_check() {
                true => try_the_grids_of_check(run, benchmark),
                false => try_input(run, benchmark, version, &mut runners[version as usize]),
            };
            match tried? {
                Ok(()) if is_test => say("Success"),
                Ok(()) => {}
                Err(failure) => {
                    let dropout = Dropout { benchmark, version, was_timed: false, failure };
                    dropout.announce(run);
                    dropouts.push(dropout);
                }
            }
        }
    }
    if !is_test && runners.iter().any(|runner| runner.hides_its_answers) {
        note("an earlier outrun saved this baseline, so its answers are checked now, but not while it is timed");
    }
    drop(runners);
    run.take_out(dropouts);
    Ok(())
}

fn try_input(run: &Run, benchmark: Benchmark, version: Version, runner: &mut Runner) -> Tried<()> {
    let (input, program) = (run.input(benchmark), &run.plan.programs[benchmark.program]);
    run.with_wait(benchmark, version, |wait| runner.check(input, program, wait))
}

/// Each in turn is the benchmark's input, so the one that fails stays that.
fn try_the_grids_of_check(run: &mut Run, benchmark: Benchmark) -> Tried<()> {
    // Thousands of traces would bury the verdict. The command that repeats a failure shows that grid's.
    let mut runner = Runner::new(run.cargo.executable.clone(), Echo::Nothing);
    let (is_small, folder) = (run.options.wants_small_grids(), run.scratch.path().to_owned());
    let fits = |sketch: &Sketch| !is_small || (sketch.rows() <= SMALL.0 && sketch.cols() <= SMALL.1);
    for input in inputs::for_a_solver(Workload::DEFAULT_SEED).filter(|input| input.sketches.iter().all(fits))
    {
        let Some(text) = InputText::of(&input.sketches) else { continue };
        let mut prepared = Prepared::new(&text, folder.join(benchmark.input.to_string()))?;
        prepared.of_check = Some(input);
        run.inputs.insert(benchmark.input, prepared);
        if let Err(failure) = try_input(run, benchmark, Version::New, &mut runner)? {
            return Ok(Err(failure));
        }
    }
    Ok(Ok(()))
}
