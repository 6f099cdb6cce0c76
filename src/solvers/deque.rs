//! Two passes over flat arrays: the textbook solution.
//!
//! First flood the whole grid from the hazards, and note when each cell falls.
//! Then search from the runner, entering only cells that fall later.
//!
//! ```text
//!     F . . .      0 1 2 3      . . . .
//!     . # J .  ->  1 # 3 4  ->  . # 0 1     the runner's 1 beats the fire's 4
//! ```
//!
//! It is the easiest to get right. It loses by its algorithm, not its
//! container: the first pass floods everything, even if the runner is out in a
//! few steps, and a time takes four bytes a cell.

use crate::grid::flat::Flat;
use crate::grid::Grid;
use crate::solvers::solver::{Escape, Solver};
use std::collections::VecDeque;

const NEVER: u32 = u32::MAX;

pub struct Deque;

impl Solver for Deque {
    fn name(&self) -> &str {
        "deque"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let flat = Flat::new(grid);
        let mut falls_at = hazard_times(grid, flat);
        let mut is_exit = vec![false; falls_at.len()];
        grid.exits().for_each(|exit| is_exit[flat.index(exit)] = true);

        let start = flat.index(grid.runner());
        falls_at[start] = 0;
        let mut queue = VecDeque::from([(start as u32, 1)]);
        while let Some((cell, next_minute)) = queue.pop_front() {
            if is_exit[cell as usize] {
                return Some(Escape::new(next_minute, flat.position(cell as usize)));
            }
            for near in flat.neighbours(cell as usize) {
                if next_minute < falls_at[near] {
                    // Fallen from the start, so that it is not entered twice.
                    falls_at[near] = 0;
                    queue.push_back((near as u32, next_minute + 1));
                }
            }
        }
        None
    }
}

/// The minute at which each cell falls. Walls count as fallen from the start.
fn hazard_times(grid: &Grid, flat: Flat) -> Vec<u32> {
    let mut falls_at = flat.cells(grid, |is_floor| if is_floor { NEVER } else { 0 });
    let mut queue = VecDeque::new();
    grid.hazards().map(|at| flat.index(at)).for_each(|cell| {
        falls_at[cell] = 0;
        queue.push_back(cell as u32);
    });
    while let Some(cell) = queue.pop_front() {
        let next_minute = falls_at[cell as usize] + 1;
        for near in flat.neighbours(cell as usize) {
            if falls_at[near] == NEVER {
                falls_at[near] = next_minute;
                queue.push_back(near as u32);
            }
        }
    }
    falls_at
}
