//! How `adaptive` finds the runner's moves: as [`tiles`](crate::solvers::tiles::route) does, with more kinds of leg.
//!
//! [`notes`] writes down the runner's front before each walk and sprint too, and [`retrace`] goes
//! back through those. The [`steps`] of a walk are found in a word, as a round's are in a window.

pub mod notes;
pub mod retrace;
pub mod steps;
