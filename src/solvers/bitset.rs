//! Frontiers as bit sets, advanced a word at a time.
//!
//! A word is a block of 8x8 cells with a byte for each column, so a few shifts move all of a
//! block's front one minute on, and what spills over its edges goes to the four blocks around.
//! Fronts run diagonally: in a word that was a piece of a row, they would have a single bit.
//!
//! ```text
//!     front word     shifted four ways     & open
//!      . . x .           . x . x           . . . x
//!      . x . .    ->     x . x .     ->    . . x .
//!      x . . .           . x . .           . x . .
//! ```
//!
//! Only the words that hold some front are listed and touched. Sweeping the whole plane each
//! minute would take billions of steps on a snake. It gains on a queue where a word holds several
//! cells of front. In a corridor a word moves one bit, and it gains nothing.

use crate::{Escape, Grid, Layer, Position, Solver};
use std::mem::take;

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;
/// A front of so few words seldom spills over, so it pays to ask whether it does.
const THIN: usize = 8;

/// The blocks that one side took cells in during the last minute, each with those cells.
type Front = Vec<(usize, u64)>;
/// A word for each block, as `Grid::block_words` gives them.
type Plane<'a> = &'a mut [u64];

pub(crate) struct Bitset;

impl Solver for Bitset {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let layers = [Layer::Floor, Layer::Hazards, Layer::Exits];
        let [mut floor, mut hazards, exits] = layers.map(|layer| grid.block_words(layer));
        search(grid, &mut floor, &mut hazards, &exits)
    }
}

/// `next` comes with the hazards in it. Emptied, it is where a wide front is gathered.
pub(crate) fn search(grid: &Grid, open: Plane, next: Plane, exits: &[u64]) -> Option<Escape> {
    let (across, Position { row, col }) = ((grid.cols() + 7) / 8 + 2, grid.runner());
    let start = (row / 8 + 1) * across + col / 8 + 1;
    let mut runner = vec![(start, 1 << (col % 8 * 8 + row % 8))];
    let burning = next.iter_mut().enumerate().filter(|(_, bits)| **bits != 0);
    let mut hazard: Front = burning.map(|(block, bits)| (block, take(bits))).collect();
    for &(block, bits) in hazard.iter().chain(&runner) {
        open[block] &= !bits;
    }

    let (mut active, mut minutes) = (Vec::new(), 1);
    while !runner.is_empty() {
        if let Some(&(block, bits)) = runner.iter().find(|it| exits[it.0] & it.1 != 0) {
            let bit = (exits[block] & bits).trailing_zeros() as usize;
            let row = (block / across - 1) * 8 + bit % 8;
            let col = (block % across - 1) * 8 + bit / 8;
            return Some(Escape::new(minutes, Position { row, col }));
        }
        // The hazard moves first, so it wins ties.
        advance(&mut hazard, open, next, &mut active, across);
        advance(&mut runner, open, next, &mut active, across);
        minutes += 1;
    }
    None
}

/// Calls `reach` with all that is one step from these cells, a block at a time.
#[inline(always)]
fn spread((block, bits): (usize, u64), across: usize, mut reach: impl FnMut(usize, u64)) {
    let (top, bottom) = (bits & TOP_ROW, bits & BOTTOM_ROW);
    let inside = (bits << 8) | (bits >> 8) | ((bits ^ bottom) << 1) | ((bits ^ top) >> 1);
    reach(block - across, top << 7);
    reach(block - 1, bits << 56);
    reach(block, inside);
    reach(block + 1, bits >> 56);
    reach(block + across, bottom >> 7);
}

/// A thin front takes cells as it finds them. A block may get listed twice, which costs only time.
#[inline(always)]
fn advance(front: &mut Front, open: Plane, next: Plane, active: &mut Vec<usize>, across: usize) {
    if front.len() > THIN {
        return gather(front, open, next, active, across);
    }
    for index in (0..front.len()).rev() {
        spread(front.swap_remove(index), across, |block, bits| {
            if bits != 0 && bits & open[block] != 0 {
                front.push((block, bits & open[block]));
                open[block] &= !bits;
            }
        });
    }
}

/// For a wide front a branch would be a coin toss. So each block is always written to the list of
/// those that are `active`, and stays there only if these are its first new cells.
#[inline(never)]
fn gather(front: &mut Front, open: Plane, next: Plane, active: &mut Vec<usize>, across: usize) {
    active.resize(active.len().max(5 * front.len()), 0);
    let (active, next, mut count) = (&mut active[..], &mut next[..open.len()], 0);
    for cells in front.drain(..) {
        spread(cells, across, |block, bits| {
            let (before, reached) = (next[block], bits & open[block]);
            (next[block], active[count]) = (before | reached, block);
            count += usize::from((reached != 0) & (before == 0));
        });
    }
    front.extend(active[..count].iter().map(|&block| {
        open[block] &= !next[block];
        (block, take(&mut next[block]))
    }));
}
