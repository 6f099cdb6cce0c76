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
//! [`Reader`] takes any judge's [`Format`], [`solvers`] lists the back ends, and
//! [`Workload`] makes hard grids. To add a back end of your own, implement
//! [`Solver`] and hold it to the [`oracle`].

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]
// Some of the crate-private items serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod format;
#[clippy::msrv = "1.63"]
mod grid;
pub mod oracle;
#[clippy::msrv = "1.63"]
mod route;
mod solvers;
#[allow(dead_code)] // Only exports call it; compiling it here keeps it checked.
#[clippy::msrv = "1.63"]
mod submission;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tools;
mod workloads;

pub use format::judges::Format;
pub use format::read::{ReadError, ReadErrorKind, Reader};
pub use grid::{Grid, Position};
pub use route::{route, Direction};
pub use solvers::solver::{Escape, Solver};
pub use solvers::{solve, solver, solvers};
pub use workloads::{SizeError, Workload};
