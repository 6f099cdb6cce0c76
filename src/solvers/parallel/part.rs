//! One thread's share of the front.

use crate::solvers::lockstep::{take, Map, RUNNER};
use crate::Escape;
use std::ops::DerefMut;
use std::sync::atomic::AtomicU8;

/// Cells expanded between checks that a buffer has room.
const BATCH: usize = 256;

/// Room for entries. A parameter, so that `SmallVec` can be measured.
pub trait Buffer: Default + DerefMut<Target = [u32]> + Extend<u32> + Send + Sync + 'static {}

impl<B: Default + DerefMut<Target = [u32]> + Extend<u32> + Send + Sync + 'static> Buffer for B {}

/// In this order, so that all that the leader reads shares a cache line with the lock.
#[derive(Default)]
#[repr(C)]
pub struct Part<B> {
    pub minute: u32,
    pub had_runner: bool,
    pub count: usize,
    pub escape: Option<Escape>,
    /// The entries of even and of odd minutes, and room to write ahead in.
    buffers: [B; 2],
}

impl<B: Buffer> Part<B> {
    pub fn at(minute: u32) -> Self {
        Part { minute, ..Part::default() }
    }

    pub fn entries(&self) -> &[u32] {
        &self.buffers[self.minute as usize % 2][..self.count]
    }

    pub fn add(&mut self, entries: &[u32]) {
        let end = self.count + entries.len();
        with_room(&mut self.buffers[self.minute as usize % 2], end)[self.count..end].copy_from_slice(entries);
        self.count = end;
    }

    /// Replaces the entries with those of the next minute.
    pub fn expand(&mut self, map: &Map<AtomicU8>) {
        let [even, odd] = &mut self.buffers;
        let (this, next) = if self.minute.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        (self.count, self.had_runner, self.escape) = spread(&this[..self.count], next, map, self.minute);
        self.minute += 1;
    }

    /// The same for entries that lie elsewhere, and may be too many to copy.
    pub fn expand_these(&mut self, entries: &[u32], map: &Map<AtomicU8>) {
        let next = &mut self.buffers[(self.minute as usize + 1) % 2];
        (self.count, self.had_runner, self.escape) = spread(entries, next, map, self.minute);
        self.minute += 1;
    }
}

/// Lists in `next` the cells that `entries` take. Returns how many, whether any entry is the runner's, and its escape.
fn spread(
    entries: &[u32],
    next: &mut impl Buffer,
    map: &Map<AtomicU8>,
    minute: u32,
) -> (usize, bool, Option<Escape>) {
    let (flat, cells) = (map.flat, &map.cells[..]);
    let (mut count, mut owners, mut escape) = (0, 0, None);
    for batch in entries.chunks(BATCH) {
        let next = with_room(next, count + 4 * batch.len());
        for &entry in batch {
            if let Some(found) = map.escape(entry, minute) {
                escape = Some(found);
            }
            owners |= entry;
            for near in flat.neighbours((entry & !RUNNER) as usize) {
                next[count] = near as u32 | (entry & RUNNER);
                count += take(&cells[near]);
            }
        }
    }
    (count, owners & RUNNER != 0, escape)
}

fn with_room(buffer: &mut impl Buffer, length: usize) -> &mut [u32] {
    if buffer.len() < length {
        buffer.extend(std::iter::repeat_n(0, length - buffer.len()));
    }
    buffer
}
