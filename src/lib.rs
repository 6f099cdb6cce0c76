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
//! [`Reader`] takes any judge's [`Format`], a [`Sketch`] builds a grid without
//! text, and a [`Workload`] makes hard ones. The [`mod@solvers`] module explains how
//! each solver works. To add your own, implement [`Solver`], test it with
//! [`check()`], and time it with `bench::run`, behind the `bench` feature.

#![warn(missing_docs)]
#![deny(unsafe_code)]

#[cfg(feature = "bench")]
pub mod bench;
mod check;
#[cfg(feature = "bench")]
#[allow(missing_docs)] // It is public only under `internal`.
mod files;
#[cfg(feature = "bench")]
#[allow(missing_docs)] // It is public only under `internal`.
mod limits;
pub mod oracle;
mod workloads;

// Exports are made of files from these, so clippy holds them to the oldest Rust that an export must build on.
#[clippy::msrv = "1.63"]
mod format;
#[clippy::msrv = "1.63"]
mod grid;
#[clippy::msrv = "1.63"]
pub mod route;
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
pub use route::checked::route;
pub use solvers::registry::{solve, solver, solvers};
pub use solvers::solver::{Escape, Solver};
pub use workloads::{SizeError, Workload};

/// What the project's own program, benchmarks and fuzzers share with the library. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "bench")]
    pub use crate::bench::suites::contests::{run_contests, Contest};
    pub use crate::format::answers::moves;
    pub mod registry {
        pub use crate::solvers::registry::{registry, Entry, Export, DEFAULT, VARIANTS};
    }
    #[cfg(feature = "cli")]
    pub mod hunt {
        pub use crate::check::hunt::{
            cells, inputs, large, minimise, minimise_runaway, pitfalls, search, shrink, Input, Stage,
            Symptom, Try,
        };
    }
    #[cfg(feature = "bench")]
    pub mod limits {
        pub use crate::limits::{end_of, sample, watch, Breach, Limits};
    }
    #[cfg(feature = "bench")]
    pub mod files {
        pub use crate::files::{
            check_replaceable, exit_cleanly, fill_buffered, is_written_through, replace, Staged,
        };
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
