//! Turns any solver's answer into moves.
//!
//! If the hazard could cut a shortest path to the exit, it would also be at the
//! exit in time. So every shortest path is safe, and this search ignores it.

use crate::exportable::grid::flat::Flat;
use crate::{Escape, Grid, Position};
use std::collections::VecDeque;

/// One move of the runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row before.
    Up,
    /// To the column before.
    Left,
    /// To the next column.
    Right,
    /// To the next row.
    Down,
}

impl Direction {
    /// Every direction. The opposite of `ALL[i]` is `ALL[3 - i]`.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Right, Direction::Down];

    /// Its letter in a route: `U`, `L`, `R` or `D`.
    pub fn initial(self) -> char {
        char::from(b"ULRD"[self as usize])
    }

    /// Where this move leads. Off the top or the left it wraps round, to a
    /// position that is in no grid.
    pub fn apply(self, Position { row, col }: Position) -> Position {
        match self {
            Direction::Up => Position { row: row.wrapping_sub(1), col },
            Direction::Left => Position { row, col: col.wrapping_sub(1) },
            Direction::Right => Position { row, col: col.wrapping_add(1) },
            Direction::Down => Position { row: row.wrapping_add(1), col },
        }
    }
}

const UNSEEN: u8 = 4;
const BLOCKED: u8 = 5;

/// The runner's moves to `escape.exit`, without the last step out.
///
/// `None` if the shortest way there does not take `escape.minutes`, which means
/// that `escape` is not an answer for this grid.
pub fn route(grid: &Grid, escape: Escape) -> Option<Vec<Direction>> {
    if !grid.is_floor(escape.exit) {
        return None;
    }
    let flat = Flat::new(grid);
    let (start, exit) = (flat.index(grid.runner()), flat.index(escape.exit));

    // Searching from the exit leaves each cell pointing the way there.
    let mut onward = flat.cells(grid, |is_floor| if is_floor { UNSEEN } else { BLOCKED });
    onward[exit] = BLOCKED;
    let mut queue = VecDeque::from([exit as u32]);
    while onward[start] == UNSEEN {
        let cell = queue.pop_front()? as usize;
        for (way, near) in (0..4).zip(flat.neighbours(cell)) {
            if onward[near] == UNSEEN {
                onward[near] = 3 - way;
                queue.push_back(near as u32);
            }
        }
    }

    let (mut moves, mut cell) = (Vec::new(), start);
    while cell != exit {
        let way = usize::from(onward[cell]);
        moves.push(Direction::ALL[way]);
        cell = flat.neighbours(cell)[way];
    }
    (moves.len() + 1 == escape.minutes as usize).then_some(moves)
}
