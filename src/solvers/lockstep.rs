//! The one queue of [`queue`](super::queue), in which both sides go in lock-step, without its branches.
//!
//! On rough ground "is this neighbour open?" is a coin toss, and each wrong guess costs the CPU more
//! than a whole cell does. So this loop never asks. An open cell is 1 and any other 0, so the four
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
//! So a cell takes the same instructions on any ground, which wins on rough ground and in mazes. It
//! loses on open floor, where the guesses would be right. It loses most in a regular corridor. There
//! each cell must wait for the one before it to be looked up, while a CPU that guesses right is
//! already several cells ahead.

use crate::{Escape, Grid, Position, Solver};
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

/// An entry of the queue is twice a cell's number, plus this if the cell is the runner's.
pub(crate) const RUNNER: u32 = 1;
/// An open exit. Its upper half makes a second number, of the neighbours that are exits.
const EXIT: u8 = 0x11;
/// How many bits are set in each number.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
/// The entries that are added between two slides of the queue.
pub(crate) const BATCH: usize = 1024;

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
        // An odd width spreads a column's cells over the whole cache.
        let width = (grid.cols() + 1) | 1;
        let mut cells = Vec::with_capacity((grid.rows() + 2) * width);
        for row in 0..grid.rows() {
            cells.resize((row + 1) * width, 0);
            cells.extend(grid.floor_in_row(row).map(u8::from));
        }
        cells.resize((grid.rows() + 2) * width, 0);
        grid.exits().for_each(|exit| cells[(exit.row + 1) * width + exit.col] = EXIT);

        let (ways, mut steps) = ([-1, 1, -(width as i32), width as i32], [[0; 4]; 16]);
        for (open, row) in steps.iter_mut().enumerate() {
            let open_ways = (0..4).filter(|way| open & 1 << way != 0);
            row.iter_mut().zip(open_ways).for_each(|(step, way)| *step = (2 * ways[way]) as u32);
        }
        Map { cells, width: width as u32, steps }
    }

    /// Takes an entry's open neighbours, and writes their entries at the start of `room`. Returns how
    /// many there are, and the number that they make, which is over 15 if one is an exit.
    #[inline(always)]
    pub fn take_around(&mut self, entry: u32, room: &mut [u32]) -> (usize, usize) {
        // The cell is in the middle of this, with its neighbours: one bounds check serves all four.
        // The width is odd anyway, and `| 1` shows the compiler that it is not 0.
        let width = self.width as usize | 1;
        let around = &mut self.cells[entry as usize / 2..][..2 * width + 1];
        let neighbours = [width - 1, width + 1, 0, 2 * width];
        let [left, right, up, down] = neighbours.map(|near| usize::from(around[near]));
        neighbours.iter().for_each(|&near| around[near] = 0);
        let open = left + 2 * right + 4 * up + 8 * down;
        room[..4].copy_from_slice(&self.steps[open % 16].map(|step| entry.wrapping_add(step)));
        (usize::from(COUNTS[open % 16]), open)
    }

    /// The exits among the neighbours that an entry has just taken, if it is the runner's.
    #[cold]
    #[inline(never)]
    pub fn exits_won(&self, entry: u32, open: usize) -> impl Iterator<Item = u32> + '_ {
        let exits = if entry & RUNNER == 0 { 0 } else { open / 16 };
        self.steps[exits][..usize::from(COUNTS[exits])].iter().map(move |&step| entry.wrapping_add(step))
    }

    pub fn close(&mut self, entry: u32) {
        self.cells[(entry / 2 + self.width) as usize] = 0;
    }

    /// The escape by an exit that is `steps` from the runner's start.
    pub fn escape(&self, exit: u32, steps: u32) -> Escape {
        let (row, col) = ((exit / 2 / self.width) as usize, (exit / 2 % self.width) as usize);
        Escape::new(steps + 1, Position { row, col })
    }
}

pub(crate) struct Queue {
    /// Up to `level_end` they are `steps` from the start, and from there to `tail` one more. The rest is room.
    pub entries: Vec<u32>,
    pub level_end: usize,
    pub tail: usize,
    pub steps: u32,
}

impl Queue {
    /// The hazards and then the runner, so that the hazard leads every level and wins ties.
    pub fn start(grid: &Grid, map: &mut Map) -> ControlFlow<Option<Escape>, Queue> {
        let (width, mut entries) = (map.width as usize, Vec::new());
        let inner = &mut map.cells[width..];
        if inner[grid.runner().row * width + grid.runner().col] == EXIT {
            return Break(Some(Escape::new(1, grid.runner())));
        }
        let mut start = |at: Position, side| {
            inner[at.row * width + at.col] = 0;
            entries.push(2 * (at.row * width + at.col) as u32 + side);
        };
        grid.hazards().for_each(|hazard| start(hazard, 0));
        start(grid.runner(), RUNNER);
        Continue(Queue::of_level(entries, 0))
    }

    pub fn of_level(entries: Vec<u32>, steps: u32) -> Queue {
        Queue { level_end: entries.len(), tail: entries.len(), entries, steps }
    }

    /// Searches until it has the answer, or has added about `batch` entries. Then it slides the
    /// waiting ones back to the start, so that the queue stays in the cache.
    #[inline(never)]
    pub fn run_batch(&mut self, map: &mut Map, batch: usize) -> ControlFlow<Option<Escape>> {
        let Queue { mut level_end, mut tail, mut steps, .. } = *self;
        // Asking once a batch keeps a count of the runner's entries out of the loop.
        if self.entries[..tail].iter().all(|entry| entry & RUNNER == 0) {
            return Break(None);
        }
        let size = tail + tail / 8 + batch + 4;
        self.entries.resize(self.entries.len().max(size), 0);
        let (queue, mut head) = (&mut self.entries[..size], 0);
        while head < tail && tail + 4 <= queue.len() {
            let entry = queue[head];
            let (count, open) = map.take_around(entry, &mut queue[tail..]);
            if open > 15 {
                if let Some(exit) = map.exits_won(entry, open).next() {
                    return Break(Some(map.escape(exit, steps + 1)));
                }
            }
            (head, tail) = (head + 1, tail + count);
            // There is no loop over a level, as in a maze its end would be a coin toss too.
            let level_is_over = head == level_end;
            steps += u32::from(level_is_over);
            level_end = if level_is_over { tail } else { level_end };
        }
        queue.copy_within(head..tail, 0);
        (self.level_end, self.tail, self.steps) = (level_end - head, tail - head, steps);
        Continue(())
    }
}
