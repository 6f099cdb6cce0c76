//! The one queue of [`queue`](super::queue), in which both sides go in lock-step, with branches only where they pay.
//!
//! # A table where the CPU would guess wrong
//!
//! On rough ground "is this neighbour open?" is a coin toss, and each wrong guess costs the CPU more
//! than a whole cell does. So there the search never asks. An open cell is 1 and any other 0, so the four
//! neighbours make a number. A table has the steps to the open ones for each such number, and they
//! are written at the queue's tail all at once. The tail then moves on by as many as were open:
//!
//! ```text
//!     . # .       left + 2 right + 4 up + 8 down = 10
//!     # J .       steps[10] = right, down, -, -
//!     . . .       queue: .. | J + right, J + down | ?, ?      The next cell writes over the rest.
//!                           ^ old tail            ^ new tail
//! ```
//!
//! # Branches where it guesses right
//!
//! The table has a price: a cell is not known until the one that leads to it has been looked up. In a
//! corridor there is nothing else to do meanwhile, whereas a CPU that guesses is already several cells
//! ahead. On open floor the guesses are all right, and cost less than the table. So the search goes in
//! *batches*, and a batch uses branches if its level is thin, or lies in straight lines.
//!
//! # No entry for a hazard that is shut in
//!
//! A grid may be nearly all hazard, and one with others on all four sides has nothing to take.
//! A few shifts find those, 64 at a time, and they never enter the queue.

use crate::{Escape, Grid, Layer, Position, Solver};
use std::cell::Cell;
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

/// As in `queue`, an entry is twice the index of the cell above its own, plus this if it is the runner's.
pub(crate) const RUNNER: u32 = 1;
/// An open exit. Its upper half makes a second number, of the neighbours that are exits.
const EXIT: u8 = 0x11;
/// How many bits are set in each number.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
/// The entries that are added between two slides of the queue.
pub(crate) const BATCH: usize = 1024;
/// A level of at most this many cells is thin.
const THIN: usize = 3;
/// The search then counts as thin until a level has more than this, since a corridor swells at each door.
const STILL_THIN: usize = 4;

pub(crate) struct Lockstep;

impl Solver for Lockstep {
    fn name(&self) -> &str {
        "lockstep"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        match search(grid) {
            Break(answer) => answer,
            Continue(never) => match never {},
        }
    }
}

/// It ends when a `?` breaks with the answer.
fn search(grid: &Grid) -> ControlFlow<Option<Escape>, Infallible> {
    let mut map = Map::new(grid);
    let mut queue = Queue::start(grid, &mut map)?;
    loop {
        queue.run_batch(&mut map, BATCH)?;
    }
}

pub(crate) struct Queue {
    /// Up to `level_end` they are `steps` from the start, and from there to `tail` one more. The rest is room.
    pub entries: Vec<u32>,
    pub level_end: usize,
    pub tail: usize,
    pub steps: u32,
    pub is_thin: bool,
}

impl Queue {
    /// The hazards and then the runner, so that the hazard leads every level and wins ties.
    pub fn start(grid: &Grid, map: &mut Map) -> ControlFlow<Option<Escape>, Queue> {
        let width = map.width as usize;
        let runner = grid.runner().row * width + grid.runner().col;
        if std::mem::take(&mut map.cells[runner + width]) == EXIT {
            return Break(Some(Escape::new(1, grid.runner())));
        }
        let mut entries = map.take_hazards(grid);
        entries.push(2 * runner as u32 + RUNNER);
        Continue(Queue::of_level(entries, 0))
    }

    pub fn of_level(entries: Vec<u32>, steps: u32) -> Queue {
        Queue { level_end: entries.len(), tail: entries.len(), entries, steps, is_thin: false }
    }

    /// Searches until it has the answer, or has added about `batch` entries.
    pub fn run_batch(&mut self, map: &mut Map, batch: usize) -> ControlFlow<Option<Escape>> {
        // Asking once a batch keeps a count of the runner's entries out of the loop.
        if self.entries[..self.tail].iter().all(|entry| entry & RUNNER == 0) {
            return Break(None);
        }
        let size = self.tail + self.tail / 8 + batch + 4;
        self.entries.resize(self.entries.len().max(size), 0);
        self.is_thin |= self.tail <= THIN;
        if self.is_thin || is_straight(&self.entries[..self.tail]) {
            self.fill::<true>(map, size)
        } else {
            self.fill::<false>(map, size)
        }
    }

    /// Searches until the tail nears `size`, or a thin level widens. Then it slides the waiting entries
    /// back to the start, so that the queue stays in the cache.
    #[inline(never)]
    fn fill<const BRANCHES: bool>(&mut self, map: &mut Map, size: usize) -> ControlFlow<Option<Escape>> {
        let Queue { mut level_end, mut tail, mut steps, .. } = *self;
        let (queue, mut head, neighbours) = (&mut self.entries[..size], 0, map.neighbours());
        while head < tail {
            let entry = queue[head];
            let (count, open) = match queue.get_mut(tail..tail + 4) {
                Some(room) => neighbours.take::<BRANCHES>(entry, room),
                None => break,
            };
            if open > 15 {
                let exit = neighbours.exits_won(entry, open).next();
                if let Some(exit) = exit {
                    return Break(Some(map.escape(exit, steps + 1)));
                }
            }
            (head, tail) = (head + 1, tail + count);
            if !BRANCHES {
                // In a maze the end of a level is a coin toss too.
                steps += u32::from(head == level_end);
                level_end = if head == level_end { tail } else { level_end };
            } else if head == level_end {
                (level_end, steps) = (tail, steps + 1);
                if self.is_thin && tail - head > STILL_THIN {
                    self.is_thin = false;
                    break;
                }
            }
        }
        queue.copy_within(head..tail, 0);
        (self.level_end, self.tail, self.steps) = (level_end - head, tail - head, steps);
        Continue(())
    }
}

/// Whether a wide front is evenly spaced at nearly all of a few places, as it is on open floor.
/// Its two arms may take turns in the queue, so this looks at every second entry.
pub(crate) fn is_straight(front: &[u32]) -> bool {
    const PLACES: usize = 16;
    let is_bent = |five: &&[u32]| five[0] + five[4] != 2 * five[2];
    front.len() > 2 * PLACES && front.windows(5).step_by(front.len() / PLACES).filter(is_bent).count() <= 2
}

/// The cells row by row, with wall after each row, and a row of wall above and below.
pub(crate) struct Map {
    cells: Vec<u8>,
    pub width: u32,
    /// What to add to an entry to get those of its open neighbours.
    steps: [[u32; 4]; 16],
}

impl Map {
    /// With all of the floor open.
    pub fn new(grid: &Grid) -> Map {
        // An odd width spreads a column's cells over the whole cache. Hazards are closed 8 cells at a time.
        let width = (grid.cols() + 1) | 1;
        let size = (grid.rows() + 2) * width + 8;
        let mut cells = Vec::with_capacity(size);
        for row in 0..grid.rows() {
            cells.resize((row + 1) * width, 0);
            cells.extend(grid.floor_in_row(row).map(u8::from));
        }
        cells.resize(size, 0);
        grid.exits().for_each(|exit| cells[(exit.row + 1) * width + exit.col] = EXIT);

        let (ways, mut steps) = ([-1, 1, -(width as i32), width as i32], [[0; 4]; 16]);
        for (open, row) in steps.iter_mut().enumerate() {
            let open_ways = (0..4).filter(|way| open & 1 << way != 0);
            row.iter_mut().zip(open_ways).for_each(|(step, way)| *step = (2 * ways[way]) as u32);
        }
        Map { cells, width: width as u32, steps }
    }

    /// Closes every hazard's cell, and returns the entries of those that are not shut in.
    fn take_hazards(&mut self, grid: &Grid) -> Vec<u32> {
        let (hazards, across) = (grid.row_words(Layer::Hazards), (grid.cols() + 63) / 64);
        let word_at = |index: usize| hazards.get(index).copied().unwrap_or(0);
        let (width, mut entries) = (self.width as usize, Vec::new());
        for (index, &word) in hazards.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let first = index / across * width + index % across * 64;
            for (eight, bits) in self.cells[first + width..].chunks_exact_mut(8).zip(word.to_le_bytes()) {
                for (bit, cell) in eight.iter_mut().enumerate() {
                    *cell *= u8::from(bits & 1 << bit == 0);
                }
            }
            // The two at a word's ends always get an entry, which does no harm.
            let (above, below) = (word_at(index.wrapping_sub(across)), word_at(index + across));
            let mut exposed = word & !(word << 1 & word >> 1 & above & below);
            while exposed != 0 {
                entries.push(2 * (first as u32 + exposed.trailing_zeros()));
                exposed &= exposed - 1;
            }
        }
        entries
    }

    #[inline(always)]
    pub fn neighbours(&mut self) -> Neighbours<'_> {
        let (cells, width) = (Cell::from_mut(&mut self.cells[..]).as_slice_of_cells(), self.width as usize);
        let view = |start: usize| &cells[start..][..cells.len() - 2 * width];
        Neighbours { views: [view(width - 1), view(width + 1), view(0), view(2 * width)], steps: self.steps }
    }

    #[inline]
    pub fn close(&mut self, entry: u32) {
        self.cells[(entry / 2 + self.width) as usize] = 0;
    }

    /// The escape by an exit that is `steps` from the runner's start.
    pub fn escape(&self, exit: u32, steps: u32) -> Escape {
        let (row, col) = ((exit / 2 / self.width) as usize, (exit / 2 % self.width) as usize);
        Escape::new(steps + 1, Position { row, col })
    }
}

/// The map as a loop sees it.
pub(crate) struct Neighbours<'a> {
    /// The map four times, shifted so that one index gives the cells to the left, to the right,
    /// above and below. They are equally long, so one bounds check serves all four.
    views: [&'a [Cell<u8>]; 4],
    steps: [[u32; 4]; 16],
}

impl Neighbours<'_> {
    /// Takes an entry's open neighbours, and writes their entries at the start of `room`. Returns how
    /// many there are, and the number that they make, which is over 15 if one is an exit.
    #[inline(always)]
    pub fn take<const BRANCHES: bool>(&self, entry: u32, room: &mut [u32]) -> (usize, usize) {
        let around = self.views.map(|view| &view[entry as usize / 2]);
        if BRANCHES {
            let (mut count, mut open) = (0, 0);
            for (way, near) in around.iter().enumerate() {
                if near.get() != 0 {
                    room[count] = entry.wrapping_add(self.steps[15][way]);
                    (count, open) = (count + 1, open + (usize::from(near.take()) << way));
                }
            }
            (count, open)
        } else {
            let [left, right, up, down] = around.map(|near| usize::from(near.take()));
            let open = left + 2 * right + 4 * up + 8 * down;
            room.copy_from_slice(&self.steps[open % 16].map(|step| entry.wrapping_add(step)));
            (usize::from(COUNTS[open % 16]), open)
        }
    }

    /// The exits among the neighbours that an entry has just taken, if it is the runner's.
    #[inline(always)]
    pub fn exits_won(&self, entry: u32, open: usize) -> impl Iterator<Item = u32> + '_ {
        let exits = if entry & RUNNER == 0 { 0 } else { open / 16 % 16 };
        self.steps[exits][..usize::from(COUNTS[exits])].iter().map(move |&step| entry.wrapping_add(step))
    }
}
