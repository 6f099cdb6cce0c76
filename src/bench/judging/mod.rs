//! From samples to figures, ranks and verdicts. Nothing here runs a solver.

pub mod changes;
pub mod machine;
pub mod ranking;
pub mod results;
pub mod samples;
pub mod statistics;
