//! The way to an exit by a second search, for any solver that keeps no moves of its own.

use crate::{Direction, Grid, Position};

/// A hazard that could cut a shortest way to the exit would also reach the exit in time. So every
/// shortest way is safe, and this search ignores the hazards.
pub(crate) fn moves_to(grid: &Grid, exit: Position) -> Option<Vec<Direction>> {
    const OPEN: u8 = 4;
    const SHUT: u8 = 5;
    let width = grid.cols() + 1;
    let index = |at: Position| (at.row + 1) * width + at.col;
    let around = |cell: usize| [cell - width, cell - 1, cell + 1, cell + width];
    let mut cells = vec![SHUT; (grid.rows() + 2) * width];
    for (row, line) in cells.chunks_mut(width).skip(1).take(grid.rows()).enumerate() {
        line.iter_mut().zip(grid.floor_in_row(row)).for_each(|(cell, is_floor)| *cell -= u8::from(is_floor));
    }
    if exit.row >= grid.rows() || exit.col >= grid.cols() {
        return None;
    }

    // Searching from the exit leaves in each cell the move that leads back there.
    let (mut at, exit) = (index(grid.runner()), index(exit));
    let mut queue = std::collections::VecDeque::from([exit as u32]);
    while cells[at] == OPEN && at != exit {
        for (way, near) in (0..4).zip(around(queue.pop_front()? as usize)) {
            if cells[near] == OPEN {
                cells[near] = 3 - way;
                queue.push_back(near as u32);
            }
        }
    }
    let mut moves = Vec::new();
    while at != exit {
        moves.push(Direction::ALL[usize::from(cells[at])]);
        at = around(at)[usize::from(cells[at])];
    }
    Some(moves)
}
