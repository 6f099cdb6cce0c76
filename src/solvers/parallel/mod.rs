//! A wide front split across rayon's threads; a narrow one goes through [`lockstep`](super::lockstep).
//!
//! A minute of a 1000x1000 grid is a few microseconds of work, and handing work to another core
//! and hearing back costs a good part of that. So the threads meet only once a *round*, of 31 minutes. Each takes
//! the *part* of the front that lies in some rows, which keeps its cells in its own cache:
//!
//! ```text
//!     thread 1    spread 31 minutes | close | spread 31 minutes | close | ..
//!     thread 2    spread 31 minutes | close | spread 31 minutes | close | ..
//! ```
//!
//! Within a round, one thread may be minutes ahead of another, and take cells that the other will
//! reach in an earlier minute. So a cell is not closed, but *claimed* with the minute and the side.
//! An earlier claim takes it again, and goes on to overtake whatever the later one led to. When all
//! have finished, every cell has had its rightful claim, and the threads close what they claimed.
//!
//! No instruction is locked. If two threads write a cell at once, the later claim may survive. That
//! costs only time: each thread has listed the cell for itself, and the lists decide who is first
//! at an exit. A claim that was overtaken stays listed until the next round, and finds nothing open.

mod crew;
mod part;

use self::crew::{Crew, Ground};
use self::part::{Arrival, Part, ROUND_MINUTES};
use crate::solvers::lockstep::{Flags, Level, Map, RUNNER};
use crate::{Escape, Grid, Solver};
use bitvec::bitvec;
use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, MutexGuard};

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

pub(crate) struct Parallel {
    /// A front of more cells than this goes to the threads, until it has half as many.
    pub cutoff: usize,
    /// `None` for as many as there are threads.
    pub parts: Option<usize>,
}

impl Parallel {
    /// The cut-off comes from `cargo bench --bench parts`.
    pub const TUNED: Parallel = Parallel { cutoff: 200, parts: None };

    fn search(&self, grid: &Grid) -> ControlFlow<Option<Escape>> {
        let parts = self.parts.unwrap_or_else(rayon::current_num_threads);
        // Even a relaxed atomic costs a little, so there are none until the first wide level.
        let (map, sources) = Map::<Cell<u8>>::with_sources(grid);
        let mut wide = map.run(Level::new(sources, 0), if parts > 1 { self.cutoff } else { usize::MAX })?;
        let (flat, mut is_exit) = (map.flat, bitvec![0; map.cells.len()]);
        grid.exits().for_each(|exit| is_exit.set(flat.index(exit), true));
        let cells = map.cells.into_iter().map(|flags| AtomicU8::new(flags.get())).collect();
        let ground = Arc::new(Ground { map: Map { flat, cells }, is_exit });
        loop {
            let narrow = rounds(&ground, wide, parts, self.cutoff / 2)?;
            wide = ground.map.run(narrow, self.cutoff)?;
        }
    }
}

impl Solver for Parallel {
    fn name(&self) -> &str {
        "parallel"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        self.search(grid).break_value().flatten()
    }
}

/// Searches until it has the answer, or a front of at most `narrowest`.
fn rounds(
    ground: &Arc<Ground>,
    level: Level,
    count: usize,
    narrowest: usize,
) -> ControlFlow<Option<Escape>, Level> {
    let (Level { entries: mut front, mut minute }, map) = (level, &ground.map);
    if let Some(escape) = front.iter().find_map(|&entry| map.escape(entry, minute)) {
        return Break(Some(escape));
    }
    let crew = Crew::hire(ground, count);
    share(&mut front, &mut crew.parts());
    loop {
        let mut parts = crew.play_round();
        if let Some(Arrival { cell, minutes, .. }) = first_escape(&parts) {
            return Break(Some(Escape::new(minute + minutes + 1, map.flat.position(cell))));
        }
        if !parts.iter().any(|part| part.has_runner()) {
            return Break(None);
        }
        minute += ROUND_MINUTES;

        let widths = || parts.iter().map(|part| part.front().len());
        let width: usize = widths().sum();
        if width <= narrowest || widths().any(|each| each * count > width + width / 16) {
            front.clear();
            parts.iter().for_each(|part| front.extend(part.front()));
            if width <= narrowest {
                front.sort_unstable();
                return Continue(Level::new(front, minute));
            }
            share(&mut front, &mut parts);
        }
    }
}

/// Gives each part the same number of entries, from the top of the grid down.
fn share(mut front: &mut [u32], parts: &mut [MutexGuard<Part>]) {
    for (left, part) in (1..=parts.len()).rev().zip(parts) {
        let count = front.len() / left;
        if count < front.len() {
            front.select_nth_unstable_by_key(count, |entry| entry & !RUNNER);
        }
        let (own, rest) = front.split_at_mut(count);
        part.start_from(own);
        front = rest;
    }
}

/// What counts is each exit's earliest arrival, the hazard's in a tie.
fn first_escape(parts: &[MutexGuard<Part>]) -> Option<Arrival> {
    let mut arrivals = Vec::from_iter(parts.iter().flat_map(|part| &part.arrivals).copied());
    arrivals.sort_unstable();
    arrivals.dedup_by_key(|arrival| arrival.cell);
    arrivals.into_iter().filter(|arrival| arrival.is_runner).min_by_key(|arrival| arrival.minutes)
}
