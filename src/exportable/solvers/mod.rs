//! The solvers that need no crate. The modules are public for their essays.

pub mod adaptive;
pub mod bitset;
pub mod deque;
pub mod lockstep;
pub mod queue;
pub mod tiles;
