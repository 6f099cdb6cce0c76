//! Checks every answer before anything is timed, and takes out the programs that fail.

use crate::bench::console::{complain, note, say};
use crate::bench::plan::{Mode, Version};
use crate::bench::running::fault::Failure;
use crate::bench::running::referee::Referee;
use crate::bench::running::run::Run;
use crate::bench::running::worker::{Echo, Patience};
use crate::bench::text::printable;
use std::io::{Error, Result};
use std::path::PathBuf;

impl Run<'_> {
    pub fn check(&mut self) -> Result<()> {
        let (is_test, count) = (self.options.mode == Mode::Test, self.benchmarks.len());
        let plural = if count == 1 { "" } else { "s" };
        self.options.progress(format_args!("Checking the answers of {count} benchmark{plural}\n"));
        let referee = |executable: &PathBuf| Referee::new(executable.clone(), Echo::Everything);
        let (mut referees, mut failures) = (Vec::from_iter(self.executables.iter().map(referee)), Vec::new());
        for &benchmark in &self.benchmarks {
            for version in benchmark.versions() {
                if failures.iter().any(|failure: &Failure| failure.rules_out(benchmark, version)) {
                    continue;
                }
                let (input, program) = (self.input(benchmark), &self.plan.programs[benchmark.program]);
                if is_test {
                    let whose = if version == Version::Old { " in the baseline" } else { "" };
                    let (input, program) = self.plan.names(benchmark);
                    say(&printable(&format!("Testing {input}/{program}{whose}")));
                }
                let check = |patience: &Patience| referees[version as usize].check(input, program, patience);
                match self.patiently(benchmark, version, check)? {
                    Ok(()) if is_test => say("Success"),
                    Ok(()) => {}
                    Err(mishap) => {
                        let failure = Failure { benchmark, version, was_timed: false, mishap };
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
    pub fn take_out(&mut self, failures: Vec<Failure>) {
        for failure in failures {
            self.benchmarks.retain(|&benchmark| !failure.rules_out(benchmark, Version::New));
            for benchmark in &mut self.benchmarks {
                benchmark.has_old &= !failure.rules_out(*benchmark, Version::Old);
            }
            let report = failure.investigate(self).unwrap_or_else(|error| {
                format!("{}\n  No grid was saved: {}", failure.headline(self), printable(&error.to_string()))
            });
            self.failures.push((failure, report));
        }
    }

    pub fn tell_failures(&self) {
        self.failures.iter().for_each(|(_, report)| complain(&format!("\n{report}\n")));
    }

    /// The failures come last, where they are seen.
    pub fn conclude(&self, outcome: Result<()>) -> Result<()> {
        self.tell_failures();
        let names = self.failures.iter().map(|(failure, _)| {
            format!("{} ({})", self.plan.names(failure.benchmark).1, self.whose(failure.version))
        });
        match Vec::from_iter(names).join(" and ") {
            names if names.is_empty() => outcome,
            names => outcome.and(Err(Error::other(format!("{names} failed")))),
        }
    }
}
