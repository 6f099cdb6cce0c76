//! The project's further suites. Each is the whole `main` of a bench file, as
//! [`run`](super::run) is, and `docs/scaling.md` and `docs/why.md` have their results.

mod growth;
mod parts;
mod why;

pub use growth::growth;
pub use parts::parts;
pub use why::{counts_table, why};

use crate::bench::console::or_exit;
use crate::bench::judging::results::Suite;
use crate::bench::plan::cargo::Cargo;
use crate::bench::plan::options::{Mode, Options};
use crate::bench::plan::program::Program;
use crate::bench::plan::Plan;
use crate::bench::running::run::Run;
use crate::bench::running::worker;
use crate::bench::writing::{criterion, destinations};
use std::io::Result;

/// Runs `suite`, unless this process is one of those that a run starts.
pub(super) fn run_suite(suite: Suite, programs: &[Program], run: impl FnOnce(&Options) -> Result<()>) {
    worker::serve_if_asked(programs);
    criterion::replay_if_asked();
    or_exit(Options::from_command_line(suite).and_then(|options| run(&options)));
}

impl Plan<'_> {
    /// Does what the options ask. If that is to measure, `measure` gets the programs that passed the check.
    pub(super) fn run(&self, measure: impl FnOnce(&mut Run) -> Result<()>) -> Result<()> {
        let (benchmarks, mode) = (self.select()?, self.options.mode);
        if mode == Mode::List || benchmarks.is_empty() {
            self.list(&benchmarks);
            return Ok(());
        }
        let cargo = Cargo::ask()?;
        let baseline = self.find_baseline(&benchmarks, &cargo)?;
        if mode == Mode::Load {
            return self.compare_stored(baseline, &cargo);
        }
        if mode == Mode::Time {
            destinations::check_destination(&self.options.settings)?;
        }

        let mut run = Run::prepare(self, benchmarks, baseline, cargo)?;
        run.check()?;
        if mode == Mode::Test || run.benchmarks.is_empty() {
            return run.conclude(Ok(()));
        }
        run.tell_failures();
        let outcome = match mode {
            Mode::Profile(time) => run.profile(time),
            _ => measure(&mut run),
        };
        run.conclude(outcome)
    }
}
