//! From samples to figures, ranks and verdicts. Nothing here runs a solver.

pub mod changes;
pub mod load;
pub mod precision;
pub mod ranking;
pub mod samples;
pub mod statistics;
