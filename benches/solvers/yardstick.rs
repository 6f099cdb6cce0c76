//! The problem solved with the `pathfinding` crate.

use outrun::{Escape, Grid, Position, Solver};
use pathfinding::prelude::bfs_reach;
use std::cell::Cell;

/// What a Rust user would reach for: one merged search with `bfs_reach`, over
/// the smallest nodes that will do. The crate keeps its own visited set, so the
/// minute and the owner of each cell go in an array beside it.
pub struct Pathfinding;

impl Solver for Pathfinding {
    fn name(&self) -> &str {
        "(pathfinding)"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        const NOBODY: u32 = u32::MAX;
        let cols = grid.cols();
        let index = |at: Position| (at.row * cols + at.col) as u32;
        let position = |cell: u32| Position { row: cell as usize / cols, col: cell as usize % cols };
        // Twice the minute, plus 1 for the runner.
        let claims = vec![Cell::new(NOBODY); grid.rows() * cols];
        let mut is_exit = vec![false; claims.len()];
        grid.exits().for_each(|exit| is_exit[index(exit) as usize] = true);
        let runners_queued = Cell::new(0);
        let claim = |at: Position, value: u32| {
            let is_new = grid.is_floor(at) && claims[index(at) as usize].get() == NOBODY;
            is_new.then(|| {
                claims[index(at) as usize].set(value);
                runners_queued.set(runners_queued.get() + value % 2);
                index(at)
            })
        };

        // A made-up root gives the search its many sources, the hazards first.
        let sources = grid.hazards().map(|at| (at, 0)).chain([(grid.runner(), 1)]);
        let mut sources = Some(sources.filter_map(|(at, value)| claim(at, value)).collect::<Vec<_>>());
        let successors = |&cell: &u32| {
            let near = (cell != NOBODY).then(|| {
                let (Position { row, col }, value) = (position(cell), claims[cell as usize].get());
                let around =
                    [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)];
                around.map(|(row, col)| claim(Position { row, col }, value + 2))
            });
            sources.take().into_iter().flatten().chain(near.into_iter().flatten().flatten())
        };
        for cell in bfs_reach(NOBODY, successors).skip(1) {
            let value = claims[cell as usize].get();
            if value % 2 == 1 && is_exit[cell as usize] {
                return Some(Escape::new(value / 2 + 1, position(cell)));
            }
            runners_queued.set(runners_queued.get() - value % 2);
            if runners_queued.get() == 0 {
                break;
            }
        }
        None
    }
}
