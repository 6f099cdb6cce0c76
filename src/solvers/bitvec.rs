//! Frontiers as bit sets, in the terms of the [bitvec](https://docs.rs/bitvec) crate.
//!
//! The open floor and the exits are each one `BitVec`, in which 64 bits in a row are a block of 8x8
//! cells. `BitField` loads a block as a number, and then a few shifts move all of its front a minute
//! on. [`bitset`](super::bitset) has the picture, and is this search on plain words. The operators
//! on whole slices only set it up: sweeping the grid each minute is billions of steps on a snake.
//!
//! A `BitSlice` may start and end at any bit, so every load works out where it lies, and costs as
//! much as several cells do in a queue. So a wide front is merged first, and loads each block once.
//! A thin one, with a cell or two to a block, goes a bit at a time.

use crate::grid::layout::{Cells, Layout};
use crate::{Escape, Grid, Layer, Solver};
use bitvec::prelude::*;

/// A front of so few blocks has too few cells in each to repay a load.
const THIN: usize = 16;

pub(crate) struct Bitvec;

impl Solver for Bitvec {
    fn name(&self) -> &str {
        "bitvec"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let [floor, exits] = [Layer::Floor, Layer::Exits].map(|layer| cells_of(grid, layer));
        let (layout, blocks) = (grid.layout, floor.len() / 64);
        let mut has_exit = bitvec![0; blocks];
        exits.iter_ones().for_each(|spot| has_exit.set(spot / 64, true));
        let mut board = Board { layout, open: floor, wanted: vec![0; blocks], active: Vec::new() };
        // A front is the blocks that one side took cells in during the last minute, each with those cells.
        let (mut hazard, mut runner) = (grid.hazards.clone(), vec![Cells::at(layout.spot(grid.runner()))]);
        hazard.iter().chain(&runner).for_each(|&cells| _ = take(&mut board.open, cells));

        let mut minutes = 1;
        while !runner.is_empty() {
            for cells in runner.iter().filter(|cells| has_exit[cells.block]) {
                if let Some(spot) = cells.spots().find(|&spot| exits[spot]) {
                    return Some(Escape::new(minutes, layout.position(spot)));
                }
            }
            // The hazard moves first, so it wins ties.
            board.advance(&mut hazard);
            board.advance(&mut runner);
            minutes += 1;
        }
        None
    }
}

fn cells_of(grid: &Grid, layer: Layer) -> BitVec {
    let blocks = grid.block_words(layer);
    let mut cells = bitvec![0; 64 * blocks.len()];
    for (block, bits) in blocks.into_iter().enumerate().filter(|it| it.1 != 0) {
        cells[64 * block..][..64].store_le(bits);
    }
    cells
}

/// Closes those of the cells that are open, and returns them.
#[inline(always)]
fn take(open: &mut BitSlice, Cells { block, bits }: Cells) -> Cells {
    let field = &mut open[64 * block..][..64];
    let before: u64 = field.load_le();
    if before & bits != 0 {
        field.store_le(before & !bits);
    }
    Cells { block, bits: before & bits }
}

struct Board {
    layout: Layout,
    open: BitVec,
    /// Within a minute: the cells of each block that a wide front is next to, and the blocks that have any.
    wanted: Vec<u64>,
    active: Vec<usize>,
}

impl Board {
    #[inline(always)]
    fn advance(&mut self, front: &mut Vec<Cells>) {
        if front.len() > THIN {
            return self.advance_blocks(front);
        }
        let (band, open) = (64 * self.layout.blocks_across(), &mut self.open[..]);
        for index in (0..front.len()).rev() {
            for cell in front.swap_remove(index).spots() {
                let up = if cell % 8 == 0 { cell + 7 - band } else { cell - 1 };
                let down = if cell % 8 == 7 { cell - 7 + band } else { cell + 1 };
                for near in [up, cell - 8, cell + 8, down] {
                    if open[near] {
                        open.set(near, false);
                        front.push(Cells::at(near));
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn advance_blocks(&mut self, front: &mut Vec<Cells>) {
        self.active.resize(self.active.len().max(5 * front.len()), 0);
        let mut count = 0;
        for cells in front.drain(..) {
            for Cells { block, bits } in self.layout.around(cells) {
                // Always written and sometimes kept: a branch would often be mispredicted.
                self.active[count] = block;
                count += usize::from((bits != 0) & (self.wanted[block] == 0));
                self.wanted[block] |= bits;
            }
        }
        for &block in &self.active[..count] {
            let taken = take(&mut self.open, Cells { block, bits: std::mem::take(&mut self.wanted[block]) });
            front.extend((taken.bits != 0).then_some(taken));
        }
    }
}
