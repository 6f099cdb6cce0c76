//! Why each solver is as fast as it is, counted by valgrind.
//!
//! Many virtual machines have no hardware counters, and a simulation repeats
//! exactly. Each solver runs once, cold, and a run that only parses is subtracted.

use crate::bench::console::{complain, note, say};
use crate::bench::measure::run::Run;
use crate::bench::output::destinations::keep;
use crate::bench::plan::build_settings;
use crate::bench::plan::inputs::Source;
use crate::bench::plan::options::{Mode, Options};
use crate::bench::plan::program::{grids, Program};
use crate::bench::results::file::{Counts, Input, Results, Suite};
use crate::bench::suites::steps::run_suite;
use crate::bench::text::{figure, screen_width, Table};
use crate::bench::worker::process::{Echo, Wait, Worker};
use crate::bench::worker::protocol::Request;
use crate::environment::output_of;
use crate::limits::Limits;
use crate::oracle::Timeline;
use crate::printable::printable;
use crate::{Solver, Workload};
use std::io::{Error, Result};
use std::process::Command;
use std::{env, fs};

/// A wide front on open and on rough ground, a search that ends early, and two corridors.
const WORKLOADS: [&str; 5] = ["hall", "scatter25", "maze-bushy", "labyrinth", "snake-rows"];
/// Fixed, so that the figures do not depend on the machine's own caches.
const CACHEGRIND: &str =
    "--tool=cachegrind --cache-sim=yes --branch-sim=yes --I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64";
const MASSIF: &str = "--tool=massif --peak-inaccuracy=0";

pub fn count_all(own: &[&dyn Solver]) {
    let programs = Program::with_built_in(own, &[Program::PARSE_ONLY]);
    let inputs = |options: &Options| {
        if options.mode == Mode::Time {
            valgrind_version()?;
        }
        // A filter that only picks solvers matches without any workload's name too.
        let is_named =
            |name| programs.iter().any(|it| options.selects(name, it.name) && !options.selects("", it.name));
        let others = Workload::all().iter().map(Workload::name).filter(|name| !WORKLOADS.contains(name));
        let names = Vec::from_iter(WORKLOADS.into_iter().chain(others.filter(|name| is_named(name))));
        let (size, solvers) =
            ((Workload::DEFAULT_SIDE, Workload::DEFAULT_SIDE), Vec::from_iter(0..programs.len() - 1));
        let sources =
            names.iter().map(|name| Source::workload(name.to_string(), name, size, solvers.clone()));
        Ok((sources.collect(), own.is_empty() && names == WORKLOADS))
    };
    run_suite(Suite::Why, &programs, inputs, count);
}

fn valgrind_version() -> Result<String> {
    output_of("valgrind", &["--version"]).ok_or(Error::other(
        "this benchmark needs valgrind, which runs on Linux: `sudo apt install valgrind`, \
         `sudo dnf install valgrind`, or see https://valgrind.org. No other benchmark needs it",
    ))
}

fn count(run: &mut Run) -> Result<()> {
    if run.benchmarks.is_empty() {
        return Ok(());
    }
    let flags = format!("{}, {}", build_settings::describe(&run.cargo), valgrind_version()?);
    let mut results = Results::new(Suite::Why, &flags, Vec::new());
    for on_input in run.benchmarks.chunk_by(|a, b| a.input == b.input) {
        let (workload, prepared) = (run.plan.names(on_input[0]).0, run.input(on_input[0]));
        run.options.progress(&format!("Simulating {workload}"), true);
        let mut input = Input::new(workload, prepared.cells, Vec::new());
        let cases = grids(fs::File::open(&prepared.file)?, prepared.format);
        let visited: usize = cases.map(|grid| Timeline::of(&grid).cells_visited()).sum();
        let parsing = events(&simulate(CACHEGRIND, &prepared.cold_request(Program::PARSE_ONLY.name))?)?;
        for &benchmark in on_input {
            let request = prepared.cold_request(run.plan.names(benchmark).1);
            let whole = events(&simulate(CACHEGRIND, &request)?)?;
            let [instructions, mispredictions, cache_misses] = [0, 1, 2].map(|event| {
                (1e5 * whole[event].saturating_sub(parsing[event]) as f64 / visited as f64).round() / 1e5
            });
            // The grid alone takes a bit a cell. Less than that is only what libc allocates for itself.
            let heap_bytes =
                Some(peak_heap(&simulate(MASSIF, &request)?)?).filter(|&peak| peak >= prepared.cells / 8);
            let (heap_bytes, program) = (heap_bytes.unwrap_or(0), request.program);
            input.counts.push(Counts { program, instructions, mispredictions, cache_misses, heap_bytes });
        }
        results.inputs.push(input);
    }
    say(&format!(
        "\nFor each cell visited, in valgrind's simulation\n{}",
        counts_table(&results).for_terminal(screen_width())
    ));
    if !has_heap(&results) {
        note("the peak heap was not measured: valgrind sees only `malloc`, and this global allocator does not use it");
    }
    keep(&results, &run.options.settings, run.is_full())
}

fn has_heap(results: &Results) -> bool {
    results.inputs.iter().flat_map(|input| &input.counts).all(|counts| counts.heap_bytes > 0)
}

/// The figures of a `why` run, with a column for each workload.
pub fn counts_table(results: &Results) -> Table {
    let mut table = Table::new(
        ["Count", "Solver"].into_iter().chain(results.inputs.iter().map(|input| input.name.as_str())),
    );
    let mut programs = Vec::new();
    for counts in results.inputs.iter().flat_map(|input| &input.counts) {
        if !programs.contains(&counts.program) {
            programs.push(counts.program.clone());
        }
    }
    let mut add = |label: &str, show: fn(&Counts) -> String| {
        for (row, program) in programs.iter().enumerate() {
            let cells = results
                .inputs
                .iter()
                .map(|input| input.counts.iter().find(|counts| counts.program == *program));
            let names = [if row == 0 { label } else { "" }.to_owned(), program.clone()];
            table.push(names.into_iter().chain(cells.map(|counts| counts.map_or(String::new(), show))));
        }
    };
    add("Instructions a cell", |counts| figure(counts.instructions));
    add("Mispredictions a cell", |counts| format!("{:.3}", counts.mispredictions));
    add("Cache misses a cell", |counts| format!("{:.3}", counts.cache_misses));
    if has_heap(results) {
        add("Peak heap, MB", |counts| format!("{:.2}", counts.heap_bytes as f64 / f64::from(1 << 20)));
    }
    table
}

/// Runs one request under a valgrind tool, and returns the tool's output file.
fn simulate(tool: &str, request: &Request) -> Result<String> {
    let folder = request.file.with_file_name("");
    let name = if tool == MASSIF { "massif" } else { "cachegrind" };
    let mut command = Command::new("valgrind");
    command.args(tool.split(' ')).arg(format!("--{name}-out-file=counts")).arg("--log-file=log");
    // Valgrind runs threads one at a time, so a second would only count its own waiting.
    command.arg(env::current_exe()?).current_dir(&folder).env("RAYON_NUM_THREADS", "1");
    let mut run = || {
        let reply = Worker::start(&mut command, Echo::Errors)?.ask(request, &Wait::silent(Limits::NONE));
        reply.map_err(|failure| Error::other(format!("{} failed: {}", request.program, failure.message)))?;
        fs::read_to_string(folder.join("counts"))
    };
    run().map_err(|error| {
        // The log goes with the scratch folder.
        let log = fs::read_to_string(folder.join("log")).unwrap_or_default();
        if log.contains("unhandled instruction") {
            return Error::other(
                "this build has an instruction that valgrind cannot simulate, most likely of AVX-512, which \
                 `-C target-cpu=native` turns on. Build it without that flag, or with `-C target-cpu=x86-64-v3`",
            );
        }
        log.lines().for_each(|line| complain(&printable(line)));
        error
    })
}

/// Instructions, mispredictions and first-level data misses.
fn events(output: &str) -> Result<[u64; 3]> {
    let words =
        |label| output.lines().find_map(|line| line.strip_prefix(label)).unwrap_or("").split_whitespace();
    let count = |event: &str| {
        words("events:").zip(words("summary:")).find(|pair| pair.0 == event)?.1.parse::<u64>().ok()
    };
    let all = || Some([count("Ir")?, count("Bcm")? + count("Bim")?, count("D1mr")? + count("D1mw")?]);
    all().ok_or(Error::other("cannot understand cachegrind's output"))
}

fn peak_heap(output: &str) -> Result<u64> {
    let snapshots = output.lines().filter_map(|line| line.strip_prefix("mem_heap_B=")?.parse().ok());
    snapshots.max().ok_or(Error::other("cannot understand massif's output"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn valgrinds_files_are_read_by_name() {
        let output = "events: Ir Dr D1mr D1mw Bc Bcm Bim \nfn=x\n1 9 9\nsummary: 100 50 7 1 30 4 2\n";
        assert_eq!(events(output).unwrap(), [100, 6, 8]);
        assert!(events("events: Ir\nsummary: 100\n").is_err());
        assert_eq!(peak_heap("mem_heap_B=5\nmem_heap_extra_B=99\nmem_heap_B=40\nmem_heap_B=7").unwrap(), 40);
    }
}
