//! A run under way: its inputs, the programs that are still in it, and those that have failed.

use crate::bench::baseline::Baseline;
use crate::bench::cargo::Cargo;
use crate::bench::failure::Failure;
use crate::bench::inputs::{Prepared, SMALL};
use crate::bench::options::{Mode, Options};
use crate::bench::plan::Plan;
use crate::bench::referee::Referee;
use crate::bench::reports::Store;
use crate::bench::sampling::{Benchmark, Side};
use crate::bench::scratch::Scratch;
use crate::bench::text::printable;
use crate::bench::worker::{Echo, Patience};
use crate::bench::{complain, note, say};
use std::collections::BTreeMap;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Run<'a> {
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub cargo: Cargo,
    pub store: Store,
    pub scratch: Scratch,
    pub baseline: Option<Baseline>,
    /// By side.
    pub executables: Vec<PathBuf>,
    pub benchmarks: Vec<Benchmark>,
    /// By their place in the plan.
    inputs: BTreeMap<usize, Prepared>,
    /// Each with its report.
    pub failures: Vec<(Failure, String)>,
}

impl<'a> Run<'a> {
    pub(super) fn prepare(
        plan: &'a Plan<'a>,
        mut benchmarks: Vec<Benchmark>,
        baseline: Option<Baseline>,
        cargo: Cargo,
        store: Store,
    ) -> Result<Run<'a>> {
        let (options, mut executables) = (plan.options, vec![cargo.executable.clone()]);
        if let Some(paired @ Baseline::Paired { executable, .. }) = &baseline {
            executables.push(executable.clone());
            for benchmark in &mut benchmarks {
                let (input, program) = plan.names(*benchmark);
                benchmark.has_old = !benchmark.needs_few_samples && paired.has(input, program);
            }
        }
        // `cargo test` builds without optimisation, and nobody waits minutes for it.
        let is_small =
            !options.flags.bench && options.settings.size.is_none() && options.settings.grids.is_none();
        if is_small {
            note(&format!(
                "the grids are at most {}x{}; `cargo bench -- --test` checks the full size",
                SMALL.0, SMALL.1
            ));
        }
        let (scratch, mut inputs) = (Scratch::new(&cargo.outrun_folder())?, BTreeMap::new());
        options.progress(format_args!("Making the inputs, and their right answers\n"));
        for on_input in benchmarks.chunk_by(|a, b| a.input == b.input) {
            let index = on_input[0].input;
            let text = plan.inputs[index].text(is_small)?;
            inputs.insert(index, Prepared::new(&text, scratch.path().join(index.to_string()))?);
        }
        let failures = Vec::new();
        Ok(Run { plan, options, cargo, store, scratch, baseline, executables, benchmarks, inputs, failures })
    }

    pub(super) fn check(&mut self) -> Result<()> {
        let (is_test, count) = (self.options.mode == Mode::Test, self.benchmarks.len());
        self.options.progress(format_args!(
            "Checking the answers of {count} benchmark{}\n",
            if count == 1 { "" } else { "s" }
        ));
        let referee = |executable: &PathBuf| Referee::new(executable.clone(), Echo::Everything);
        let (mut referees, mut failures) = (Vec::from_iter(self.executables.iter().map(referee)), Vec::new());
        for &benchmark in &self.benchmarks {
            for side in benchmark.sides() {
                if failures.iter().any(|failure: &Failure| failure.rules_out(benchmark, side)) {
                    continue;
                }
                let (input, program) = (self.input(benchmark), &self.plan.programs[benchmark.program]);
                if is_test {
                    let whose = if side == Side::Old { " in the baseline" } else { "" };
                    say(&printable(&format!(
                        "Testing {}/{}{whose}",
                        self.plan.names(benchmark).0,
                        program.name
                    )));
                }
                let check = |patience: &Patience| referees[side as usize].check(input, program, patience);
                match self.patiently(benchmark, side, check)? {
                    Ok(()) if is_test => say("Success"),
                    Ok(()) => {}
                    Err(mishap) => {
                        let failure = Failure { benchmark, side, was_timed: false, mishap };
                        complain(&failure.headline(self));
                        failures.push(failure);
                    }
                }
            }
        }
        if !is_test && referees.iter().any(|referee| referee.is_tight_lipped) {
            note("an earlier outrun saved this baseline, so its answers are checked now, but not while it is timed");
        }
        drop(referees);
        self.take_out(failures);
        Ok(())
    }

    /// Looks into each failure, and runs its program no more.
    pub(super) fn take_out(&mut self, failures: Vec<Failure>) {
        for failure in failures {
            self.benchmarks.retain(|&benchmark| !failure.rules_out(benchmark, Side::New));
            for benchmark in &mut self.benchmarks {
                benchmark.has_old &= !failure.rules_out(*benchmark, Side::Old);
            }
            let report = failure.investigate(self).unwrap_or_else(|error| {
                format!("{}\n  No grid was saved: {}", failure.headline(self), printable(&error.to_string()))
            });
            self.failures.push((failure, report));
        }
    }

    pub(super) fn tell_failures(&self) {
        self.failures.iter().for_each(|(_, report)| complain(&format!("\n{report}\n")));
    }

    /// The failures come last, where they are seen.
    pub(super) fn conclude(&self, outcome: Result<()>) -> Result<()> {
        self.tell_failures();
        let names = self.failures.iter().map(|(failure, _)| {
            format!("{} ({})", self.plan.names(failure.benchmark).1, self.whose(failure.side))
        });
        match Vec::from_iter(names).join(" and ") {
            names if names.is_empty() => outcome,
            names => outcome.and(Err(Error::other(format!("{names} failed")))),
        }
    }

    /// Gives `ask` the time limit, and words for a long wait.
    pub fn patiently<T>(&self, benchmark: Benchmark, side: Side, ask: impl FnOnce(&Patience) -> T) -> T {
        let limit = self.options.settings.limit_for(self.input(benchmark).cells);
        let mention = |waited: Duration, case| {
            complain(&printable(&format!(
                "Still waiting for {} ({}) on {} after {} s. It is stopped at {} s; OUTRUN_TIME_LIMIT=SECONDS raises that.",
                self.plan.names(benchmark).1,
                self.whose(side),
                self.place(benchmark, case),
                waited.as_secs(),
                limit.as_secs_f64(),
            )))
        };
        ask(&Patience { limit, mention: &mention })
    }

    pub fn input(&self, benchmark: Benchmark) -> &Prepared {
        &self.inputs[&benchmark.input]
    }

    pub fn executable(&self, side: Side) -> &Path {
        &self.executables[side as usize]
    }

    pub fn whose(&self, side: Side) -> String {
        match self.options.baseline().filter(|_| side == Side::Old) {
            Some(name) => format!("the baseline `{name}`"),
            None => "the new code".to_owned(),
        }
    }

    /// The input's name, with the case's number if it has several.
    pub fn place(&self, benchmark: Benchmark, case: Option<usize>) -> String {
        let case = case.filter(|_| self.input(benchmark).answers.len() > 1);
        self.plan.names(benchmark).0.to_owned()
            + &case.map_or(String::new(), |case| format!(", case {}", case + 1))
    }

    /// Whether this is a run that the report may record.
    pub fn is_full(&self) -> bool {
        let all: usize = self.plan.inputs.iter().map(|input| input.programs.len()).sum();
        self.plan.are_standard && self.benchmarks.len() == all && self.baseline.is_none()
    }
}
