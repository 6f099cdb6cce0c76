//! A run under way: its inputs, and the programs that are still in it.

use crate::bench::analysis::samples::{Samples, Turn};
use crate::bench::baseline::saved::Baseline;
use crate::bench::console::{complain, note, remark};
use crate::bench::measure::dropout::Dropout;
use crate::bench::measure::scratch::Scratch;
use crate::bench::plan::cargo::Cargo;
use crate::bench::plan::inputs::{Prepared, SMALL};
use crate::bench::plan::options::Options;
use crate::bench::plan::selection::{Benchmark, Plan, Version};
use crate::bench::worker::process::Wait;
use crate::check::hunt::Symptom;
use crate::check::report::FailureReport;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Run<'a> {
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub cargo: Cargo,
    pub scratch: Scratch,
    pub baseline: Option<Baseline>,
    /// By version.
    pub executables: Vec<PathBuf>,
    pub benchmarks: Vec<Benchmark>,
    /// By their place in the plan. For the grids of `check`, the latest that was tried.
    pub(super) inputs: BTreeMap<usize, Prepared>,
    /// Each with its report.
    pub dropouts: Vec<(Dropout, FailureReport)>,
    /// Once that is written.
    pub page: Option<PathBuf>,
}

impl<'a> Run<'a> {
    pub fn prepare(
        plan: &'a Plan<'a>,
        mut benchmarks: Vec<Benchmark>,
        baseline: Option<Baseline>,
        cargo: Cargo,
        scratch: Scratch,
    ) -> Result<Run<'a>> {
        let (options, mut executables) = (plan.options, vec![cargo.executable.clone()]);
        if let Some(paired @ Baseline::Paired { executable, .. }) = &baseline {
            executables.push(executable.clone());
            for benchmark in &mut benchmarks {
                let (input, program) = plan.names(*benchmark);
                benchmark.has_old = !benchmark.needs_few_samples
                    && !plan.inputs[benchmark.input].is_check()
                    && paired.has(input, program);
            }
        }
        let is_small = options.wants_small_grids();
        if is_small {
            let (rows, cols) = SMALL;
            note(&format!(
                "the grids are at most {rows}x{cols}; `cargo bench -- --test` checks the full size"
            ));
        }
        options.progress("Making the inputs, and their right answers", false);
        let (sources, folder) = (&plan.inputs, scratch.path());
        let prepare = |on_input: &[Benchmark]| {
            let index = on_input[0].input;
            let text = sources[index].text(is_small).transpose()?;
            Some(text.and_then(|text| Ok((index, Prepared::new(&text, folder.join(index.to_string()))?))))
        };
        let inputs =
            benchmarks.par_chunk_by(|a, b| a.input == b.input).filter_map(prepare).collect::<Result<_>>()?;
        Ok(Run {
            plan,
            options,
            cargo,
            scratch,
            baseline,
            executables,
            benchmarks,
            inputs,
            dropouts: Vec::new(),
            page: None,
        })
    }

    /// Gives `ask` the limits, and words for a long wait.
    pub fn with_wait<T>(&self, benchmark: Benchmark, version: Version, ask: impl FnOnce(&Wait) -> T) -> T {
        let limits = self.input(benchmark).limits(&self.options.settings);
        let mention = |waited: Duration, case| {
            remark(&format!(
                "Still waiting for {} ({}) on {} after {} s. It is stopped at {} s; OUTRUN_TIME_LIMIT=SECONDS raises that.",
                self.plan.names(benchmark).1,
                self.whose(version),
                self.place(benchmark, case, Symptom::OutOfTime),
                waited.as_secs(),
                limits.wall.as_secs_f64(),
            ))
        };
        ask(&Wait { limits, mention: &mention })
    }

    pub fn input(&self, benchmark: Benchmark) -> &Prepared {
        &self.inputs[&benchmark.input]
    }

    pub fn samples(&self, benchmark: Benchmark, batches: impl Iterator<Item = Turn>) -> Samples {
        let ((input, program), prepared) = (self.plan.names(benchmark), self.input(benchmark));
        let (cells, checksum) = (Some(prepared.cells), Some(prepared.checksum));
        Samples {
            input: input.to_owned(),
            program: program.to_owned(),
            cells,
            checksum,
            batches: batches.collect(),
        }
    }

    pub fn executable(&self, version: Version) -> &Path {
        &self.executables[version as usize]
    }

    pub fn whose(&self, version: Version) -> String {
        match self.options.baseline().filter(|_| version == Version::Old) {
            Some(name) => format!("the baseline `{name}`"),
            None => "the new code".to_owned(),
        }
    }

    /// Where this symptom was seen: the input's name, with the case's number if it has several.
    pub fn place(&self, benchmark: Benchmark, case: Option<usize>, symptom: Symptom) -> String {
        if let Some(input) = &self.input(benchmark).of_check {
            return input.name_for(symptom);
        }
        let case = case.filter(|_| self.input(benchmark).answers.len() > 1);
        self.plan.names(benchmark).0.to_owned()
            + &case.map_or(String::new(), |case| format!(", case {}", case + 1))
    }

    /// Looks into each failure, and runs its program no more.
    pub fn take_out(&mut self, dropouts: Vec<Dropout>) {
        for dropout in dropouts {
            self.benchmarks.retain(|&benchmark| !dropout.rules_out(benchmark, Version::New));
            for benchmark in &mut self.benchmarks {
                benchmark.has_old &= !dropout.rules_out(*benchmark, Version::Old);
            }
            let report = dropout.investigate(self);
            self.dropouts.push((dropout, report));
        }
    }

    /// The failures come last, where they are seen.
    pub fn conclude(&self, outcome: Result<()>) -> Result<()> {
        self.dropouts.iter().for_each(|(_, report)| complain(&format!("\nerror: {report}")));
        let names = self
            .dropouts
            .iter()
            .map(|(dropout, report)| format!("{} ({})", report.who, self.whose(dropout.version)));
        match Vec::from_iter(names).join(" and ") {
            names if names.is_empty() => outcome,
            names => outcome.and(Err(Error::other(format!("{names} failed")))),
        }
    }

    /// The user's solvers.
    pub fn own(&self) -> Vec<&str> {
        self.plan.programs.iter().filter(|program| program.is_own).map(|program| program.name).collect()
    }

    /// Whether this is a run that the report may record.
    pub fn is_full(&self) -> bool {
        let all: usize = self.plan.inputs.iter().map(|input| input.programs.len()).sum();
        self.plan.are_standard && self.benchmarks.len() == all && self.baseline.is_none()
    }
}
