//! The runner's moves, for a solver that keeps none of its own.

pub(crate) mod plain;
