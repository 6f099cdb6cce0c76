//! Back ends with one ingredient swapped, to measure what that ingredient does.

use crate::grid::layout::load;
use crate::oracle::timeline::Timeline;
use crate::solvers::bitset::{Bitset, Plane};
use crate::solvers::parallel::Parallel;
use crate::{Grid, Solver};
use bitvec::field::BitField;
use bitvec::prelude::{BitVec, Lsb0};
use std::marker::PhantomData;

pub type Variant = (&'static str, Box<dyn Solver + Sync>);

impl Plane for Vec<u8> {
    fn from_bytes(bytes: Vec<u8>) -> Self {
        bytes
    }

    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        load(self, block * 8)
    }

    #[inline(always)]
    fn set_word(&mut self, block: usize, bits: u64) {
        self[block * 8..block * 8 + 8].copy_from_slice(&bits.to_le_bytes());
    }
}

/// A `BitVec` used through its own bit ranges, and not its raw slice.
struct BitRanges(BitVec<usize, Lsb0>);

impl Plane for BitRanges {
    fn from_bytes(bytes: Vec<u8>) -> Self {
        let mut plane = BitRanges(BitVec::repeat(false, bytes.len() * 8));
        (0..bytes.len() / 8).for_each(|block| plane.set_word(block, bytes.word(block)));
        plane
    }

    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        self.0[block * 64..block * 64 + 64].load_le()
    }

    #[inline(always)]
    fn set_word(&mut self, block: usize, bits: u64) {
        self.0[block * 64..block * 64 + 64].store_le(bits);
    }
}

pub fn planes() -> Vec<Variant> {
    vec![
        ("plain words", Box::new(Bitset::<Vec<u8>>(PhantomData))),
        ("BitVec, raw slice", Box::new(Bitset::BITVEC)),
        ("BitVec, bit ranges", Box::new(Bitset::<BitRanges>(PhantomData))),
    ]
}

pub fn buffers() -> Vec<Variant> {
    let plain = Parallel::<Vec<u32>>::with_cutoff(Parallel::TUNED.cutoff());
    vec![("plain Vec", Box::new(plain)), ("SmallVec", Box::new(Parallel::TUNED))]
}

pub fn cutoffs() -> Vec<Variant> {
    let with_cutoff = |cutoff| -> Box<Parallel> { Box::new(Parallel::with_cutoff(cutoff)) };
    // With a pool of one, `parallel` makes this same choice of no cut-off.
    vec![
        ("one thread", with_cutoff(usize::MAX)),
        ("every level split", with_cutoff(0)),
        ("with the cut-off", Box::new(Parallel::TUNED)),
    ]
}

/// The cells that fall in an average minute of the search.
pub fn mean_front(grid: &Grid) -> u64 {
    let timeline = Timeline::of(grid);
    timeline.cells_visited() as u64 / u64::from(timeline.finish().1.max(1))
}
