//! What walkers add to the [`journal`](crate::solvers::tiles::journal) of the tiles.

use crate::solvers::adaptive::walker::{Walk, Walker};
use crate::solvers::tiles::journal::Journal;
use crate::solvers::tiles::lattice::Lattice;

/// Each method gets the minute at which the round starts, and the front as it is then.
pub(crate) trait WalkJournal: Journal {
    fn walk(&mut self, _: &Lattice, _minute: u32, _: &[Walker]) {}
    fn sprint(&mut self, _minute: u32, _: &[Walker], _minutes: u32) {}
    /// A round of a [`few`](super::few), with the walk that the last of them makes.
    fn walk_in_step(&mut self, _: &Lattice, _minute: u32, _: &[Walker], _last: &Walk) {}

    #[inline(always)]
    fn repeated_walk(&mut self, lattice: &Lattice, minute: u32, walkers: &[Walker], last: &Walk) {
        self.walk_in_step(lattice, minute, walkers, last);
    }
}

impl WalkJournal for () {}
