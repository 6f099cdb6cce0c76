//! From samples to figures, ranks and verdicts. Nothing here runs a solver.

pub mod changes;
pub mod ranking;
pub mod samples;
pub mod statistics;
