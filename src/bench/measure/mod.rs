//! Has the programs checked and timed in worker processes, and looks into any that fail.

mod baseline;
mod checking;
mod fault;
mod inquiry;
mod post_mortem;
mod profiling;
mod referee;
mod run;
mod scratch;
mod stopwatch;
mod timekeeper;
pub mod worker;

pub use self::baseline::Baseline;
pub use self::run::Run;
pub use self::scratch::Scratch;
pub use self::timekeeper::{take_samples, Timed};
pub use self::worker::{Echo, Patience, Request, Worker};
