//! Frontiers as bit sets, advanced a word at a time.
//!
//! A word is a block of 8x8 cells with a byte for each column, so a few shifts move all of a
//! block's front one minute on, and what spills over its edges goes to the four blocks around.
//! Fronts run diagonally: in a word that was a piece of a row, they would have a single bit.
//!
//! ```text
//!             col 0  1  2 ..  7       Right is `<< 8` and left `>> 8`. What falls off the
//!     row 0   bit 0  8 16 .. 56       word is in the block beside: `>> 56`, or `<< 56`.
//!     row 1       1  9 17 .. 57
//!      ..                             Down is `<< 1` and up `>> 1`, but for the bottom and
//!     row 7       7 15 23 .. 63       top rows, which go below or above: `>> 7`, or `<< 7`.
//! ```
//!
//! Only the words that hold some front are listed and touched. Sweeping the whole plane each
//! minute would take billions of steps on a snake. It gains on a queue where a word holds several
//! cells of front. In a corridor a word moves one bit, and it gains nothing.

use crate::{Direction, Escape, Grid, Layer, Position, Solver};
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
        search(grid, |_, _| {})
    }

    /// A neighbour of a cell is reached a minute before it or a minute after. Halved, one of those
    /// is even and the other odd, so two planes are enough to tell the way back from the way on.
    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let across = (grid.cols() + 7) / 8 + 2;
        let mut reached = [0, 1].map(|_| vec![0; ((grid.rows() + 7) / 8 + 2) * across]);
        let escape = search(grid, |minute, front| {
            let plane = &mut reached[minute / 2 % 2];
            front.iter().for_each(|&(block, bits)| plane[block] |= bits);
        })?;
        let mut at = (escape.exit.row + 8, escape.exit.col + 8);
        let mut moves = vec![Direction::Up; escape.minutes as usize - 1];
        for (minute, step) in moves.iter_mut().enumerate().rev() {
            let ((row, col), plane) = (at, &reached[minute / 2 % 2]);
            let before = [(row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col)];
            let was_there = |(block, bit): (usize, u64)| plane[block] & bit != 0;
            let way = (0..4).find(|&way| was_there(locate(before[way], across)))?;
            (*step, at) = (Direction::ALL[way], before[way]);
        }
        Some((escape, moves))
    }
}

/// The block and the bit of a row and a column, which count the frame's eight too.
fn locate((row, col): (usize, usize), across: usize) -> (usize, u64) {
    (row / 8 * across + col / 8, 1 << (col % 8 * 8 + row % 8))
}

/// `watch` sees the runner's front at each minute, from 0.
fn search(grid: &Grid, mut watch: impl FnMut(usize, &Front)) -> Option<Escape> {
    // Once the hazards are out of it, `next` is where a wide front is gathered.
    let layers = [Layer::Floor, Layer::Hazards, Layer::Exits];
    let [open, next, exits] = &mut layers.map(|layer| grid.block_words(layer));
    let (across, Position { row, col }) = ((grid.cols() + 7) / 8 + 2, grid.runner());
    let mut runner = vec![locate((row + 8, col + 8), across)];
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
        watch(minutes as usize - 1, &runner);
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
