//! The processes that run the solvers.

pub mod process;
pub mod protocol;
pub mod runner;
pub mod serve;
