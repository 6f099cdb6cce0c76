//! The usual solution: hazard and runner in one queue, over one visited map.
//!
//! The hazards go in first, so each minute they move first and win ties. Whoever takes a cell
//! keeps it: a hazard behind the runner can never overtake it. So each cell is visited once, and
//! the search stops when the runner is out or has nowhere to go.

use crate::{Direction, Escape, Grid, Position, Solver};
use std::collections::VecDeque;

/// A cell holds one of these, or else which of its `neighbours` took it.
const OPEN: u8 = 4;
const SHUT: u8 = 5;

pub(crate) struct Queue;

impl Solver for Queue {
    fn name(&self) -> &str {
        "queue"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        search(grid).map(|(escape, _)| escape)
    }

    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let (escape, cells) = search(grid)?;
        let width = grid.cols() + 1;
        let mut cell = (escape.exit.row + 1) * width + escape.exit.col;
        let mut moves = vec![Direction::Up; escape.minutes as usize - 1];
        for step in moves.iter_mut().rev() {
            let back = usize::from(cells[cell]);
            (*step, cell) = (Direction::ALL[3 - back], neighbours(cell, width)[back]);
        }
        Some((escape, moves))
    }
}

/// Up, left, right and down, so the opposite of number `n` is `3 - n`.
fn neighbours(cell: usize, width: usize) -> [usize; 4] {
    [cell - width, cell - 1, cell + 1, cell + width]
}

fn search(grid: &Grid) -> Option<(Escape, Vec<u8>)> {
    // One flat array with a frame of wall, so that no step leaves it.
    let width = grid.cols() + 1;
    let index = |at: Position| (at.row + 1) * width + at.col;
    let mut cells = vec![SHUT; (grid.rows() + 2) * width];
    for (row, line) in (0..grid.rows()).zip(cells[width..].chunks_mut(width)) {
        let pairs = line.iter_mut().zip(grid.floor_in_row(row));
        pairs.for_each(|(cell, is_floor)| *cell = if is_floor { OPEN } else { SHUT });
    }
    let mut is_exit = vec![false; cells.len()];
    grid.exits().for_each(|exit| is_exit[index(exit)] = true);

    // An entry is a cell, and the minute in which the runner leaves it, or 0 for a hazard.
    let mut queue = VecDeque::new();
    let mut start = |at, minute| queue.push_back((index(at) as u32, minute));
    grid.hazards().for_each(|at| start(at, 0));
    start(grid.runner(), 1);
    queue.iter().for_each(|it| cells[it.0 as usize] = SHUT);
    let mut runners_queued = 1;
    while runners_queued > 0 {
        let (cell, minute) = queue.pop_front()?;
        let (cell, is_runner) = (cell as usize, minute > 0);
        if is_runner && is_exit[cell] {
            let (row, col) = (cell / width - 1, cell % width);
            return Some((Escape::new(minute, Position { row, col }), cells));
        }
        for (way, near) in (0..4).zip(neighbours(cell, width)) {
            if cells[near] == OPEN {
                cells[near] = 3 - way;
                queue.push_back((near as u32, minute + u32::from(is_runner)));
                runners_queued += u32::from(is_runner);
            }
        }
        runners_queued -= u32::from(is_runner);
    }
    None
}
