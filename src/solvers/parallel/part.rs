//! One thread's share of a round.

use crate::solvers::lockstep::{Flags, Map, OPEN, RUNNER};
use bitvec::slice::BitSlice;
use smallvec::SmallVec;
use std::sync::atomic::AtomicU8;

/// A claim is twice the minute in the round, plus 1 for the runner. So a smaller one is better,
/// a closed cell beats every claim, and an open one none.
pub const ROUND_MINUTES: u32 = 31;
const _: () = assert!(2 * ROUND_MINUTES + 1 < OPEN as u32);

/// Someone's coming to an exit. Sorted, the first for each cell is the one that takes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrival {
    pub cell: usize,
    /// Into the round.
    pub minutes: u32,
    pub is_runner: bool,
}

/// Aligned so that no two share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct Part {
    /// The round's entries, a minute after another with the hazard's first, and then room to write ahead in.
    entries: Vec<u32>,
    /// Where the hazard's and the runner's entries of each minute start, and where the last end.
    starts: SmallVec<[usize; 2 * ROUND_MINUTES as usize + 3]>,
    /// How many times it has spread or closed.
    pub steps: u32,
    pub arrivals: Vec<Arrival>,
}

impl Part {
    pub fn start_from(&mut self, front: &[u32]) {
        self.entries.clear();
        self.entries.extend(front.iter().filter(|&entry| entry & RUNNER == 0));
        self.starts = SmallVec::from_slice(&[0, self.entries.len(), front.len()]);
        self.entries.extend(front.iter().filter(|&entry| entry & RUNNER != 0));
    }

    /// Where the latest minute starts, where its runner's entries do, and where it ends.
    fn latest(&self) -> [usize; 3] {
        *self.starts.last_chunk().expect("there is a front")
    }

    pub fn front(&self) -> &[u32] {
        &self.entries[self.latest()[0]..self.latest()[2]]
    }

    pub fn has_runner(&self) -> bool {
        self.latest()[1] < self.latest()[2]
    }

    pub fn spread(&mut self, map: &Map<AtomicU8>) {
        let [start, middle, end] = self.latest();
        self.entries.copy_within(start..end, 0);
        self.starts = SmallVec::from_slice(&[0, middle - start, end - start]);
        for stretch in 0..2 * ROUND_MINUTES as usize {
            let (from, tail) = (self.starts[stretch]..self.starts[stretch + 1], self.starts[stretch + 2]);
            self.entries.resize(self.entries.len().max(tail + 4 * from.len()), 0);
            let (listed, room) = self.entries.split_at_mut(tail);
            let count = claim_around(&listed[from], stretch as u8 + 2, room, map);
            self.starts.push(tail + count);
        }
    }

    /// Closes all that it claimed, and lists the exits among those.
    pub fn close(&mut self, map: &Map<AtomicU8>, is_exit: &BitSlice) {
        self.arrivals.clear();
        let cells = &map.cells[..];
        for (stretch, ends) in (0..).zip(self.starts.windows(2)).skip(2) {
            for &entry in &self.entries[ends[0]..ends[1]] {
                let cell = (entry & !RUNNER) as usize;
                cells[cell].write(0);
                if is_exit[cell] {
                    self.arrivals.push(Arrival { cell, minutes: stretch / 2, is_runner: stretch % 2 == 1 });
                }
            }
        }
    }
}

/// Lists in `room` the neighbours of `entries` that had a worse claim than this, and returns how many.
fn claim_around(entries: &[u32], claim: u8, room: &mut [u32], map: &Map<AtomicU8>) -> usize {
    let (flat, cells, mut count) = (map.flat, &map.cells[..], 0);
    for &entry in entries {
        for near in flat.neighbours((entry & !RUNNER) as usize) {
            let old = cells[near].read();
            cells[near].write(old.min(claim));
            room[count] = near as u32 | (entry & RUNNER);
            count += usize::from(claim < old);
        }
    }
    count
}
