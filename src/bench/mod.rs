//! Benchmarks your solvers beside the built-in ones, on criterion.
//!
//! With `outrun = { version = "0.1", default-features = false, features = ["bench"] }`
//! and `harness = false` on the `[[bench]]`, this is the whole bench file:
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
mod changes;
mod checkout;
mod inputs;
mod machine;
mod options;
mod plan;
mod program;
pub mod ranking;
mod record;
mod replay;
pub mod results;
mod sampling;
mod statistics;
mod stopwatch;
pub mod suites;
mod test_files;
pub mod text;
mod worker;
mod yardstick;

pub use checkout::Checkout;
pub use test_files::TestFile;

use self::plan::Plan;
use self::program::Program;
use self::results::Suite;
use crate::Solver;
use std::fmt::Display;
use std::io::{Error, Result};

/// Checks and times `solvers` and the built-in ones, as the command line and
/// the `OUTRUN_*` variables ask, and prints the results.
///
/// The timing is done by fresh copies of the running executable, so call this
/// once, at the start of `main`. A wrong answer or a bad setting ends the
/// process with a message and status 1.
pub fn run(solvers: &[&dyn Solver]) {
    let mut programs: Vec<Program> = Program::built_in();
    programs.extend(solvers.iter().map(|&solver| Program::new(solver.name(), solver)));
    programs.extend([Program::PARSE_ONLY, Program::PATHFINDING]);
    worker::serve_if_asked(&programs);
    or_exit(inputs::chosen(&programs).and_then(|(inputs, are_standard)| {
        Plan { suite: Suite::Bench, programs: &programs, inputs, are_standard }.run(|_, _| Ok(()))
    }));
}

fn or_exit(outcome: Result<()>) {
    if let Err(error) = outcome {
        eprintln!("error: {}", text::printable(&error.to_string()));
        std::process::exit(1);
    }
}

/// For `map_err`: says what was being done when an error came.
fn while_trying<E: Display>(task: impl Display) -> impl FnOnce(E) -> Error {
    move |cause| Error::other(format!("cannot {task}: {cause}"))
}
