//! One run of a timed suite, from the arguments to the tables.

use crate::bench::baseline::Baseline;
use crate::bench::changes::{Comparison, Logs};
use crate::bench::inputs::Source;
use crate::bench::options::{target_folder, Options};
use crate::bench::program::Program;
use crate::bench::replay::Store;
use crate::bench::results::{Input, Results, Suite, Timing};
use crate::bench::sampling::{sample, Batch, Benchmark};
use crate::bench::stopwatch::Workers;
use crate::bench::text::printable;
use crate::bench::worker::Request;
use crate::bench::{machine, or_exit, ranking, record};
use criterion::Criterion;
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::io::{Error, Result};
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

const BATCHES: usize = 16;
const QUICK_BATCHES: usize = 4;
const SECONDS_A_BENCHMARK: f64 = 1.25;
/// The least and the most that a whole run is given.
const SECONDS: (f64, f64) = (5.0, 140.0);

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

    fn select(&self, options: &Options) -> Result<Vec<Benchmark>> {
        let mut names = BTreeSet::new();
        if let Some(twin) =
            self.programs.iter().find(|program| program.name.is_empty() || !names.insert(program.name))
        {
            return Err(Error::other(format!(
                "each solver needs a name of its own, and `{}` is not",
                twin.name
            )));
        }
        let all = self.inputs.iter().enumerate().flat_map(|(input, source)| {
            source.programs.clone().map(move |program| Benchmark {
                input,
                program,
                needs_few_samples: self.programs[program].needs_few_samples,
                has_old: false,
            })
        });
        let mut chosen = Vec::from_iter(all.filter(|&benchmark| {
            let (input, program) = self.names(benchmark);
            options.selects(input, program)
        }));
        if chosen.iter().all(|benchmark| benchmark.needs_few_samples) {
            chosen.iter_mut().for_each(|benchmark| benchmark.needs_few_samples = false);
        } else if options.has("quick") {
            chosen.retain(|benchmark| !benchmark.needs_few_samples);
        }
        // `cargo test NAME` hands its filter to every target, so only a benchmark run minds.
        if chosen.is_empty() && options.has("bench") {
            return Err(options.matches_nothing(&self.inputs[0].name, self.programs[0].name));
        }
        Ok(chosen)
    }

    /// Lets criterion list, test or profile. Nothing is recorded.
    fn hand_over(&self, mut criterion: Criterion) {
        for source in &self.inputs {
            let text = LazyCell::new(|| source.text());
            let mut group = criterion.benchmark_group(&source.name);
            for program in &self.programs[source.programs.clone()] {
                let mut is_checked = false;
                group.bench_function(program.name, |bencher| match &*text {
                    Ok(text) => {
                        if !std::mem::replace(&mut is_checked, true) {
                            or_exit(text.check(&source.name, [program].into_iter()).map(drop));
                        }
                        bencher.iter(|| program.run(&text.bytes[..], text.format));
                    }
                    Err(error) => or_exit(Err(Error::other(error.to_string()))),
                });
            }
            group.finish();
        }
    }

    fn find_baseline(&self, options: &Options, target: &Path, store: &Store) -> Result<Option<Baseline>> {
        let Some(name) = options.value("baseline").or(options.value("baseline-lenient")) else {
            return Ok(None);
        };
        let baseline = Baseline::find(target, store, name)?;
        let missing =
            format!("there is no baseline `{name}`: run the old code with `--save-baseline {name}` first");
        match baseline {
            None if options.has("baseline") => return Err(Error::other(missing)),
            None => eprintln!("warning: {missing}"),
            Some(_) => {}
        }
        Ok(baseline)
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

    fn compare(
        &self,
        baseline: &Baseline,
        benchmarks: &[Benchmark],
        samples: &[Vec<Batch>],
    ) -> Comparison<'_> {
        let logs = |(&benchmark, batches): (&Benchmark, &Vec<Batch>)| {
            let (input, program) = self.names(benchmark);
            let values = match baseline {
                _ if benchmark.needs_few_samples || !baseline.has(input, program) => return None,
                Baseline::Paired { .. } => batches.iter().map(Batch::log_ratio).collect(),
                Baseline::Unpaired(times) => {
                    let old = times[&(input.to_owned(), program.to_owned())];
                    batches.iter().flat_map(|batch| &batch.new).map(|new| (new / old).ln()).collect()
                }
            };
            Some(Logs { input, program, is_yardstick: self.programs[benchmark.program].is_yardstick, values })
        };
        let is_paired = matches!(baseline, Baseline::Paired { .. });
        Comparison { benchmarks: benchmarks.iter().zip(samples).filter_map(logs).collect(), is_paired }
    }

    fn print_comparison(&self, comparison: &Comparison, baseline: &Baseline, options: &Options) {
        if !comparison.benchmarks.is_empty() {
            println!("Against the baseline; below 1 is faster\n{}", comparison.table().for_terminal());
        }
        let mut notes = BTreeSet::new();
        for source in &self.inputs {
            let new =
                Vec::from_iter(self.programs[source.programs.clone()].iter().map(|program| program.name));
            let old = baseline.programs_on(&source.name);
            let is_known = |name: &str| self.programs.iter().any(|program| program.name == name);
            for name in new.iter().chain(&old).filter(|name| options.selects(&source.name, name)) {
                if !is_known(name) {
                    notes.insert(format!("{name} is only in the baseline, so it is not compared."));
                } else if !old.contains(name) {
                    notes.insert(format!("{name} is not compared where the baseline does not have it."));
                }
            }
        }
        notes.iter().for_each(|note| println!("{}", printable(note)));
        if !comparison.is_paired {
            println!(
                "This comparison is unpaired: the baseline holds times and no code, so the machine's drift \
                 since then counts as change. Save it again to time old and new in turns."
            );
        }
    }
}

/// How many batches, and how long for all of them. A batch has at least one round.
fn effort(options: &Options, benchmarks: &[Benchmark]) -> (usize, Duration) {
    let count: f64 = benchmarks.iter().map(|benchmark| if benchmark.has_old { 2.0 } else { 1.0 }).sum();
    let asked = options.value("measurement-time").and_then(|seconds| seconds.parse::<f64>().ok());
    let batches = options.value("sample-size").and_then(|count| count.parse().ok());
    let (batches, seconds) = match options.has("quick") {
        true => (QUICK_BATCHES, 1.0),
        false => (batches.unwrap_or(BATCHES), (count * SECONDS_A_BENCHMARK).clamp(SECONDS.0, SECONDS.1)),
    };
    (batches, Duration::from_secs_f64(asked.map_or(seconds, |each| each * count)))
}
