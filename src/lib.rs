//! Escape the grid before the fire does: interchangeable breadth-first solvers
//! for Baekjoon 4179, Baekjoon 3055 and their twins on other judges.
//!
//! ```
//! use outrun::{Direction, Grid};
//!
//! let grid: Grid = "3 5\n F#..#\n ..J.#\n #####".parse()?;
//! let escape = outrun::solve(&grid).expect("the top is open");
//! assert_eq!(escape.minutes, 2);
//! assert_eq!(outrun::route(&grid, escape), Some(vec![Direction::Up]));
//! # Ok::<(), outrun::ReadError>(())
//! ```
//!
//! A runner and a *hazard* (fire, water or monsters) each move one cell at a time through a [`Grid`]. The
//! runner may enter a cell only if it gets there first. A [`Solver`] finds its quickest [`Escape`], and
//! [`solve`] calls the fastest of ours.
//!
//! | To | Use |
//! |---|---|
//! | Read a judge's input | [`Reader`], with that judge's [`Format`] or with none |
//! | Build a grid without text | [`Sketch`] |
//! | Make a large grid that is hard to solve | [`Workload`] |
//! | Learn how each solver works | The essays in [`mod@solvers`] |
//! | Test a solver of your own | [`check()`] |
//! | Time it beside ours | `bench::run`, which needs the `bench` feature |

#![warn(missing_docs)]
#![deny(unsafe_code)]

#[cfg(feature = "bench")]
pub mod bench;
mod check;
mod environment;
#[cfg(feature = "bench")]
#[allow(missing_docs)] // It is public only under `internal`.
mod files;
#[allow(missing_docs)] // It is public only under `internal`.
mod limits;
pub mod oracle;
mod printable;
#[cfg(feature = "bench")]
#[allow(missing_docs)] // It is public only under `internal`.
mod shell;
mod workloads;

// Exports are made of files from these, so clippy holds them to the oldest Rust that an export must build on.
#[clippy::msrv = "1.63"]
mod format;
#[clippy::msrv = "1.63"]
mod grid;
#[clippy::msrv = "1.63"]
mod route;
#[clippy::msrv = "1.63"]
pub mod solvers;
#[allow(unsafe_code)]
#[clippy::msrv = "1.63"]
pub mod vector;

pub use check::{check, Counterexample};
pub use format::judges::Format;
pub use format::read::{ReadError, ReadErrorKind, Reader};
pub use grid::direction::Direction;
pub use grid::layers::Layer;
pub use grid::layout;
pub use grid::sketch::{Cell, Sketch, SketchError};
pub use grid::{Grid, Position};
pub use solvers::checked_route::route;
pub use solvers::registry::{solve, solver, solvers};
pub use solvers::solver::{Escape, Solver};
pub use workloads::{SizeError, Workload};

/// What the project's own program, benchmarks and fuzzers share with the library. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::format::answers::moves;
    pub mod hunt {
        pub use crate::check::hunt::*;
        pub use crate::check::report::FailureReport;
    }
    pub mod registry {
        pub use crate::solvers::registry::{registry, Entry, Export, DEFAULT, VARIANTS};
    }
    #[cfg(feature = "bench")]
    pub mod bench {
        pub use crate::bench::analysis::{load::Load, ranking};
        pub use crate::bench::output::checkout::Checkout;
        pub use crate::bench::output::heat_map::{heat_map, Rows};
        pub use crate::bench::output::{
            bar_chart::bar_chart, summary::summary, summary::who_won, svg, tables,
        };
        pub use crate::bench::plan::test_files::TestFile;
        pub use crate::bench::suites::contests::{run_contests, Contest};
        pub use crate::bench::suites::{timed::run_beside, why::counts_table};
    }
    #[cfg(feature = "bench")]
    pub mod text {
        pub use crate::bench::text::*;
        pub use crate::printable::{ending, printable};
        pub use crate::shell::quote;
    }
    pub mod limits {
        pub use crate::limits::*;
    }
    #[cfg(feature = "bench")]
    pub mod files {
        pub use crate::files::*;
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
