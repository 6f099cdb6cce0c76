//! The solvers, each with an essay on how it works.

pub mod adaptive;
pub mod bitset;
#[clippy::msrv = "1.88"] // Never exported.
pub mod bitvec;
pub mod deque;
pub mod lockstep;
#[clippy::msrv = "1.88"] // Never exported.
pub mod parallel;
pub mod queue;
pub(crate) mod registry;
pub(crate) mod solver;
#[cfg(test)]
#[clippy::msrv = "1.88"]
pub(crate) mod tests;
pub mod tiles;
