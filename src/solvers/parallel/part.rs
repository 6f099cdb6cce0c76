//! One thread's share of a round.

use crate::solvers::lockstep::{is_straight, Map, RUNNER};
use crate::{Escape, Grid};
use std::mem::swap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// Room is made for this many entries' neighbours at a time, as most of it is never needed.
const CHUNK: usize = 4096;

/// The entries of the last two levels: all that a search needs to go on.
pub struct Levels {
    pub before: Vec<u32>,
    pub last: Vec<u32>,
    /// From the start to the last level.
    pub steps: u32,
}

/// What a part is asked to do.
pub struct Round {
    pub start: Arc<Levels>,
    /// The entries that it answers for.
    pub band: Range<u32>,
    /// In levels.
    pub length: u32,
}

/// Aligned so that no two share a cache line.
#[repr(align(128))]
pub struct Part {
    grid: Arc<Grid>,
    /// Made when it is first needed, so that the threads make theirs at the same time.
    pub map: Option<Map>,
    pub task: Option<Round>,
    /// What the latest round found in the band: the first escape, or else its last two levels.
    pub escape: Option<Escape>,
    pub before: Vec<u32>,
    pub last: Vec<u32>,
}

impl Part {
    pub fn several(grid: &Grid, count: usize) -> Arc<[Mutex<Part>]> {
        // A helper may outlive the search, so it cannot borrow the grid.
        let grid = Arc::new(grid.clone());
        let new = |grid| Part { grid, map: None, task: None, escape: None, before: vec![], last: vec![] };
        (0..count).map(|_| Mutex::new(new(Arc::clone(&grid)))).collect()
    }

    /// Does its task, unless another thread already has.
    pub fn play(&mut self) {
        if let Some(round) = self.task.take() {
            self.escape = self.search(&round).break_value();
        }
    }

    fn search(&mut self, Round { start, band, length }: &Round) -> ControlFlow<Escape> {
        let Part { grid, map, before, last, .. } = self;
        let map = map.get_or_insert_with(|| Map::new(grid));
        let margin = 2 * map.width * length;
        let near = band.start.saturating_sub(margin)..band.end.saturating_add(margin);
        start.before.iter().filter(|entry| near.contains(entry)).for_each(|&entry| map.close(entry));
        last.clear();
        for side in [0, RUNNER] {
            last.extend(start.last.iter().filter(|&entry| entry & RUNNER == side && near.contains(entry)));
        }
        last.iter().for_each(|&entry| map.close(entry));

        let expand = if is_straight(last) { expand::<true> } else { expand::<false> };
        let (mut before_end, mut last_end) = (0, last.len());
        for steps in start.steps..start.steps + length {
            swap(before, last);
            (before_end, last_end) = (last_end, expand(map, &before[..last_end], last, 0, steps, band)?);
        }
        for (level, end) in [(before, before_end), (last, last_end)] {
            level.truncate(end);
            level.retain(|entry| band.contains(entry));
        }
        Continue(())
    }
}

/// Takes the neighbours of entries that are `steps` from the start, and writes theirs into `next`
/// from `tail` on. Returns where they end, unless the runner takes an exit that is in the band.
#[inline(never)]
pub fn expand<const BRANCHES: bool>(
    map: &mut Map,
    entries: &[u32],
    next: &mut Vec<u32>,
    mut tail: usize,
    steps: u32,
    band: &Range<u32>,
) -> ControlFlow<Escape, usize> {
    let neighbours = map.neighbours();
    for chunk in entries.chunks(CHUNK) {
        next.resize(next.len().max(tail + 4 * chunk.len()), 0);
        let next = &mut next[..];
        for &entry in chunk {
            let (count, open) = neighbours.take::<BRANCHES>(entry, &mut next[tail..tail + 4]);
            if open > 15 {
                let exit = neighbours.exits_won(entry, open).find(|exit| band.contains(exit));
                if let Some(exit) = exit {
                    return Break(map.escape(exit, steps + 1));
                }
            }
            tail += count;
        }
    }
    Continue(tail)
}
