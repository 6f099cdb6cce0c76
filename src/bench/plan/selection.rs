//! Which benchmarks run, and for how long.

use crate::bench::console::say;
use crate::bench::plan::inputs::Source;
use crate::bench::plan::options::{Mode, Options};
use crate::bench::plan::program::Program;
use crate::printable::printable;
use std::collections::BTreeSet;
use std::io::{Error, Result};

/// One program on one input.
#[derive(Clone, Copy)]
pub struct Benchmark {
    pub input: usize,
    pub program: usize,
    pub is_yardstick: bool,
    pub needs_few_samples: bool,
    pub has_old: bool,
}

/// Of the code: this one, or the baseline's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    New,
    Old,
}

impl Benchmark {
    pub fn versions(self) -> impl Iterator<Item = Version> {
        [Version::New].into_iter().chain(self.has_old.then_some(Version::Old))
    }
}

pub struct Plan<'a> {
    pub options: &'a Options,
    pub programs: &'a [Program<'a>],
    pub inputs: Vec<Source>,
    /// Whether the inputs are those of the report.
    pub are_standard: bool,
}

impl Plan<'_> {
    pub fn select(&self) -> Result<Vec<Benchmark>> {
        let options = self.options;
        let mut names = BTreeSet::new();
        if let Some(twin) =
            self.programs.iter().find(|program| program.name.is_empty() || !names.insert(program.name))
        {
            return Err(Error::other(format!(
                "each solver needs a name of its own, and `{}` is empty or is given twice",
                twin.name
            )));
        }
        let all = self.inputs.iter().enumerate().flat_map(|(input, source)| {
            source.programs.iter().map(move |&program| Benchmark {
                input,
                program,
                is_yardstick: self.programs[program].is_yardstick,
                needs_few_samples: self.programs[program].needs_few_samples,
                has_old: false,
            })
        });
        let mut chosen = Vec::from_iter(all.filter(|&benchmark| {
            let (input, program) = self.names(benchmark);
            options.selects(input, program) && !options.flags.ignored
        }));
        if chosen.iter().all(|benchmark| benchmark.needs_few_samples) {
            chosen.iter_mut().for_each(|benchmark| benchmark.needs_few_samples = false);
        } else if options.flags.quick && options.mode == Mode::Time {
            chosen.retain(|benchmark| !benchmark.needs_few_samples);
        }
        // `cargo test NAME` hands its filter to every target, so only a benchmark run minds.
        if chosen.is_empty() && options.flags.bench && !options.flags.ignored {
            let first = &self.inputs[0];
            return Err(options.matches_nothing(&first.name, self.programs[first.programs[0]].name));
        }
        Ok(chosen)
    }

    /// As libtest does, which nextest and editors read.
    pub fn list(&self, benchmarks: &[Benchmark]) {
        for on_input in benchmarks.chunk_by(|a, b| a.input == b.input) {
            for (input, program) in on_input.iter().map(|&benchmark| self.names(benchmark)) {
                say(&printable(&format!("{input}/{program}: benchmark")));
            }
            if self.options.flags.format.as_deref() != Some("terse") {
                say("");
            }
        }
    }

    pub fn names(&self, benchmark: Benchmark) -> (&str, &str) {
        (&self.inputs[benchmark.input].name, self.programs[benchmark.program].name)
    }
}
