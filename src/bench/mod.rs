//! Benchmarks your solvers beside the built-in ones.
//!
//! outrun's own scheduler does the timing. It lets the solvers take short turns, so that a slow spell of the
//! machine hits them all alike. Criterion analyses those samples and draws its plots, and its flags are accepted.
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
//! [`results`] reads the results files that a run writes.

#![allow(missing_docs)] // Some of it is public only under `internal`.

pub(crate) mod analysis;
mod baseline;
mod console;
mod measure;
pub(crate) mod output;
pub(crate) mod plan;
#[warn(missing_docs)]
pub mod results;
pub(crate) mod suites;
pub(crate) mod text;
mod worker;

use crate::Solver;

/// Checks and times `solvers` and the built-in ones, as the command line and
/// the `OUTRUN_*` variables ask. It prints the ranking, and writes it with a heat map
/// to `target/outrun/report.html`. A solver that has a built-in one's name takes its place.
///
/// The solvers run in fresh copies of the running executable, so call this once,
/// at the start of `main`. If one fails, the others are still ranked, and then
/// the process ends with status 1. A bad setting ends it at once.
pub fn run(solvers: &[&dyn Solver]) {
    suites::timed::run_beside(solvers, None);
}

/// Counts the instructions, mispredicted branches, cache misses and heap of `solvers` and the built-in
/// ones, in valgrind. Like [`run`], it is a whole bench file. It counts on five workloads of 1000x1000,
/// and on any other that the filter names.
pub fn why(solvers: &[&dyn Solver]) {
    suites::why::count_all(solvers);
}
