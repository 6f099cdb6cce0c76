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
    #[inline]
    pub fn initial(self) -> char {
        // A sum, since a loop over a long route then becomes vector code, and one with a table does not.
        let when = |way: Direction, initial: u8| u8::from(self == way).wrapping_neg() & initial;
        char::from(
            when(Self::Up, b'U') + when(Self::Left, b'L') + when(Self::Right, b'R') + when(Self::Down, b'D'),
        )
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
