//! The usual solution: hazard and runner in one queue, over one visited map.
//!
//! The hazards go in first, so each minute they move first and win ties. Whoever takes a cell
//! keeps it: a hazard behind the runner can never overtake it. So each cell is visited once, and
//! the search stops when the runner is out or has nowhere to go.

use crate::{Escape, Grid, Position, Solver};
use std::collections::VecDeque;

pub(crate) struct Queue;

impl Solver for Queue {
    fn name(&self) -> &str {
        "queue"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        // One flat array with a frame of wall, so that no step leaves it.
        let width = grid.cols() + 1;
        let index = |at: Position| (at.row + 1) * width + at.col;
        let mut is_open = Vec::with_capacity((grid.rows() + 2) * width);
        for row in 0..grid.rows() {
            is_open.resize((row + 1) * width, false);
            is_open.extend(grid.floor_in_row(row));
        }
        is_open.resize((grid.rows() + 2) * width, false);
        let mut is_exit = vec![false; is_open.len()];
        grid.exits().for_each(|exit| is_exit[index(exit)] = true);

        // An entry is a cell, and the minute in which the runner leaves it, or 0 for a hazard.
        let mut queue = VecDeque::new();
        for (at, minute) in grid.hazards().map(|at| (at, 0)).chain([(grid.runner(), 1)]) {
            is_open[index(at)] = false;
            queue.push_back((index(at) as u32, minute));
        }
        let mut runners_queued = 1;
        while runners_queued > 0 {
            let (cell, minute) = queue.pop_front()?;
            let (cell, is_runner) = (cell as usize, minute > 0);
            if is_runner && is_exit[cell] {
                let (row, col) = (cell / width - 1, cell % width);
                return Some(Escape::new(minute, Position { row, col }));
            }
            for near in [cell - width, cell - 1, cell + 1, cell + width] {
                if is_open[near] {
                    is_open[near] = false;
                    queue.push_back((near as u32, minute + u32::from(is_runner)));
                    runners_queued += u32::from(is_runner);
                }
            }
            runners_queued -= u32::from(is_runner);
        }
        None
    }
}
