//! How `tiles` finds the runner's moves.
//!
//! Its search keeps no trace of who came from where. So it tells a [`journal`](super::journal) of each
//! round, [`notes`] writes down the runner's front before it, and [`retrace`] then goes back from
//! the exit, filling in the few moves from one note to the next. It does that in [`steps`], on the [`ground`].
//!
//! If the hazard could cut a shortest path to the exit, it would also be at the
//! exit in time. So every shortest path is safe, and the way back ignores it.

pub mod notes;
pub mod retrace;
pub mod steps;
pub mod ground;
