//! Criterion's part: its lines, its HTML report and its stored samples.
//!
//! Left alone it would time one benchmark after another, and so disagree with
//! the tables. It is handed the run's own batches instead, as its samples.

use crate::bench::options::{setting, Options};
use crate::bench::results::Results;
use crate::bench::while_trying;
use criterion::{Criterion, SamplingMode};
use serde::de::DeserializeOwned;
use serde::Deserialize;
use std::collections::HashMap;
use std::fs;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Criterion takes no fewer.
const FEWEST_SAMPLES: usize = 10;

/// Criterion's folder: `INPUT/PROGRAM/BASELINE/*.json`, under names of its own making.
pub struct Store(PathBuf);

#[derive(Deserialize)]
struct Identity {
    group_id: String,
    function_id: Option<String>,
}

#[derive(Deserialize)]
struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}

impl Store {
    pub fn new(target: &Path) -> Store {
        Store(setting("CRITERION_HOME").unwrap_or_else(|| target.join("criterion")))
    }

    /// Ends the process on `--help` or a flag that criterion does not know.
    pub fn criterion(&self) -> Criterion {
        Criterion::default().nresamples(5000).output_directory(&self.0).configure_from_args()
    }

    /// The input, program and folder of every benchmark that has this baseline.
    fn saved(&self, baseline: &str) -> Result<Vec<((String, String), PathBuf)>> {
        let folders = walkdir::WalkDir::new(&self.0).min_depth(2).max_depth(2).into_iter().flatten();
        let identify = |folder: PathBuf| {
            let Identity { group_id, function_id } = read(&folder.join(baseline).join("benchmark.json"))?;
            Ok(((group_id, function_id.unwrap_or_default()), folder))
        };
        let has_it = |folder: &PathBuf| folder.join(baseline).join("benchmark.json").is_file();
        folders.map(walkdir::DirEntry::into_path).filter(has_it).map(identify).collect()
    }

    /// Each benchmark's mean nanoseconds in a baseline.
    pub fn times(&self, baseline: &str) -> Result<HashMap<(String, String), f64>> {
        let time = |(key, folder): (_, PathBuf)| {
            let path = folder.join(baseline).join("sample.json");
            let Samples { iters, times } = read(&path)?;
            let nanos = times.iter().sum::<f64>() / iters.iter().sum::<f64>();
            let impossible = || Error::other(format!("{} holds impossible times", path.display()));
            (nanos.is_normal() && nanos > 0.0).then_some((key, nanos)).ok_or_else(impossible)
        };
        self.saved(baseline)?.into_iter().map(time).collect()
    }

    pub fn replay(&self, mut criterion: Criterion, options: &Options, results: &Results) -> Result<()> {
        // Criterion compares with whatever baseline it finds, unpaired. So it must find none.
        let is_comparing = options.has("baseline") || options.has("baseline-lenient");
        let name = options.value("save-baseline").unwrap_or("base");
        let name = if is_comparing { "compared" } else { name };
        for ((input, program), folder) in self.saved(name)? {
            if results.inputs.iter().any(|ours| ours.name == input && ours.timing(&program).is_some()) {
                _ = fs::remove_dir_all(folder.join("change"));
                fs::remove_dir_all(folder.join(name))?;
            }
        }
        if is_comparing {
            criterion = criterion.save_baseline(name.to_owned());
        }

        for input in &results.inputs {
            let mut group = criterion.benchmark_group(&input.name);
            group.warm_up_time(Duration::from_nanos(1)).measurement_time(Duration::from_secs(1));
            group.sampling_mode(SamplingMode::Flat);
            for timing in &input.timings {
                let samples = Vec::from_iter(timing.batches.iter().flatten().copied());
                if samples.len() >= FEWEST_SAMPLES {
                    // Any stretch of this cycle as long as `samples` holds each of them once.
                    let mut cycle = samples.iter().cycle();
                    group.sample_size(samples.len()).bench_function(&timing.program, |bencher| {
                        let nanos = cycle.next().expect("a cycle has no end");
                        bencher.iter_custom(|runs| Duration::from_secs_f64(nanos * runs as f64 / 1e9));
                    });
                }
            }
            group.finish();
        }
        criterion.final_summary();
        Ok(())
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || Result::Ok(serde_json::from_slice(&fs::read(path)?)?);
    parse().map_err(while_trying(format!("read {}", path.display())))
}
