//! The search of [`bitset`](super::bitset), on planes that are `BitVec`s.

use crate::solvers::bitset::Bitset;
use crate::{Escape, Grid, Solver};

pub(crate) struct OnBitvec;

impl Solver for OnBitvec {
    fn name(&self) -> &str {
        Bitset.name()
    }

    /// Through the raw slices, since bitvec's own bit ranges cost several times the search.
    #[cfg(target_pointer_width = "64")]
    fn solve(&self, grid: &Grid) -> Option<Escape> {
        use crate::solvers::bitset::search;
        use crate::Layer::{Exits, Floor, Hazards};
        let plane = |layer| bitvec::vec::BitVec::<u64>::from_vec(grid.block_words(layer));
        let [mut floor, mut hazards, exits] = [Floor, Hazards, Exits].map(plane);
        search(grid, floor.as_raw_mut_slice(), hazards.as_raw_mut_slice(), exits.as_raw_slice())
    }

    /// Here bitvec has no 64-bit words.
    #[cfg(not(target_pointer_width = "64"))]
    fn solve(&self, grid: &Grid) -> Option<Escape> {
        Bitset.solve(grid)
    }
}
