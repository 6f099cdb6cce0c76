//! The command line's grammar and help.

use crate::export;
use crate::judges::{Problem, PROBLEMS};
use crate::process::{seconds, GivenLimits};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand};
use outrun::internal::registry::{registry, Entry, DEFAULT};
use outrun::internal::text::size;
use outrun::{Format, Workload};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

/// Escape the grid before the fire does: solve, race and test solutions to
/// Kattis fire3, fire2 and slikar, CSES 1194, and their twins on DMOJ and Baekjoon.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXAMPLES: &str = "Examples:
  outrun generate maze-long | outrun solve
  outrun export --format fire3 -o main.rs
  outrun export --format fire3 --solver src/lib.rs -o main.rs
  outrun race -c ./mine
  outrun stress -c 'python3 mine.py' -o failure.in
  outrun show failure.in";

#[derive(Subcommand)]
pub enum Command {
    /// Print the judge's output for an input
    Solve {
        #[command(flatten)]
        input: Input,
        /// The solver to use
        #[arg(long, value_name = "NAME", value_parser = solvers(), default_value = DEFAULT.name())]
        solver: String,
    },
    /// Write a hard grid
    Generate {
        /// The kind of grid; `outrun list` describes them
        #[arg(value_parser = workloads())]
        workload: Workload,
        /// Cells a side, or rows by columns
        #[arg(long, value_name = "N|RxC", value_parser = size, default_value = Workload::DEFAULT_SIDE.to_string())]
        size: (usize, usize),
        /// The same seed always gives the same grid
        #[arg(long, value_name = "S", default_value_t = Workload::DEFAULT_SEED)]
        seed: u64,
        /// The judge's format
        #[arg(long, value_name = "F", value_parser = formats(), default_value_t = Format::BOJ4179)]
        format: Format,
        /// Write here, and not to standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// List the solvers, formats and workloads
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a solver as one Rust file, ready to submit
    Export {
        /// The judge's format
        #[arg(long, value_name = "F", value_parser = problems())]
        format: Problem,
        /// A built-in solver, or a .rs file with one of your own [default: the README's pick, if it fits]
        #[arg(long, value_name = "NAME|FILE", value_parser = OrFile(exportable()))]
        solver: Option<String>,
        /// Give the solver the library's own grid and reader: a little faster, but far longer
        #[arg(long)]
        fast_reader: bool,
        /// The size limit, with CRLF line ends [default: 128000, but 60000 for coci06c1p4]
        #[arg(long, value_name = "N")]
        max_bytes: Option<usize>,
        /// Write here, and not to standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Rank the exports and your programs as whole processes, as a judge would
    Race {
        /// A program of yours, split into words and run without a shell; repeatable
        #[arg(short, long = "command", value_name = "COMMAND")]
        commands: Vec<String>,
        /// Use the tests in and below this folder, in place of the workloads
        #[arg(short, long, value_name = "DIR")]
        dir: Option<PathBuf>,
        /// Race only these: built-in solvers, or .rs files with your own; repeatable, or with commas
        #[arg(long = "solver", value_name = "NAME|FILE", value_delimiter = ',', value_parser = OrFile(exportable()))]
        solvers: Vec<String>,
        /// Race only on these workloads; repeatable, or with commas
        #[arg(long = "workload", value_name = "NAME", value_delimiter = ',', value_parser = workloads(), conflicts_with = "dir")]
        workloads: Vec<Workload>,
        /// The judge's problem, which sets the format and the limits [default: that of the folder, or boj4179]
        #[arg(long, value_name = "F", value_parser = problems())]
        format: Option<Problem>,
        /// Build every export as `export --fast-reader` does, so that all have the same reader
        #[arg(long, conflicts_with = "record")]
        fast_reader: bool,
        #[command(flatten)]
        limit: GivenLimits,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// In a checkout of outrun: keep the result for `outrun report`
        #[arg(long, conflicts_with_all = ["dir", "solvers", "workloads"])]
        record: bool,
    },
    /// Find a small input that breaks your program
    #[command(group = ArgGroup::new("subject").required(true))]
    Stress {
        /// Your program, split into words and run without a shell
        #[arg(short, long, group = "subject")]
        command: Option<String>,
        /// Or a .rs file with your solver, or a built-in one, to export and build
        #[arg(long, value_name = "NAME|FILE", group = "subject", value_parser = OrFile(exportable()))]
        solver: Option<String>,
        /// The judge's problem, which sets the format and the limits
        #[arg(long, value_name = "F", value_parser = problems(), default_value = Format::BOJ4179.name())]
        format: Problem,
        /// Another seed gives other random grids
        #[arg(long, value_name = "S", default_value_t = Workload::DEFAULT_SEED)]
        seed: u64,
        /// How long to try random grids, after the stock cases and the workloads
        #[arg(long, value_name = "N", value_parser = seconds, default_value = "20")]
        seconds: Duration,
        #[command(flatten)]
        limit: GivenLimits,
        /// Save the failing input here
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Draw the escape in the terminal, as a picture or as an animation
    Show {
        #[command(flatten)]
        input: Input,
        /// Which case of a many-case input to draw
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        case: u32,
        /// Write a .png or a .gif
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// In a checkout: record the last full runs, and rewrite the README's figures
    Report,
    #[cfg(unix)]
    /// One run for `race` or `stress`; not for use by hand
    #[command(hide = true)]
    Supervise {
        #[arg(value_parser = |json: &str| serde_json::from_str::<crate::process::Terms>(json))]
        terms: crate::process::Terms,
        input: PathBuf,
        scratch: PathBuf,
        words: Vec<std::ffi::OsString>,
    },
}

#[derive(Args)]
pub struct Input {
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    /// The judge's format [default: detected]
    #[arg(long, value_name = "F", value_parser = formats())]
    pub format: Option<Format>,
}

/// The other solvers are not offered. They are let through, so that their refusal can say why.
fn exportable() -> PossibleValuesParser {
    let value = |entry: &Entry| PossibleValue::new(entry.solver.name()).hide(!export::is_exportable(entry));
    PossibleValuesParser::new(registry().iter().map(value))
}

fn solvers() -> PossibleValuesParser {
    PossibleValuesParser::new(outrun::solvers().map(|solver| solver.name()))
}

/// One of these names, or what looks like a file's.
#[derive(Clone)]
struct OrFile(PossibleValuesParser);

impl TypedValueParser for OrFile {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        match value.to_str().filter(|text| text.contains(['.', '/', '\\'])) {
            Some(file) => Ok(file.to_owned()),
            None => self.0.parse_ref(command, arg, value),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

fn problems() -> impl TypedValueParser<Value = Problem> {
    let names = PROBLEMS.map(|problem| problem.name);
    PossibleValuesParser::new(names).try_map(|name| Problem::named(&name).ok_or("no such format"))
}

fn formats() -> impl TypedValueParser<Value = Format> {
    problems().map(|problem| problem.format)
}

fn workloads() -> impl TypedValueParser<Value = Workload> {
    let names = Workload::all().iter().map(Workload::name);
    PossibleValuesParser::new(names).try_map(|name| Workload::named(&name).ok_or("no such workload"))
}
