//! The processes that run the solvers.

mod earlier;
pub mod process;
pub mod protocol;
pub mod runner;
pub mod serve;
