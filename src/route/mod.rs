//! The runner's moves.
//!
//! The search of `tiles` keeps no trace of who came from where. So `notes` has it
//! note the runner's front at the start of each round, and `retrace` then goes back
//! from the exit, filling in the few moves from one note to the next.
//!
//! If the hazard could cut a shortest path to the exit, it would also be at the
//! exit in time. So every shortest path is safe, and the way back ignores it.

pub(crate) mod checked;
pub(crate) mod notes;
pub(crate) mod plain;
pub(crate) mod retrace;
pub(crate) mod traced;
pub(crate) mod walks;
