//! Criterion, in a process of its own, going over samples that are already taken.
//!
//! It reads its flags only from the command line, and says on standard error what
//! it believes it is timing. In another process it gets other flags, and nobody hears that.

use crate::bench::analysis::samples::Samples;
use crate::bench::console::{or_exit, while_trying};
use crate::bench::output::criterion::store::{spelt, Store};
use criterion::{BenchmarkFilter, Criterion, SamplingMode, Throughput};
use rayon::prelude::*;
use regex::Regex;
use std::io::{Error, Result};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

/// Names the file of samples.
const VARIABLE: &str = "OUTRUN_REPLAY";

/// Returns its lines. Printing them itself, it would abort if their reader went away.
pub fn run(all: &[&Samples], scratch: &Path, store: &Store, flags: &[String]) -> Result<String> {
    let file = scratch.join("samples.json");
    fs::write(&file, serde_json::to_vec(all)?)?;
    let mut command = Command::new(env::current_exe()?);
    command.arg("--bench").args(flags).env(VARIABLE, file).env("CRITERION_HOME", &store.folder);
    // Under cargo-criterion it would hand the samples over, and write nothing. Its debugging tells of timing too.
    command.env_remove("CARGO_CRITERION_PORT").env_remove("CRITERION_DEBUG");
    let ended = command.output().map_err(while_trying("start criterion"))?;
    if !ended.status.success() {
        let errors = String::from_utf8_lossy(&ended.stderr);
        let cause =
            errors.split_once("panicked at").map_or(errors.lines().last(), |(_, rest)| rest.lines().nth(1));
        let (status, cause) = (ended.status, cause.unwrap_or(""));
        return Err(Error::other(format!("criterion failed, with {status}: {cause}")));
    }
    // When it cannot write or draw, it prints this and goes on.
    let lines = String::from_utf8_lossy(&ended.stdout).into_owned();
    match lines.split_once("Criterion.rs ERROR: ").and_then(|(_, rest)| rest.split("Criterion.rs").next()) {
        Some(cause) => Err(while_trying("finish criterion's report")(cause.trim().replace('\n', " "))),
        None => Ok(lines),
    }
}

/// In that process, does the work, and never returns.
pub fn replay_if_asked() {
    if let Some(file) = env::var_os(VARIABLE) {
        let all = fs::read(file).and_then(|json| Ok(serde_json::from_slice::<Vec<Samples>>(&json)?));
        or_exit(all.map(|all| replay(&all)));
        std::process::exit(0);
    }
}

/// Plots take long, so they are shared among the cores. Lines must come in order.
fn replay(all: &[Samples]) {
    let configured = || Criterion::default().configure_from_args();
    if env::args().any(|flag| flag == "--noplot") {
        return go_over(all, configured());
    }
    let inputs =
        Vec::from_iter(all.chunk_by(|a, b| a.input == b.input).map(|it| regex::escape(&spelt(&it[0].input))));
    inputs.par_chunks(inputs.len().div_ceil(rayon::current_num_threads())).for_each(|share| {
        // Each thread is shown all the benchmarks, since a folder's name may depend on those before it.
        let filter = Regex::new(&format!("^({})/", share.join("|"))).expect("the names are escaped");
        go_over(all, configured().with_benchmark_filter(BenchmarkFilter::Regex(filter)));
    });
    configured().final_summary();
}

fn go_over(all: &[Samples], mut criterion: Criterion) {
    for on_input in all.chunk_by(|a, b| a.input == b.input) {
        // Its violin plots start at 0 on any axis, so a logarithmic one would be nearly all empty.
        let mut group = criterion.benchmark_group(spelt(&on_input[0].input));
        // With no time to fill, it asks for one run a sample.
        group.warm_up_time(Duration::from_nanos(1)).measurement_time(Duration::from_nanos(1));
        group.sampling_mode(SamplingMode::Flat);
        if let Some(cells) = on_input[0].cells {
            group.throughput(Throughput::Elements(cells));
        }
        for samples in on_input {
            // Any stretch of this cycle as long as the samples holds each of them once.
            let mut cycle = samples.batches.iter().cycle();
            group.sample_size(samples.batches.len()).bench_function(spelt(&samples.program), |bencher| {
                let nanos = cycle.next().expect("a cycle has no end").each();
                bencher.iter_custom(|runs| Duration::from_secs_f64(nanos * runs as f64 / 1e9));
            });
        }
        group.finish();
    }
}
