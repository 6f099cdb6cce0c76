//! Each wide level split across threads; narrow ones go through [`lockstep`](super::lockstep).
//!
//! A level of a 1000x1000 grid is about three microseconds of work, and waking a
//! sleeping thread costs more than that. So while the front is wide, the helpers
//! stay awake and spin. Each thread keeps its own part of the front from level to
//! level, so nothing is merged and its cells stay in its cache:
//!
//! ```text
//!     leader   post | its own part  | add up | post | its own part | ..
//!     helper         | its own part |               | its own part  | ..
//! ```
//!
//! The leader moves entries over only when the parts drift apart in size. It also
//! does any part that no helper has begun, and never waits for one to begin. So a
//! busy pool costs time, but cannot hang it.
//!
//! Taking a cell needs no locked instruction. Colour the grid like a chessboard,
//! and give each hazard on the runner's colour a head start of one minute. Such a
//! hazard and the runner reach any cell an even number of minutes apart, so that
//! only turns a tie, which the hazard wins anyway, into a lead. From then on the two
//! sides are on opposite colours, and never want the same cell in the same minute.
//! If two threads take a cell for one side, it is listed twice, and the copy finds
//! no open neighbour.

mod crew;
mod part;

pub(crate) use part::Buffer;

use crate::solvers::lockstep::{take, Flags, Level, Map, OPEN, RUNNER};
use crate::{Escape, Grid, Solver};
use smallvec::SmallVec;
use std::cell::Cell;
use std::convert::Infallible;
use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::Arc;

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

pub(crate) struct Parallel<B = SmallVec<[u32; 4096]>> {
    /// Levels with more cells than this go to the threads.
    pub cutoff: usize,
    buffer: PhantomData<B>,
}

impl Parallel {
    /// The cut-off comes from `cargo bench --bench parts`.
    pub const TUNED: Parallel = Parallel::with_cutoff(300);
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
        let cutoff = if rayon::current_num_threads() > 1 { self.cutoff } else { usize::MAX };
        match self.search(grid, cutoff) {
            Break(answer) => answer,
            Continue(never) => match never {},
        }
    }
}

impl<B: Buffer> Parallel<B> {
    fn search(&self, grid: &Grid, cutoff: usize) -> ControlFlow<Option<Escape>, Infallible> {
        // Even a relaxed atomic costs a little, so there are none until the first wide level.
        let (map, sources) = Map::<Cell<u8>>::with_sources(grid);
        let mut wide = map.run(Level::new(with_head_start(&map, sources), 0), cutoff)?;
        let cells = map.cells.into_iter().map(|flags| AtomicU8::new(flags.get())).collect();
        let map = Arc::new(Map { flat: map.flat, cells });
        loop {
            let narrow = crew::run::<B>(&map, wide, cutoff / 2)?;
            wide = map.run(narrow, cutoff)?;
        }
    }
}

/// Moves the hazards that are on the runner's colour one minute ahead.
fn with_head_start(map: &Map<Cell<u8>>, mut sources: Vec<u32>) -> Vec<u32> {
    let colour = sources.last().map_or(0, |runner| runner % 2);
    let (flat, cells) = (map.flat, &map.cells[..]);
    let (mut ahead, mut kept) = (Vec::new(), 0);
    for index in 0..sources.len() {
        let entry = sources[index];
        if entry & RUNNER != 0 || entry % 2 != colour {
            (sources[kept], kept) = (entry, kept + 1);
            continue;
        }
        let around = flat.neighbours(entry as usize);
        // Where there are many, most have nowhere to go, and reading is enough.
        if around.iter().fold(0, |flags, &near| flags | cells[near].read()) & OPEN != 0 {
            ahead.extend(around.into_iter().filter(|&near| take(&cells[near]) == 1).map(|near| near as u32));
        }
    }
    sources.truncate(kept);
    sources.extend(ahead);
    sources
}
