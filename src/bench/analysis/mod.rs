//! From samples to figures, ranks and verdicts. Nothing here runs a solver.

pub mod changes;
mod earlier_results;
pub mod machine;
pub mod ranking;
pub mod results;
mod samples;
pub mod statistics;

pub use self::changes::{Comparison, Criteria, Logs, Verdict};
pub use self::samples::{Batch, Samples, Turn};
pub use self::statistics::{deviation, trimmed_mean};
