//! Each wide level split across threads; narrow ones go through `lockstep`.
//!
//! A level is the tasks' buffers laid end to end. Each task expands an equal
//! share into a buffer of its own, so nothing is merged, and a thread tends to
//! stay on the part of the grid that is in its cache.
//!
//! ```text
//!     this level   [ buffer 0      ][ buffer 1  ]
//!     shares       |   task 0    |    task 1    |
//!     next level   [ buffer 0   ][ buffer 1       ]
//! ```
//!
//! Threads meet once a level, and need no locked instruction. The head start
//! below keeps runner and hazard from ever wanting the same cell
//! in the same minute. If two threads both take a cell for one side, it is
//! listed twice, and the copy finds no open neighbour.
//!
//! A level of a 1000x1000 grid is a few microseconds of work, about what it
//! costs to meet. Threads pay on grids several times wider.

use crate::exportable::solvers::lockstep::{take, Flags, Level, Map, RUNNER};
use crate::{Escape, Grid, Solver};
use rayon::prelude::*;
use smallvec::SmallVec;
use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::DerefMut;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Cells expanded between checks that a buffer has room.
const BATCH: usize = 256;

impl Flags for AtomicU8 {
    #[inline(always)]
    fn read(&self) -> u8 {
        self.load(Relaxed)
    }

    #[inline(always)]
    fn write(&self, flags: u8) {
        self.store(flags, Relaxed);
    }
}

/// Room for a task's entries. A parameter, so that `SmallVec` can be measured.
pub(crate) trait Buffer: Default + DerefMut<Target = [u32]> + Extend<u32> + Send + Sync {}

impl<B: Default + DerefMut<Target = [u32]> + Extend<u32> + Send + Sync> Buffer for B {}

pub(crate) struct Parallel<B = SmallVec<[u32; 4096]>> {
    /// Levels with more cells than this go to the threads.
    pub cutoff: usize,
    buffer: PhantomData<B>,
}

impl Parallel {
    /// The cut-off comes from `cargo bench --bench parts`.
    pub const TUNED: Parallel = Parallel::with_cutoff(1500);
}

impl<B> Parallel<B> {
    pub const fn with_cutoff(cutoff: usize) -> Self {
        Parallel { cutoff, buffer: PhantomData }
    }
}

impl<B: Buffer> Solver for Parallel<B> {
    fn name(&self) -> &str {
        "parallel"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let (map, sources) = Map::<AtomicU8>::with_sources(grid);
        let cutoff = if rayon::current_num_threads() > 1 { self.cutoff } else { usize::MAX };
        let mut level = Level { entries: with_head_start(&map, sources), minute: 0 };
        loop {
            // In a scope the caller is one of the pool's threads, so a level
            // does not have to wake the pool and then be woken by it.
            let next = match map.run(level, cutoff) {
                Continue(wide) => rayon::scope(|_| run_wide::<B>(&map, wide, cutoff / 2)),
                answer => answer,
            };
            match next {
                Continue(narrow) => level = narrow,
                Break(answer) => return answer,
            }
        }
    }
}

/// Moves the hazards that are on the runner's colour one minute ahead.
fn with_head_start(map: &Map<AtomicU8>, mut sources: Vec<u32>) -> Vec<u32> {
    let colour = sources.last().map_or(0, |runner| runner % 2);
    let mut ahead = Vec::new();
    sources.retain(|&entry| {
        let starts_early = entry & RUNNER == 0 && entry % 2 == colour;
        if starts_early {
            let taken =
                map.flat.neighbours(entry as usize).into_iter().filter(|&near| take(&map.cells[near]) == 1);
            ahead.extend(taken.map(|near| near as u32));
        }
        !starts_early
    });
    sources.extend(ahead);
    sources
}

/// One task's part of a level. Aligned so that no two share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Part<B> {
    buffer: B,
    count: usize,
    had_runner: bool,
    escape: Option<Escape>,
}

/// Searches until it has the answer, or a level of at most `narrowest`.
fn run_wide<B: Buffer>(
    map: &Map<AtomicU8>,
    level: Level,
    narrowest: usize,
) -> ControlFlow<Option<Escape>, Level> {
    let tasks = rayon::current_num_threads();
    let [mut this, mut next] = [(); 2].map(|()| (0..tasks).map(|_| Part::<B>::default()).collect::<Vec<_>>());
    this[0].count = level.entries.len();
    this[0].buffer.extend(level.entries);
    let mut minute = level.minute;
    loop {
        let width: usize = this.iter().map(|part| part.count).sum();
        if width <= narrowest {
            let entries = this.iter().flat_map(|part| &part.buffer[..part.count]).copied().collect();
            return Continue(Level { entries, minute });
        }
        let share = width.div_ceil(tasks);
        next.par_iter_mut().enumerate().for_each(|(task, out)| {
            (out.count, out.had_runner) = (0, false);
            let (mut skip, mut left) = (task * share, share);
            for part in &this {
                let entries = &part.buffer[skip.min(part.count)..part.count.min(skip + left)];
                entries.chunks(BATCH).for_each(|batch| out.expand(map, batch, minute));
                (skip, left) = (skip.saturating_sub(part.count), left - entries.len());
            }
        });
        let escape = next.iter().find_map(|part| part.escape);
        if escape.is_some() || !next.iter().any(|part| part.had_runner) {
            return Break(escape);
        }
        std::mem::swap(&mut this, &mut next);
        minute += 1;
    }
}

impl<B: Buffer> Part<B> {
    fn expand(&mut self, map: &Map<AtomicU8>, batch: &[u32], minute: u32) {
        let missing = (self.count + 4 * batch.len()).saturating_sub(self.buffer.len());
        self.buffer.extend(std::iter::repeat_n(0, missing));
        let (flat, cells, buffer) = (map.flat, &map.cells[..], &mut self.buffer[..]);
        let (mut count, mut owners) = (self.count, 0);
        for &entry in batch {
            if let Some(escape) = map.escape(entry, minute) {
                self.escape = Some(escape);
            }
            owners |= entry;
            for near in flat.neighbours((entry & !RUNNER) as usize) {
                buffer[count] = near as u32 | (entry & RUNNER);
                count += take(&cells[near]);
            }
        }
        self.count = count;
        self.had_runner |= owners & RUNNER != 0;
    }
}
