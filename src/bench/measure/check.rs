//! Checks every answer before anything is timed, and takes out the programs that fail.

use crate::bench::console::{complain, note, say};
use crate::bench::measure::run::{Dropout, Run};
use crate::bench::plan::inputs::{InputText, Prepared, SMALL};
use crate::bench::plan::options::Mode;
use crate::bench::plan::selection::{Benchmark, Version};
use crate::bench::text::printable;
use crate::bench::worker::process::Echo;
use crate::bench::worker::runner::{Runner, Tried};
use crate::check::hunt::inputs;
use crate::{Sketch, Workload};
use std::io::{Error, Result};
use std::path::PathBuf;

impl Run<'_> {
    pub fn check(&mut self) -> Result<()> {
        let (is_test, count) = (self.options.mode == Mode::Test, self.benchmarks.len());
        let plural = if count == 1 { "" } else { "s" };
        self.options.progress(format_args!("Checking the answers of {count} benchmark{plural}\n"));
        let runner = |executable: &PathBuf| Runner::new(executable.clone(), Echo::Everything);
        let (mut runners, mut dropouts) = (Vec::from_iter(self.executables.iter().map(runner)), Vec::new());
        for benchmark in self.benchmarks.clone() {
            for version in benchmark.versions() {
                if dropouts.iter().any(|dropout: &Dropout| dropout.rules_out(benchmark, version)) {
                    continue;
                }
                if is_test {
                    let whose = if version == Version::Old { " in the baseline" } else { "" };
                    let (input, program) = self.plan.names(benchmark);
                    say(&printable(&format!("Testing {input}/{program}{whose}")));
                }
                let tried = match self.plan.inputs[benchmark.input].is_check() {
                    true => self.try_the_grids_of_check(benchmark),
                    false => self.try_input(benchmark, version, &mut runners[version as usize]),
                };
                match tried? {
                    Ok(()) if is_test => say("Success"),
                    Ok(()) => {}
                    Err(failure) => {
                        let dropout = Dropout { benchmark, version, was_timed: false, failure };
                        complain(&dropout.headline(self));
                        dropouts.push(dropout);
                    }
                }
            }
        }
        if !is_test && runners.iter().any(|runner| runner.hides_its_answers) {
            note("an earlier outrun saved this baseline, so its answers are checked now, but not while it is timed");
        }
        drop(runners);
        self.take_out(dropouts);
        Ok(())
    }

    fn try_input(&self, benchmark: Benchmark, version: Version, runner: &mut Runner) -> Tried<()> {
        let (input, program) = (self.input(benchmark), &self.plan.programs[benchmark.program]);
        self.with_wait(benchmark, version, |wait| runner.check(input, program, wait))
    }

    /// Each in turn is the benchmark's input, so the one that fails stays that.
    fn try_the_grids_of_check(&mut self, benchmark: Benchmark) -> Tried<()> {
        // Thousands of traces would bury the verdict. The command that repeats a failure shows that grid's.
        let mut runner = Runner::new(self.cargo.executable.clone(), Echo::Nothing);
        let (is_small, folder) = (self.options.wants_small_grids(), self.scratch.path().to_owned());
        let fits = |sketch: &Sketch| !is_small || (sketch.rows() <= SMALL.0 && sketch.cols() <= SMALL.1);
        for input in
            inputs::for_a_solver(Workload::DEFAULT_SEED).filter(|input| input.sketches.iter().all(fits))
        {
            let Some(text) = InputText::of(&input.sketches) else { continue };
            let mut prepared = Prepared::new(&text, folder.join(benchmark.input.to_string()))?;
            prepared.of_check = Some(input);
            self.inputs.insert(benchmark.input, prepared);
            if let Err(failure) = self.try_input(benchmark, Version::New, &mut runner)? {
                return Ok(Err(failure));
            }
        }
        Ok(Ok(()))
    }

    /// Looks into each failure, and runs its program no more.
    pub fn take_out(&mut self, dropouts: Vec<Dropout>) {
        for dropout in dropouts {
            self.benchmarks.retain(|&benchmark| !dropout.rules_out(benchmark, Version::New));
            for benchmark in &mut self.benchmarks {
                benchmark.has_old &= !dropout.rules_out(*benchmark, Version::Old);
            }
            let report = dropout.report(self).unwrap_or_else(|error| {
                format!("{}\n  No grid was saved: {}", dropout.headline(self), printable(&error.to_string()))
            });
            self.dropouts.push((dropout, report));
        }
    }

    pub fn tell_failures(&self) {
        self.dropouts.iter().for_each(|(_, report)| complain(&format!("\n{report}\n")));
    }

    /// The failures come last, where they are seen.
    pub fn conclude(&self, outcome: Result<()>) -> Result<()> {
        self.tell_failures();
        let names = self.dropouts.iter().map(|(dropout, _)| {
            format!("{} ({})", self.plan.names(dropout.benchmark).1, self.whose(dropout.version))
        });
        match Vec::from_iter(names).join(" and ") {
            names if names.is_empty() => outcome,
            names => outcome.and(Err(Error::other(format!("{names} failed")))),
        }
    }
}
