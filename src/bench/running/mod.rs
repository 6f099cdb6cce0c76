//! Has the programs checked and timed in worker processes, and looks into any that fail.

pub mod baseline;
mod checking;
mod fault;
mod inquiry;
mod post_mortem;
mod profiling;
mod referee;
pub mod run;
pub mod scratch;
mod stopwatch;
pub mod timekeeper;
pub mod worker;
