//! All that can go into a submission. Every file below this folder keeps to
//! std, ASCII and Rust 1.63, builds in editions 2015 to 2024, and has its tests
//! elsewhere. An export holds the files that its solver and its format need.

pub(crate) mod direction;
pub(crate) mod format;
pub(crate) mod grid;
#[allow(dead_code)] // Only exports call it.
pub(crate) mod plain_route;
pub(crate) mod route;
pub(crate) mod solver;
pub(crate) mod solvers;
#[allow(dead_code)] // Only exports call it.
pub(crate) mod submission;
#[allow(unsafe_code)]
pub(crate) mod vector;
