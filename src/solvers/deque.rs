//! The textbook solution: two passes over a flat array.
//!
//! First spread the hazard over the whole grid, and note the minute in which each cell falls.
//! Then search from the runner, entering only cells that fall later. It is the easiest to get
//! right. It loses by its algorithm, not by `VecDeque`: it visits every cell, and many twice.

use crate::{Escape, Grid, Position, Solver};
use std::collections::VecDeque;

pub(crate) struct Deque;

impl Solver for Deque {
    fn name(&self) -> &str {
        "deque"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        // Walls have fallen from the start, and a frame of them keeps every step inside.
        let width = grid.cols() + 1;
        let index = |at: Position| (at.row + 1) * width + at.col;
        let mut falls_at = Vec::with_capacity((grid.rows() + 2) * width);
        for row in 0..grid.rows() {
            falls_at.resize((row + 1) * width, 0);
            let never_if = |is_floor| if is_floor { u32::MAX } else { 0 };
            falls_at.extend(grid.floor_in_row(row).map(never_if));
        }
        falls_at.resize((grid.rows() + 2) * width, 0);
        let mut is_exit = vec![false; falls_at.len()];
        grid.exits().for_each(|exit| is_exit[index(exit)] = true);

        // Both passes are one search: enter a cell if it falls later, and make it fall now.
        let mut search = |mut queue: VecDeque<u32>, is_runner: bool| {
            queue.iter().for_each(|&cell| falls_at[cell as usize] = 0);
            while let Some(cell) = queue.pop_front().map(|cell| cell as usize) {
                let next_minute = falls_at[cell] + 1;
                if is_runner && is_exit[cell] {
                    let (row, col) = (cell / width - 1, cell % width);
                    return Some(Escape::new(next_minute, Position { row, col }));
                }
                for near in [cell - width, cell - 1, cell + 1, cell + width] {
                    if next_minute < falls_at[near] {
                        falls_at[near] = next_minute;
                        queue.push_back(near as u32);
                    }
                }
            }
            None
        };
        search(grid.hazards().map(|at| index(at) as u32).collect(), false);
        search(VecDeque::from([index(grid.runner()) as u32]), true)
    }
}
