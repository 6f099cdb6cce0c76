//! The textbook solution: two passes over a flat array, each with a `VecDeque`.
//!
//! First spread the hazard over the whole grid, and note in which step each cell falls to it. Then
//! search from the runner, and enter only cells that fall later than the runner gets there.
//!
//! It is the easiest to get right. It loses mostly by its algorithm: the hazard visits every cell
//! that it can, even if the runner is out in one step, and the runner then visits many of them again.
//! A cell also takes four bytes, so less of the grid stays in the cache.

use crate::{Escape, Grid, Position, Solver};
use std::collections::VecDeque;

pub(crate) struct Deque;

impl Solver for Deque {
    fn name(&self) -> &str {
        "deque"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        // Walls have fallen from the start, and a frame of them keeps every step inside.
        // An odd width spreads a column's cells over the whole cache.
        let width = (grid.cols() as u32 + 1) as usize | 1;
        let index = move |at: Position| (at.row + 1) * width + at.col;
        let mut falls_at = Vec::with_capacity((grid.rows() + 2) * width);
        for row in 0..grid.rows() {
            falls_at.resize((row + 1) * width, 0);
            let never_if = |is_floor| if is_floor { u32::MAX } else { 0 };
            falls_at.extend(grid.floor_in_row(row).map(never_if));
        }
        falls_at.resize((grid.rows() + 2) * width, 0);
        let mut is_exit = vec![false; falls_at.len()];
        grid.exits().for_each(|exit| is_exit[index(exit)] = true);

        let mut hazards = VecDeque::new();
        grid.hazards().for_each(|at| hazards.push_back(index(at) as u32));
        search(&mut falls_at, width, hazards, |_| false);
        let runner = VecDeque::from([index(grid.runner()) as u32]);
        let exit = search(&mut falls_at, width, runner, |cell| is_exit[cell])?;
        Some(Escape::new(falls_at[exit] + 1, Position { row: exit / width - 1, col: exit % width }))
    }
}

/// Both passes are one search: enter a cell if it falls later, and make it fall now.
#[inline(never)]
fn search(
    falls_at: &mut [u32],
    width: usize,
    mut queue: VecDeque<u32>,
    is_goal: impl Fn(usize) -> bool,
) -> Option<usize> {
    queue.iter().for_each(|&cell| falls_at[cell as usize] = 0);
    loop {
        let cell = queue.pop_front()? as usize;
        if is_goal(cell) {
            return Some(cell);
        }
        let next_step = falls_at[cell] + 1;
        for near in [cell - 1, cell + 1, cell - width, cell + width] {
            if next_step < falls_at[near] {
                falls_at[near] = next_step;
                queue.push_back(near as u32);
            }
        }
    }
}
