//! Fronts as bit sets, moved a word at a time.
//!
//! A side's *front* is the cells that it took in the last step, and a *level* is both sides' fronts.
//! A word is a *block* of 8x8 cells, so a few shifts move all of a block's front one step on. Fronts
//! run diagonally: in a word that was a piece of a row, they would have a single bit.
//!
//! ```text
//!             col 0  1  2 ..  7       Right is `<< 8` and left `>> 8`. What falls off the
//!     row 0   bit 0  8 16 .. 56       word *spills* into the block beside: `>> 56`, or `<< 56`.
//!     row 1       1  9 17 .. 57
//!      ..                             Down is `<< 1` and up `>> 1`, but for the bottom and
//!     row 7       7 15 23 .. 63       top rows, which spill below or above: `>> 7`, or `<< 7`.
//! ```
//!
//! A front is a list of its blocks, as sweeping the whole grid at each step would take billions of
//! operations in a long corridor. It beats a queue where a block holds several cells of a front. In
//! a corridor a block holds one, and it gains nothing.

use crate::{Direction, Escape, Grid, Layer, Position, Solver};
use std::mem::{swap, take};

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;
const EDGE: u64 = TOP_ROW | BOTTOM_ROW | 0xff | 0xff << 56;
/// A level of at most this many blocks is *thin*. Each leads to at most five, so 256 hold two levels.
const THIN: usize = 12;
/// With more than this it is seldom in a corridor, so the CPU cannot guess which neighbours are open.
const CORRIDOR: usize = 4;

/// Some cells of one block: its number, as in `Grid::block_words`, and their bits.
type Cells = (usize, u64);
type Front = Vec<Cells>;
/// The hazard's front and then the runner's. They move in that order, so the hazard wins ties.
type Level = [Front; 2];

/// Fronts as lists of 8x8 blocks.
pub struct Bitset;

impl Solver for Bitset {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        search(grid, |_, _| {})
    }

    /// The runner takes a cell's neighbour one step before it or one step after. Halved, one of those
    /// counts is even and the other odd, so two bits a cell tell the way back from the way on.
    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let across = (grid.cols() + 7) / 8 + 2;
        let taken = &mut vec![[0; 2]; ((grid.rows() + 7) / 8 + 2) * across][..];
        let escape = search(grid, |steps, (block, bits)| taken[block][steps / 2 % 2] |= bits)?;
        let mut cell = bit_number(escape.exit, across);
        let mut moves = vec![Direction::Up; escape.minutes as usize - 1];
        for (steps, step) in moves.iter_mut().enumerate().rev() {
            let was_at = |near: usize| taken[near / 64][steps / 2 % 2] & 1 << (near % 64) != 0;
            let below = if cell % 8 == 7 { cell + 64 * across - 7 } else { cell + 1 };
            (*step, cell) = match cell {
                _ if was_at(cell + 8) => (Direction::Left, cell + 8),
                _ if was_at(cell - 8) => (Direction::Right, cell - 8),
                _ if was_at(below) => (Direction::Up, below),
                _ => (Direction::Down, if cell % 8 == 0 { cell + 7 - 64 * across } else { cell - 1 }),
            };
        }
        Some((escape, moves))
    }
}

/// 64 times a cell's block, plus its bit there.
fn bit_number(at: Position, across: usize) -> usize {
    64 * (at.row / 8 + 1) * across + 8 * (at.col + 8) + at.row % 8
}

/// What is one step from these cells, within their block.
fn inside(bits: u64) -> u64 {
    bits << 8 | bits >> 8 | (bits & !BOTTOM_ROW) << 1 | (bits & !TOP_ROW) >> 1
}

/// What is one step from them in the four blocks around.
fn spills((block, bits): Cells, across: usize) -> [Cells; 4] {
    let (up, down) = ((bits & TOP_ROW) << 7, (bits & BOTTOM_ROW) >> 7);
    [(block - 1, bits << 56), (block + 1, bits >> 56), (block - across, up), (block + across, down)]
}

/// `watch` sees all that the runner takes before it is out, with the number of steps to there.
fn search(grid: &Grid, mut watch: impl FnMut(usize, Cells)) -> Option<Escape> {
    let layers = [Layer::Floor, Layer::Hazards, Layer::Exits];
    let [open, reached, exits] = &mut layers.map(|layer| grid.block_words(layer));
    let (across, exits) = ((grid.cols() + 7) / 8 + 2, &exits[..]);
    let start = bit_number(grid.runner(), across);
    let hazard = reached.iter().copied().enumerate().filter(|cells| cells.1 != 0).collect();
    let mut level: Level = [hazard, vec![(start / 64, 1 << (start % 64))]];
    level.iter().flatten().for_each(|&(block, bits)| open[block] &= !bits);

    let mut is_out = |steps, (block, bits): Cells| {
        watch(steps, (block, bits));
        exits[block] & bits != 0
    };
    let (mut steps, mut spare) = (0, Vec::new());
    while !level[1].is_empty() {
        if let Some(&(block, bits)) = level[1].iter().find(|&&cells| is_out(steps, cells)) {
            let bit = (exits[block] & bits).trailing_zeros() as usize;
            let (row, col) = ((block / across - 1) * 8 + bit % 8, (block % across - 1) * 8 + bit / 8);
            return Some(Escape::new(steps as u32 + 1, Position { row, col }));
        }
        let blocks = level[0].len() + level[1].len();
        if blocks <= CORRIDOR {
            steps = run_thin::<true>(&mut level, steps, open, across, &mut is_out);
        } else if blocks <= THIN {
            steps = run_thin::<false>(&mut level, steps, open, across, &mut is_out);
        } else {
            level.iter_mut().for_each(|front| step_wide(front, &mut spare, open, reached, across));
            steps += 1;
        }
    }
    None
}

/// Moves a front one step on, and lists each of its blocks once. `reached` is all that anybody has
/// stepped towards. It is never cleared, since what was reached in an earlier step is not open.
#[inline(never)]
fn step_wide(front: &mut Front, next: &mut Front, open: &mut [u64], reached: &mut [u64], across: usize) {
    // A block's open cells go into the list with it. It then looks full, and is not listed again.
    let reached = &mut reached[..open.len()];
    next.clear();
    next.extend(front.iter().map(|&(block, _)| (block, take(&mut open[block]))));
    for &(block, bits) in front.iter() {
        reached[block] |= inside(bits);
        for (near, bits) in spills((block, bits), across) {
            reached[near] |= bits;
            if open[near] & bits != 0 {
                next.push((near, take(&mut open[near])));
            }
        }
    }
    // Those that were reached are the new front, and the rest go back.
    let (list, mut count) = (&mut next[..], 0);
    for index in 0..list.len() {
        let (block, was_open) = list[index];
        let taken = was_open & reached[block];
        open[block] |= was_open ^ taken;
        list[count] = (block, taken);
        count += usize::from(taken != 0);
    }
    next.truncate(count);
    swap(front, next);
}

/// For a few blocks those three loops cost more than they save, so thin levels go through one queue.
/// Without `BRANCHES`, each neighbour is always written there, and sometimes kept. Returns the count
/// of steps once the level suits another loop, or the runner is out or has nowhere to go.
#[inline(never)]
fn run_thin<const BRANCHES: bool>(
    level: &mut Level,
    mut steps: usize,
    open: &mut [u64],
    across: usize,
    mut is_out: impl FnMut(usize, Cells) -> bool,
) -> usize {
    // The queue is a ring whose `u8` indices wrap round by themselves, and need no bounds check.
    let (mut ring, mut head, mut tail) = ([(false, 0, 0); 256], 0u8, 0u8);
    for (front, is_runner) in level.iter_mut().zip([false, true]) {
        for (block, bits) in front.drain(..) {
            (ring[usize::from(tail)], tail) = ((is_runner, block as u32, bits), tail + 1);
        }
    }
    // They overlap, so that a level near the limit does not change loops at every step.
    let sizes = if BRANCHES { 1..=CORRIDOR + 2 } else { CORRIDOR..=THIN };
    while sizes.contains(&usize::from(tail.wrapping_sub(head))) && ring[usize::from(tail.wrapping_sub(1))].0 {
        let level_end = tail;
        while head != level_end {
            let (is_runner, block, bits) = ring[usize::from(head)];
            let cells = (block as usize, bits);
            if is_runner && is_out(steps, cells) {
                level[1].push(cells);
                return steps;
            }
            let mut enter = |(block, bits): Cells| {
                let taken = open[block] & bits;
                if !BRANCHES || taken != 0 {
                    open[block] ^= taken;
                    ring[usize::from(tail)] = (is_runner, block as u32, taken);
                    tail = tail.wrapping_add(u8::from(taken != 0));
                }
            };
            enter((cells.0, inside(bits)));
            if !BRANCHES || bits & EDGE != 0 {
                spills(cells, across).iter().copied().for_each(enter);
            }
            head = head.wrapping_add(1);
        }
        steps += 1;
    }
    for offset in 0..tail.wrapping_sub(head) {
        let (is_runner, block, bits) = ring[usize::from(head.wrapping_add(offset))];
        level[usize::from(is_runner)].push((block as usize, bits));
    }
    steps
}
