//! The way to an exit by a second search, for any solver that keeps no moves of its own.

use crate::{Direction, Grid, Position};

/// A hazard that could cut a shortest way to the exit would also reach the exit in time. So every
/// shortest way is safe, and this search ignores the hazards.
pub(crate) fn moves_to(grid: &Grid, exit: Position) -> Option<Vec<Direction>> {
    const SHUT: u8 = 4;
    const OPEN: u8 = 5;
    if exit.row >= grid.rows() || exit.col >= grid.cols() {
        return None;
    }
    // As in `queue`: wall lies all round, the width is odd, and a cell's number is the index of the one above it.
    let width = (grid.cols() as u32 + 1) as usize | 1;
    let mut cells = vec![SHUT; (grid.rows() + 2) * width];
    for (row, line) in (0..grid.rows()).zip(cells[width..].chunks_mut(width)) {
        line.iter_mut().zip(grid.floor_in_row(row)).for_each(|(cell, is_floor)| *cell += u8::from(is_floor));
    }
    let [mut at, exit] = [grid.runner(), exit].map(|at| at.row * width + at.col);

    // Searching from the exit leaves in each cell the move that leads back there.
    let (mut queue, mut head, mut tail) = (vec![exit as u32], 0, 1);
    while cells[at + width] == OPEN && at != exit {
        // Sliding the waiting cells back to the start keeps the queue in the cache.
        queue.copy_within(head..tail, 0);
        (head, tail) = (0, Some(tail - head).filter(|&waiting| waiting > 0)?);
        queue.resize(queue.len().max(tail + tail / 8 + 2048), 0);
        let queue = &mut queue[..];
        while head < tail && tail < queue.len() - 4 {
            let cell = queue[head] as usize;
            let around = &mut cells[cell..cell + 2 * width + 1];
            for (way, near) in (0..4).zip([0, width - 1, width + 1, 2 * width]) {
                if around[near] == OPEN {
                    around[near] = 3 - way;
                    (queue[tail], tail) = ((cell + near - width) as u32, tail + 1);
                }
            }
            head += 1;
        }
    }
    let mut moves = Vec::new();
    while at != exit {
        let step;
        (step, at) = match cells[at + width] {
            0 => (Direction::Up, at - width),
            1 => (Direction::Left, at - 1),
            2 => (Direction::Right, at + 1),
            _ => (Direction::Down, at + width),
        };
        moves.push(step);
    }
    Some(moves)
}
