//! Frontiers as bit sets, advanced a word at a time.
//!
//! A word is a block of 8x8 cells, so a few shifts move all of a block's front
//! one minute on, and what spills over its edges goes to the four blocks around.
//! Fronts run diagonally: in a word that was a piece of a row, they would have
//! a single bit.
//!
//! ```text
//!     front word     shifted four ways     & open
//!      . . x .           . x . x           . . . x
//!      . x . .    ->     x . x .     ->    . . x .
//!      x . . .           . x . .           . x . .
//! ```
//!
//! Only the words that hold some front are listed and touched. Sweeping the
//! whole plane each minute would take billions of steps on a snake. It gains
//! on a queue where a word holds several cells of front, and loses in
//! corridors, where five words are read to move one bit.

use crate::exportable::grid::layout::{load, Cells, Layout};
use crate::{Escape, Grid, Solver};
use bitvec::prelude::{BitVec, Lsb0};
use std::marker::PhantomData;

/// A front of so few words seldom spills over, so it pays to ask whether it does.
/// For a wider one that is a coin toss.
const THIN: usize = 8;

/// A set of cells. A parameter, so that `BitVec` can be measured.
pub(crate) trait Plane {
    type Words: Words + ?Sized;
    fn from_bytes(bytes: Vec<u8>) -> Self;
    fn words(&mut self) -> &mut Self::Words;
}

/// A plane, borrowed for the whole search.
pub(crate) trait Words {
    fn word(&self, block: usize) -> u64;
    fn set_word(&mut self, block: usize, bits: u64);
}

/// Through the raw slice: bitvec's own ranges cost more than the search.
impl Plane for BitVec<u8, Lsb0> {
    type Words = [u8];

    fn from_bytes(bytes: Vec<u8>) -> Self {
        BitVec::from_vec(bytes)
    }

    fn words(&mut self) -> &mut [u8] {
        self.as_raw_mut_slice()
    }
}

impl Words for [u8] {
    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        load(self, block * 8)
    }

    #[inline(always)]
    fn set_word(&mut self, block: usize, bits: u64) {
        self[block * 8..block * 8 + 8].copy_from_slice(&bits.to_le_bytes());
    }
}

pub(crate) struct Bitset<P>(pub PhantomData<fn() -> P>);

impl Bitset<BitVec<u8, Lsb0>> {
    pub const BITVEC: Self = Bitset(PhantomData);
}

impl<P: Plane> Solver for Bitset<P> {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let layout = grid.layout;
        let empty = || P::from_bytes(vec![0; grid.floor.len()]);
        let mut planes = [P::from_bytes(grid.floor.clone()), empty(), empty()];
        let [open, next, exits] = planes.each_mut().map(P::words);
        grid.exits.iter().for_each(|cells| exits.set_word(cells.block, cells.bits));
        let mut hazard = grid.hazards.clone();
        let mut runner = vec![Cells::at(layout.spot(grid.runner()))];
        for source in hazard.iter().chain(&runner) {
            open.set_word(source.block, open.word(source.block) & !source.bits);
        }

        let mut search = Search { layout, open, next, active: Vec::new() };
        let mut minutes = 1;
        while !runner.is_empty() {
            let out = runner.iter().find_map(|cells| cells.only(exits.word(cells.block)).spots().next());
            if let Some(spot) = out {
                return Some(Escape::new(minutes, layout.position(spot)));
            }
            search.advance(&mut hazard);
            search.advance(&mut runner);
            minutes += 1;
        }
        None
    }
}

struct Search<'a, W: ?Sized> {
    layout: Layout,
    open: &'a mut W,
    /// The front being built; empty between calls.
    next: &'a mut W,
    /// Room to list the words of `next` that are not zero.
    active: Vec<usize>,
}

impl<W: Words + ?Sized> Search<'_, W> {
    #[inline(always)]
    fn advance(&mut self, front: &mut Vec<Cells>) {
        if self.active.len() < 5 * front.len() {
            self.active.resize(5 * front.len(), 0);
        }
        let count =
            if front.len() <= THIN { self.spread::<true>(front) } else { self.spread::<false>(front) };
        front.clear();
        for &block in &self.active[..count] {
            let bits = self.next.word(block);
            self.next.set_word(block, 0);
            self.open.set_word(block, self.open.word(block) & !bits);
            front.push(Cells { block, bits });
        }
    }

    /// Fills `next`, and returns how many words are active.
    #[inline(always)]
    fn spread<const SKIPS: bool>(&mut self, front: &[Cells]) -> usize {
        let mut count = 0;
        let mut reach = |Cells { block, bits }| {
            let reached = bits & self.open.word(block);
            if !SKIPS || reached != 0 {
                let before = self.next.word(block);
                self.next.set_word(block, before | reached);
                self.active[count] = block;
                count += usize::from((reached != 0) & (before == 0));
            }
        };
        for &cells in front {
            // Written out, since a loop with a branch in it is not unrolled.
            let [above, left, inside, right, below] = self.layout.around(cells);
            reach(above);
            reach(left);
            reach(inside);
            reach(right);
            reach(below);
        }
        count
    }
}
