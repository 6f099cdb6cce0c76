//! One run of a suite, from the arguments to the exit status.

mod checking;
mod comparing;
mod selection;
mod timing;
mod untimed;

pub use checking::Run;
pub use timing::time;

use crate::bench::cargo::Cargo;
use crate::bench::inputs::Source;
use crate::bench::options::{settings, Mode, Options};
use crate::bench::program::Program;
use crate::bench::record;
use crate::bench::reports::Store;
use crate::bench::sampling::Benchmark;
use std::io::Result;

pub struct Plan<'a> {
    pub options: &'a Options,
    pub programs: &'a [Program<'a>],
    pub inputs: Vec<Source>,
    /// Whether the inputs are those of the report.
    pub are_standard: bool,
}

impl Plan<'_> {
    /// Does what the options ask. If that is to measure, `measure` gets the programs that passed the check.
    pub fn run(&self, measure: impl FnOnce(&mut Run) -> Result<()>) -> Result<()> {
        let (benchmarks, mode) = (self.select()?, self.options.mode);
        if mode == Mode::List || benchmarks.is_empty() {
            self.list(&benchmarks);
            return Ok(());
        }
        let cargo = Cargo::ask()?;
        let store = Store(settings::path("CRITERION_HOME").unwrap_or_else(|| cargo.target.join("criterion")));
        let baseline = self.find_baseline(&benchmarks, &cargo, &store)?;
        if mode == Mode::Load {
            return self.compare_stored(baseline, &cargo, &store);
        }
        if mode == Mode::Time {
            record::check_destination(&self.options.settings)?;
        }

        let mut run = Run::prepare(self, benchmarks, baseline, cargo, store)?;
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

    pub fn names(&self, benchmark: Benchmark) -> (&str, &str) {
        (&self.inputs[benchmark.input].name, self.programs[benchmark.program].name)
    }
}
