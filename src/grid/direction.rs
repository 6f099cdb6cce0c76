//! The four moves.

use crate::Position;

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

    /// The move that undoes this one.
    pub fn opposite(self) -> Direction {
        Direction::ALL[3 - self as usize]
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
