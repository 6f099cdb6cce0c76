//! The idea of [`bitset`](super::bitset), in the terms of the [bitvec](https://docs.rs/bitvec) crate.
//!
//! The open floor and the exits are each one `BitSlice`, in which 64 bits in a row are a block of 8x8
//! cells. `BitField` loads a block as a number, and a few shifts then move all of its front a step on.
//! The crate's operators on whole slices are no use here: sweeping the grid at each step would take
//! billions of operations in a long corridor.
//!
//! A `BitSlice` may start and end at any bit, so each load works out where it lies, and costs as much
//! as a few cells do in a queue. A wide front is therefore merged first, and loads each block once.
//! A thin one has only a cell or two in a block, and goes through a queue a bit at a time.
//!
//! So it gives away most of what the blocks gain. It beats [`queue`](super::queue) on rough ground
//! and among very many hazards, but loses on open floor, in corridors, and overall.

use crate::grid::layout::{Cells, Layout};
use crate::{Escape, Grid, Layer, Solver};
use bitvec::prelude::*;
use std::mem::take;

/// A level of at most this many cells is thin. Each leads to at most four, so 256 hold two levels.
const THIN: usize = 48;
/// With more than this it is seldom in a corridor, so the CPU cannot guess which neighbours are open.
const CORRIDOR: u8 = 4;

/// The cells that were taken in the last step: the hazard's and then the runner's. They move in that
/// order, so the hazard wins ties.
type Level = [Vec<Cells>; 2];

pub(crate) struct Bitvec;

impl Solver for Bitvec {
    fn name(&self) -> &str {
        "bitvec"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let [open, exits] = [Layer::Floor, Layer::Exits].map(|layer| grid.block_words(layer));
        let mut has_exit = bitvec![0; exits.len()];
        grid.exits.iter().for_each(|cells| has_exit.set(cells.block, true));
        let (layout, wanted) = (grid.layout, vec![0; open.len()]);
        let mut board = Board { layout, open, exits, wanted, listed: Vec::new() };
        let mut level = [grid.hazards.clone(), vec![Cells::at(layout.spot(grid.runner()))]];
        level.iter().flatten().for_each(|&cells| _ = close(&mut board.open, cells));

        let mut steps = 0;
        while !level[1].is_empty() {
            let exits = board.exits.view_bits::<Lsb0>();
            for cells in level[1].iter().filter(|cells| has_exit[cells.block]) {
                if let Some(spot) = cells.spots().find(|&spot| exits[spot]) {
                    return Some(Escape::new(steps + 1, layout.position(spot)));
                }
            }
            if level.iter().flatten().flat_map(|cells| cells.spots()).nth(THIN).is_none() {
                steps = board.run_thin(&mut level, steps);
            } else {
                level.iter_mut().for_each(|front| board.step_wide(front));
                steps += 1;
            }
        }
        None
    }
}

/// Closes those of the cells that are open, and returns them.
#[inline(always)]
fn close(open: &mut [u64], Cells { block, bits }: Cells) -> Cells {
    let field = &mut open.view_bits_mut::<Lsb0>()[64 * block..][..64];
    let before: u64 = field.load_le();
    field.store_le(before & !bits);
    Cells { block, bits: before & bits }
}

struct Board {
    layout: Layout,
    /// These two are viewed as bits where they are used. The compiler then knows that the slice starts
    /// with a word, which it cannot know of a `BitVec`.
    open: Vec<u64>,
    exits: Vec<u64>,
    /// Within a step: the cells of each block that a wide front is next to, and the blocks that have any.
    wanted: Vec<u64>,
    listed: Vec<usize>,
}

impl Board {
    #[inline(never)]
    fn step_wide(&mut self, front: &mut Vec<Cells>) {
        self.listed.resize(self.listed.len().max(5 * front.len()), 0);
        let (listed, wanted, mut count) = (&mut self.listed[..], &mut self.wanted[..], 0);
        for &cells in front.iter() {
            for Cells { block, bits } in self.layout.around(cells) {
                // Always written and sometimes kept: a branch would often be guessed wrong.
                listed[count] = block;
                count += usize::from((bits != 0) & (wanted[block] == 0));
                wanted[block] |= bits;
            }
        }
        front.resize(count, Cells::at(0));
        let (room, open, mut kept) = (&mut front[..], &mut self.open[..], 0);
        for &block in &listed[..count] {
            let taken = close(open, Cells { block, bits: take(&mut wanted[block]) });
            room[kept] = taken;
            kept += usize::from(taken.bits != 0);
        }
        front.truncate(kept);
    }

    /// Returns the count of steps once the level is wide, or the runner is out or has nowhere to go.
    #[inline(never)]
    fn run_thin(&mut self, level: &mut Level, mut steps: u32) -> u32 {
        let (open, exits) = (self.open.view_bits_mut::<Lsb0>(), self.exits.view_bits::<Lsb0>());
        let band = 64 * self.layout.blocks_across();
        // A ring of cells, each with its side: 1 for the runner.
        let (mut ring, mut head, mut tail) = ([(0u32, 0u32); 256], 0u8, 0u8);
        for (front, side) in level.iter_mut().zip(0..) {
            for spot in front.drain(..).flat_map(Cells::spots) {
                (ring[usize::from(tail)], tail) = ((spot as u32, side), tail + 1);
            }
        }
        let is_thin = |count: u8| (1..=THIN).contains(&usize::from(count));
        'levels: while is_thin(tail.wrapping_sub(head)) && ring[usize::from(tail.wrapping_sub(1))].1 == 1 {
            let (level_end, is_maze) = (tail, tail.wrapping_sub(head) > CORRIDOR);
            while head != level_end {
                let (spot, side) = ring[usize::from(head)];
                let spot = spot as usize;
                if side == 1 && exits[spot] {
                    tail = level_end;
                    break 'levels;
                }
                let up = if spot.is_multiple_of(8) { spot + 7 - band } else { spot - 1 };
                let down = if spot % 8 == 7 { spot - 7 + band } else { spot + 1 };
                for near in [spot - 8, spot + 8, up, down] {
                    // In a maze it is always written and sometimes kept.
                    if is_maze || open[near] {
                        ring[usize::from(tail)] = (near as u32, side);
                        tail = tail.wrapping_add(u8::from(open.replace(near, false)));
                    }
                }
                head = head.wrapping_add(1);
            }
            steps += 1;
        }
        for (spot, side) in (0..tail.wrapping_sub(head)).map(|it| ring[usize::from(head.wrapping_add(it))]) {
            level[side as usize].push(Cells::at(spot as usize));
        }
        steps
    }
}
