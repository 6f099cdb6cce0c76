//! The queue of [`queue`](super::queue), without its branches.
//!
//! On rough ground "is this neighbour open?" is a coin toss, and each wrong
//! guess costs the CPU about as much as a whole cell. So this loop never asks. It
//! always writes the neighbour at the queue's tail, and moves the tail on by the
//! neighbour's open bit:
//!
//! ```text
//!     queue:  F F F J J | F F F F J | F F ?      ? is kept only if it was open
//!             minute 4    minute 5        ^ tail
//! ```
//!
//! The cost of a cell is then the same on any terrain. That wins where the
//! branches are hard to predict, and loses on open floor, where they are free.

use crate::grid::flat::Flat;
use crate::{Escape, Grid, Solver};
use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

pub(crate) const OPEN: u8 = 0x80;
const EXIT: u8 = 1;
/// Marks the queue entries that are the runner's. The rest is the cell's index.
pub(crate) const RUNNER: u32 = 1 << 31;

pub(crate) struct Lockstep;

impl Solver for Lockstep {
    fn name(&self) -> &str {
        "lockstep"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let (map, sources) = Map::<Cell<u8>>::with_sources(grid);
        match map.run(Level::new(sources, 0), usize::MAX) {
            Break(answer) => answer,
            Continue(_) => unreachable!("no level is wider than usize::MAX"),
        }
    }
}

/// A cell's `OPEN` and `EXIT` bits, in a type that `parallel` can make atomic.
pub(crate) trait Flags: From<u8> {
    fn read(&self) -> u8;
    fn write(&self, flags: u8);
}

impl Flags for Cell<u8> {
    fn read(&self) -> u8 {
        self.get()
    }

    fn write(&self, flags: u8) {
        self.set(flags);
    }
}

/// The cells taken in one minute, the hazard's first.
pub(crate) struct Level {
    pub entries: Vec<u32>,
    pub minute: u32,
}

impl Level {
    pub fn new(entries: Vec<u32>, minute: u32) -> Level {
        Level { entries, minute }
    }
}

pub(crate) struct Map<F> {
    pub flat: Flat,
    pub cells: Vec<F>,
}

impl<F: Flags> Map<F> {
    /// The map at minute 0, and the entries for the hazards, then the runner.
    pub fn with_sources(grid: &Grid) -> (Self, Vec<u32>) {
        let flat = Flat::new(grid);
        let cells = flat.cells(grid, |is_floor| F::from(u8::from(is_floor) * OPEN));
        grid.exits().for_each(|exit| cells[flat.index(exit)].write(OPEN | EXIT));
        let mut sources = Vec::new();
        let mut start = |at, owner| {
            let cell = flat.index(at);
            take(&cells[cell]);
            sources.push(cell as u32 | owner);
        };
        grid.hazards().for_each(|hazard| start(hazard, 0));
        start(grid.runner(), RUNNER);
        (Map { flat, cells }, sources)
    }

    /// The escape, if `entry` is the runner standing on an exit.
    #[inline(always)]
    pub fn escape(&self, entry: u32, minute: u32) -> Option<Escape> {
        let cell = (entry & !RUNNER) as usize;
        let is_out = entry & RUNNER != 0 && self.cells[cell].read() & EXIT != 0;
        is_out.then(|| Escape::new(minute + 1, self.flat.position(cell)))
    }

    /// Searches until it has the answer, or finds the queue longer than `widest`.
    #[inline(never)]
    pub fn run(&self, level: Level, widest: usize) -> ControlFlow<Option<Escape>, Level> {
        let Level { entries: mut queue, mut minute } = level;
        let (flat, cells) = (self.flat, &self.cells[..]);
        let mut runners = queue.iter().filter(|&&entry| entry & RUNNER != 0).count();
        let (mut head, mut tail, mut level_end) = (0, queue.len(), queue.len());
        while runners > 0 {
            let has_begun = head > 0;
            // Slide the queue back, so that it stays in the cache.
            queue.copy_within(head..tail, 0);
            (head, tail, level_end) = (0, tail - head, level_end - head);
            if tail > widest && has_begun {
                queue.truncate(tail);
                return self.finish_level(queue, level_end, minute);
            }
            queue.resize(queue.len().max(tail + tail / 2 + 4 + 4 * widest.min(1024)), 0);
            let queue = &mut queue[..];

            while tail + 4 <= queue.len() && runners > 0 {
                let old_tail = tail;
                let entry = queue[head];
                if let Some(escape) = self.escape(entry, minute) {
                    return Break(Some(escape));
                }
                for near in flat.neighbours((entry & !RUNNER) as usize) {
                    queue[tail] = near as u32 | (entry & RUNNER);
                    tail += take(&cells[near]);
                }
                let is_runner = usize::from(entry & RUNNER != 0);
                runners = runners + (tail - old_tail) * is_runner - is_runner;
                head += 1;
                // No loop over levels: its end would be mispredicted in a maze.
                let level_is_over = head == level_end;
                minute += u32::from(level_is_over);
                level_end = if level_is_over { tail } else { level_end };
            }
        }
        Break(None)
    }

    /// The next level, from a queue that holds the rest of this one up to `end`.
    fn finish_level(
        &self,
        mut queue: Vec<u32>,
        end: usize,
        minute: u32,
    ) -> ControlFlow<Option<Escape>, Level> {
        let mut next = queue.split_off(end);
        for entry in queue {
            if let Some(escape) = self.escape(entry, minute) {
                return Break(Some(escape));
            }
            let open =
                self.flat.neighbours((entry & !RUNNER) as usize).map(|near| (near, take(&self.cells[near])));
            next.extend(open.iter().filter(|it| it.1 == 1).map(|it| it.0 as u32 | (entry & RUNNER)));
        }
        Continue(Level::new(next, minute + 1))
    }
}

/// Closes a cell, and returns 1 if it was open.
#[inline(always)]
fn take(cell: &impl Flags) -> usize {
    let flags = cell.read();
    cell.write(flags & !OPEN);
    usize::from(flags / OPEN)
}
