//! Benchmarks your solvers beside the built-in ones, on criterion.
//!
//! With the `bench` feature, and `harness = false` on the `[[bench]]`, this is the whole bench file:
//!
//! ```no_run
//! # struct Mine;
//! # impl outrun::Solver for Mine {
//! #     fn name(&self) -> &str { "mine" }
//! #     fn solve(&self, grid: &outrun::Grid) -> Option<outrun::Escape> { outrun::solve(grid) }
//! # }
//! fn main() {
//!     outrun::bench::run(&[&Mine]);
//! }
//! ```
//!
//! `docs/benchmarks.md` has the flags, the method and its measured error rates.
//! The modules here read, rank and print the results files that a run writes.

mod baseline;
mod cargo;
mod changes;
mod checkout;
mod failure;
#[allow(missing_docs)] // It is public only under `internal`.
pub(crate) mod files;
mod inputs;
mod machine;
mod options;
mod plan;
mod program;
pub mod ranking;
mod record;
mod referee;
mod reports;
pub mod results;
mod sampling;
mod scratch;
mod statistics;
mod stopwatch;
pub mod suites;
mod test_files;
pub mod text;
mod worker;
mod yardstick;

pub use checkout::Checkout;
pub use test_files::TestFile;

use self::options::Options;
use self::plan::Plan;
use self::program::Program;
use self::results::Suite;
use crate::Solver;
use std::fmt::Display;
use std::io::{stderr, stdout, Error, Result, Write};

/// Checks and times `solvers` and the built-in ones, as the command line and
/// the `OUTRUN_*` variables ask, and prints the results. A solver that has a
/// built-in one's name takes its place.
///
/// The solvers run in fresh copies of the running executable, so call this once,
/// at the start of `main`. If one fails, the others are still ranked, and then
/// the process ends with status 1. A bad setting ends it at once.
pub fn run(solvers: &[&dyn Solver]) {
    let mut programs = Program::built_in();
    let own = Vec::from_iter(solvers.iter().map(|&solver| Program::new(solver.name(), solver)));
    programs.extend([Program::PARSE_ONLY, Program::PATHFINDING]);
    let is_replaced = |built_in: &mut Program| own.iter().any(|program| program.name == built_in.name);
    let replaced = Vec::from_iter(programs.extract_if(.., is_replaced));
    let yardsticks = programs.partition_point(|program| !program.is_yardstick);
    programs.splice(yardsticks..yardsticks, own);

    run_suite(Suite::Bench, &programs, |options| {
        for Program { name, .. } in replaced {
            note(&format!("your solver `{name}` replaces the built-in one of that name"));
        }
        let (inputs, are_standard) = inputs::chosen(&options.settings, programs.len())?;
        Plan { options, programs: &programs, inputs, are_standard }.run(|run| plan::time(run, |_, _| Ok(())))
    });
}

/// Runs `suite`, unless this process is one of those that a run starts.
fn run_suite(suite: Suite, programs: &[Program], run: impl FnOnce(&Options) -> Result<()>) {
    worker::serve_if_asked(programs);
    reports::replay_if_asked();
    or_exit(Options::from_command_line(suite).and_then(|options| run(&options)));
}

fn or_exit(outcome: Result<()>) {
    if let Err(error) = outcome {
        complain(&format!("error: {}", text::printable(&error.to_string())));
        std::process::exit(1);
    }
}

/// A line of the results. A reader that has gone away must not stop the files from being written.
fn say(line: &str) {
    _ = writeln!(stdout(), "{line}");
}

fn complain(line: &str) {
    _ = writeln!(stderr(), "{line}");
}

fn note(text: &str) {
    complain(&format!("note: {}", text::printable(text)));
}

/// For `map_err`: says what was being done when an error came.
fn while_trying<E: Display>(task: impl Display) -> impl FnOnce(E) -> Error {
    move |cause| Error::other(format!("cannot {task}: {cause}"))
}
