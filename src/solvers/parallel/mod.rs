//! Wide levels split across rayon's threads. Thin ones go through [`lockstep`](super::lockstep).
//!
//! A *level* is the cells that are taken in the same step. One level of a 1000x1000 grid is a few
//! microseconds of work, and handing work to another core and hearing back costs a good part of that.
//! So the threads meet only once a *round*, of 32 levels, and share nothing in between. Each has a
//! *part*: a band of rows that it answers for, and a map of its own to search them on.
//!
//! In 32 steps nothing can reach a band from more than 32 rows away. So a part starts from the
//! level's cells in its band and in a *margin* of 32 rows on each side, and gets its band exactly
//! right. What it finds in the margins may be wrong, and is thrown away:
//!
//! ```text
//!     rows      0 ............. 468 ... 500 ... 532 ............. 1000
//!     part 1    |--------- band ---------| margin |
//!     part 2                    | margin |--------- band ---------|
//! ```
//!
//! The bands are cut anew for each round, to hold equal shares of the level. A part's map knows
//! nothing of what the others took, and need not. A cell's neighbours are in its own level, the one
//! before or the one after. So once the last two levels are closed, no search can get behind them.
//!
//! The price is the margins, which are searched twice, and a map for each thread.

mod crew;
mod part;

use self::crew::{Crew, PerPart, MOST_PARTS};
use self::part::{expand, Levels, Part, Round};
use crate::solvers::lockstep::{Map, Queue, BATCH, RUNNER};
use crate::{Escape, Grid, Solver};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// The bands are cut by about this many of a level's cells.
const SAMPLES: usize = 64;

pub(crate) struct Parallel {
    /// A grid of fewer cells is searched too soon to repay waking a thread and making its map.
    pub least_cells: usize,
    /// A level of more cells than this goes to the threads, until one has half as many.
    pub cutoff: usize,
    /// The levels in a round.
    pub round: u32,
    /// `None` for as many as there are threads.
    pub parts: Option<usize>,
}

impl Solver for Parallel {
    fn name(&self) -> &str {
        "parallel"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        self.search(grid).break_value().flatten()
    }
}

impl Parallel {
    /// The two limits come from `cargo bench --bench parts`.
    pub const TUNED: Parallel = Parallel { least_cells: 400_000, cutoff: 300, round: 32, parts: None };

    fn search(&self, grid: &Grid) -> ControlFlow<Option<Escape>> {
        let count = self.parts.unwrap_or_else(rayon::current_num_threads).min(MOST_PARTS);
        let may_split = count > 1 && grid.rows() * grid.cols() >= self.least_cells;
        let mut map = Map::new(grid);
        let mut queue = Queue::start(grid, &mut map)?;
        let mut parts = None;
        loop {
            queue.run_batch(&mut map, BATCH.min(4 * self.cutoff))?;
            if !may_split || queue.tail <= self.cutoff {
                continue;
            }
            let mut levels = whole_levels(queue, &mut map)?;
            if levels.last.len() > self.cutoff {
                let crew = Crew::hire(parts.get_or_insert_with(|| Part::several(grid, count)));
                crew.parts()[0].map = Some(map);
                levels = self.run_rounds(levels, &crew)?;
                map = crew.parts()[0].map.take().expect("it was only lent");
                levels.before.iter().chain(&levels.last).for_each(|&entry| map.close(entry));
                levels.last.sort_by_key(|entry| entry & RUNNER);
            }
            queue = Queue::of_level(levels.last, levels.steps);
        }
    }

    /// Searches until it has the answer, or a thin level.
    fn run_rounds(&self, mut levels: Levels, crew: &Crew) -> ControlFlow<Option<Escape>, Levels> {
        let mut parts = crew.parts();
        while levels.last.len() > self.cutoff / 2 {
            if levels.last.iter().all(|entry| entry & RUNNER == 0) {
                return Break(None);
            }
            let (cuts, steps) = (cuts(&levels.last, parts.len()), levels.steps + self.round);
            let start = Arc::new(levels);
            for (part, ends) in parts.iter_mut().zip(cuts.windows(2)) {
                part.task =
                    Some(Round { start: Arc::clone(&start), band: ends[0]..ends[1], length: self.round });
            }
            parts = crew.play_round(parts);
            if let Some(escape) = parts.iter().filter_map(|part| part.escape).min_by_key(|it| it.minutes) {
                return Break(Some(escape));
            }
            let before = PerPart::from_iter(parts.iter().map(|part| &part.before[..])).concat();
            let last = PerPart::from_iter(parts.iter().map(|part| &part.last[..])).concat();
            levels = Levels { before, last, steps };
        }
        Continue(levels)
    }
}

/// A batch ends anywhere in a level. This finishes that level, and takes the one after it whole.
fn whole_levels(queue: Queue, map: &mut Map) -> ControlFlow<Option<Escape>, Levels> {
    let Queue { entries, level_end, tail, steps, .. } = queue;
    let (mut before, mut last) = (entries[level_end..tail].to_vec(), Vec::new());
    let mut extend = |level: &mut Vec<u32>, from: &[u32], steps| {
        let end = expand::<false>(map, from, level, level.len(), steps, &(0..u32::MAX)).map_break(Some)?;
        level.truncate(end);
        Continue(())
    };
    extend(&mut before, &entries[..level_end], steps)?;
    extend(&mut last, &before, steps + 1)?;
    Continue(Levels { before, last, steps: steps + 2 })
}

/// The entries at which the bands start and end, so that each holds about as much of the level.
fn cuts(level: &[u32], count: usize) -> Vec<u32> {
    let mut sample = Vec::from_iter(level.iter().step_by(level.len().div_ceil(SAMPLES)));
    sample.sort_unstable();
    let inner = (1..count).map(|index| sample[index * sample.len() / count] & !RUNNER);
    [0].into_iter().chain(inner).chain([u32::MAX]).collect()
}
