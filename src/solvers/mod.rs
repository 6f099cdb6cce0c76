//! The solvers, each with an essay on how it works.
//!
//! # The order to read them in
//!
//! 1. [`deque`], [`queue`] and [`lockstep`]: a cell at a time.
//! 2. [`layout`](crate::layout): how a grid lies in bits. Then [`bitset`] and [`bitvec`]: a word at a time.
//! 3. [`parallel`]: `lockstep` on several cores. Nothing later needs it.
//! 4. `examples/plain_tiles.rs`: the idea of `tiles`, with no trick that is only for speed.
//! 5. [`vector`](crate::vector): its essay is enough. Then [`tiles`] and [`adaptive`], which each list their parts.
//!
//! An export has its modules in the same order.

pub(crate) mod solver;
#[clippy::msrv = "1.88"] // Never exported.
pub(crate) mod registry;
pub(crate) mod checked_route;

pub mod deque;
pub mod queue;
pub mod lockstep;
pub mod bitset;
#[clippy::msrv = "1.88"] // Never exported.
pub mod bitvec;
#[clippy::msrv = "1.88"] // Never exported.
pub mod parallel;
pub mod tiles;
pub mod adaptive;

#[cfg(test)]
#[clippy::msrv = "1.88"]
pub(crate) mod tests;
