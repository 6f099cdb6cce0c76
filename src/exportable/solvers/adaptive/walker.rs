//! One walker's six minutes.

use crate::exportable::solvers::tiles::board::Board;
use crate::exportable::solvers::tiles::front::Side;
use crate::exportable::solvers::tiles::lattice::{Point, Word, EVEN, ODD};

/// Two minutes add one point on every side, and a walker is 3 from its word's edge.
pub const WALK_MINUTES: u32 = 6;
/// The bit of a walker's first point: at 3 in both `u` and `v`.
pub const MIDDLE: u32 = 3 * 8 + 3;
/// A walker's four points, from its first.
const SQUARE: u64 = 0x0303;

#[derive(Clone, Copy)]
pub struct Walker {
    /// Of its word.
    pub corner: Point,
    /// Even points of the front, in the `SQUARE` at `MIDDLE`.
    pub points: u64,
    pub side: Side,
}

/// Where a walker gets to.
#[derive(Clone, Copy)]
pub struct Walk {
    pub word: Word,
    /// By colour.
    pub reached: [u64; 2],
    /// The points first reached in the last minute.
    pub ends: u64,
}

impl Walker {
    /// Makes a walker of the first of `points` and those next to it, and takes them
    /// out. They are in the word at `corner`. If there are none, it has none.
    #[inline]
    pub fn split_off(side: Side, corner: Point, points: &mut u64) -> Walker {
        let first = points.trailing_zeros() % 64;
        // At the end of a byte, the next bit is not the next point.
        let square = if first % 8 == 7 { SQUARE & 0x0101 } else { SQUARE };
        let own = (*points >> first) & square;
        *points ^= own << first;
        Walker { corner: corner.of_bit(first).plus(-3, -3), points: own << MIDDLE, side }
    }

    #[inline]
    pub fn front(&self) -> (Point, u64) {
        (self.corner, self.points)
    }

    /// As `Spread` does in a window.
    /// `behind` is odd points to keep out of, although the board shows them open.
    #[inline(always)]
    pub fn walk(self, board: &Board, behind: u64) -> Walk {
        let word = board.lattice.word(self.corner);
        let ground = [word.read(board.open[EVEN]) | self.points, word.read(board.open[ODD]) & !behind];
        let (mut before, mut even, mut odd) = (0, self.points, 0);
        for _ in 0..WALK_MINUTES / 2 {
            before = even;
            odd = odd_neighbours(even) & ground[ODD];
            even = even_neighbours(odd) & ground[EVEN];
        }
        Walk { word, reached: [even, odd], ends: even & !before }
    }
}

/// No bit can leave the word, so a rotation is a shift, and one that keeps its operand.
#[inline]
pub fn odd_neighbours(even: u64) -> u64 {
    let both_us = even | even.rotate_right(1);
    both_us | both_us.rotate_right(8)
}

#[inline]
pub fn even_neighbours(odd: u64) -> u64 {
    let both_us = odd | odd.rotate_left(1);
    both_us | both_us.rotate_left(8)
}

impl Walk {
    #[inline(always)]
    pub fn cross_off(self, board: &mut Board) {
        self.word.clear(board.open[EVEN], self.reached[EVEN]);
        self.word.clear(board.open[ODD], self.reached[ODD]);
    }
}
