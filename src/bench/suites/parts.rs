//! Solvers with one ingredient swapped, to measure what that ingredient does.

use crate::bench::judging::results::{Input, Suite};
use crate::bench::plan::inputs::{Prepared, Source};
use crate::bench::plan::program::{grids, Program};
use crate::bench::plan::Plan;
use crate::bench::suites::run_suite;
use crate::bench::writing::timings::time;
use crate::exportable::solvers::tiles::{board::Task, Search, Tiles};
use crate::exportable::vector::{Job, Narrow, Plain, Vector};
use crate::oracle::Timeline;
use crate::solvers::bitset::{Bitset, Plane, Words};
use crate::solvers::parallel::Parallel;
use crate::{Escape, Format, Grid, Solver};
use bitvec::field::BitField;
use bitvec::prelude::{BitVec, Lsb0};
use std::fs::File;
use std::io::Result;
use std::marker::PhantomData;

impl Plane for Vec<u8> {
    type Words = [u8];

    fn from_bytes(bytes: Vec<u8>) -> Self {
        bytes
    }

    fn words(&mut self) -> &mut [u8] {
        self
    }
}

/// A `BitVec` used through its own bit ranges, and not its raw slice.
struct BitRanges(BitVec<usize, Lsb0>);

impl Plane for BitRanges {
    type Words = Self;

    fn from_bytes(bytes: Vec<u8>) -> Self {
        let mut plane = BitRanges(BitVec::repeat(false, bytes.len() * 8));
        (0..bytes.len() / 8).for_each(|block| plane.set_word(block, bytes.word(block)));
        plane
    }

    fn words(&mut self) -> &mut Self {
        self
    }
}

impl Words for BitRanges {
    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        self.0[block * 64..block * 64 + 64].load_le()
    }

    #[inline(always)]
    fn set_word(&mut self, block: usize, bits: u64) {
        self.0[block * 64..block * 64 + 64].store_le(bits);
    }
}

/// `tiles` on one kind of vector, whatever the CPU has. The reader still uses the best.
struct TilesOn<V>(PhantomData<V>);

impl<V: Vector> Solver for TilesOn<V> {
    fn name(&self) -> &str {
        "tiles"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        Search(Task::of(grid), ()).run::<V>()
    }
}

/// Times what threads, vectors, bitvec and smallvec each gain or cost.
pub fn parts() {
    let programs = [
        Program::new("one thread", &const { <Parallel>::with_cutoff(usize::MAX) }),
        Program::new("every level split", &const { <Parallel>::with_cutoff(0) }),
        Program::new("with the cut-off", &Parallel::TUNED),
        Program::new("plain words", &Bitset::<Vec<u8>>(PhantomData)),
        Program::new("BitVec, raw slice", &Bitset::BITVEC),
        Program::new("BitVec, bit ranges", &Bitset::<BitRanges>(PhantomData)),
        Program::new("plain Vec", &const { Parallel::<Vec<u32>>::with_cutoff(Parallel::TUNED.cutoff) }),
        Program::new("SmallVec", &Parallel::TUNED),
        Program::new("widest vectors", &Tiles),
        Program::new("128-bit vectors", &TilesOn::<Narrow>(PhantomData)),
        Program::new("plain integers", &TilesOn::<Plain>(PhantomData)),
    ];
    let scatter = |label: &str, side: usize, programs| {
        Source::workload(format!("{label}scatter10 {side}x{side}"), "scatter10", (side, side), programs)
    };
    let mut inputs = Vec::from([125, 250, 500, 1000, 2000, 4000].map(|side| scatter("", side, 0..3)));
    inputs.extend([
        scatter("bitset on ", 1000, 3..6),
        scatter("parallel on ", 1000, 6..8),
        scatter("tiles on ", 1000, 8..11),
    ]);
    run_suite(Suite::Parts, &programs, |options| {
        Plan { options, programs: &programs, inputs, are_standard: true }.run(|run| time(run, add_mean_front))
    });
}

/// The cells that fall in an average minute of the search.
fn add_mean_front(input: &mut Input, prepared: &Prepared) -> Result<()> {
    input.mean_front = grids(File::open(&prepared.file)?, Format::BOJ4179).next().map(|grid| {
        let timeline = Timeline::of(&grid);
        timeline.cells_visited() as u64 / u64::from(timeline.finish().1.max(1))
    });
    Ok(())
}
