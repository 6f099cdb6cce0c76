//! One run of a timed suite, from the arguments to the tables.

mod comparing;
mod selection;
mod untimed;

use self::selection::effort;
use crate::bench::baseline::Baseline;
use crate::bench::inputs::Source;
use crate::bench::options::{target_folder, Options};
use crate::bench::program::Program;
use crate::bench::replay::Store;
use crate::bench::results::{Input, Results, Suite, Timing};
use crate::bench::sampling::{sample, Batch, Benchmark};
use crate::bench::stopwatch::Workers;
use crate::bench::worker::Request;
use crate::bench::{machine, ranking, record};
use std::io::Result;
use std::path::Path;
use std::{env, fs};

pub struct Plan<'a> {
    pub suite: Suite,
    pub programs: &'a [Program<'a>],
    pub inputs: Vec<Source>,
    /// Whether the inputs are those of the report.
    pub are_standard: bool,
}

/// An input that has been checked and written out for the workers.
struct Prepared {
    source: usize,
    cells: u64,
    /// For the input's first program.
    request: Request,
}

impl Plan<'_> {
    /// `annotate` may add to each input's results, and gets a request that names its file.
    pub fn run(&self, annotate: impl Fn(&mut Input, &Request) -> Result<()>) -> Result<()> {
        let options = Options::from_command_line()?;
        let target = target_folder()?;
        let store = Store::new(&target);
        let criterion = store.criterion();
        let mut benchmarks = self.select(&options)?;
        if !options.is_timing() {
            self.hand_over(criterion);
            return Ok(());
        }
        record::check_destination()?;
        let baseline = self.find_baseline(&options, &target, &store)?;
        let mut executables = vec![env::current_exe()?];
        if let Some(paired @ Baseline::Paired { executable, .. }) = &baseline {
            executables.push(executable.clone());
            for benchmark in &mut benchmarks {
                let (input, program) = self.names(*benchmark);
                benchmark.has_old = !benchmark.needs_few_samples && paired.has(input, program);
            }
        }

        let scratch = record::scratch()?;
        let prepared = self.prepare(&benchmarks, scratch.path())?;
        let request = |benchmark: Benchmark| {
            let input = prepared.iter().find(|input| input.source == benchmark.input);
            let program = self.programs[benchmark.program].name.to_owned();
            Request { program, ..input.expect("every selected input is prepared").request.clone() }
        };
        let (batches, budget) = effort(&options, &benchmarks);
        let mut workers = Workers::new(executables, scratch.path(), batches, request);
        let samples = sample(&benchmarks, batches, budget, &mut workers, &mut fastrand::Rng::new())?;
        drop(workers);

        let mut results = Results::new(self.suite, &machine::build_flags(), Vec::new());
        for Prepared { source, cells, request } in &prepared {
            let timed = benchmarks.iter().zip(&samples).filter(|(benchmark, _)| benchmark.input == *source);
            let timings = timed.map(|(benchmark, batches)| {
                let Program { name, is_yardstick, .. } = self.programs[benchmark.program];
                Timing::of_batches(name, is_yardstick, batches.iter().map(Batch::nanos).collect())
            });
            let mut input = Input::new(&self.inputs[*source].name, *cells, timings.collect());
            annotate(&mut input, request)?;
            results.inputs.push(input);
        }
        if !options.has("quick") {
            store.replay(criterion, &options, &results)?;
        }
        println!("\n{}", ranking::summary(&results));
        if let Some(baseline) = &baseline {
            let comparison = self.compare(baseline, &benchmarks, &samples);
            results.changes = Some(comparison.changes());
            self.print_comparison(&comparison, baseline, &options);
        }
        if let Some(name) = options.value("save-baseline") {
            Baseline::save(&target, name)?;
            println!("Saved this code as `{name}`. After a change, run with `--baseline {name}`.");
        }
        let is_whole =
            benchmarks.len() == self.inputs.iter().map(|input| input.programs.len()).sum::<usize>();
        record::keep(&results, self.are_standard && is_whole && baseline.is_none() && !options.has("quick"))
    }

    fn names(&self, benchmark: Benchmark) -> (&str, &str) {
        (&self.inputs[benchmark.input].name, self.programs[benchmark.program].name)
    }

    fn prepare(&self, benchmarks: &[Benchmark], scratch: &Path) -> Result<Vec<Prepared>> {
        eprintln!("Checking the answers of {} benchmarks", benchmarks.len());
        let prepare = |on_input: &[Benchmark]| {
            let (source, first) = (on_input[0].input, self.names(on_input[0]).1);
            let text = self.inputs[source].text()?;
            let programs = on_input.iter().map(|benchmark| &self.programs[benchmark.program]);
            let cells = text.check(&self.inputs[source].name, programs)?;
            let file = scratch.join(source.to_string());
            fs::write(&file, &text.bytes)?;
            let request =
                Request { program: first.to_owned(), file, format: text.format.to_string(), once: false };
            Ok(Prepared { source, cells, request })
        };
        benchmarks.chunk_by(|a, b| a.input == b.input).map(prepare).collect()
    }
}
