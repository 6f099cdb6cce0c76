//! One walker's six minutes.

use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Point, Word, EVEN, ODD};
use crate::solvers::tiles::rounds::Shortcut;

/// Two minutes add one point on every side, and a walker is 3 from its word's edge.
pub const WALK_MINUTES: u32 = 6;
/// The bit of a walker's first point: at 3 in both `u` and `v`.
pub const MIDDLE: u32 = 3 * 8 + 3;
/// A walker's four points, from its first.
pub const SQUARE: u64 = 0x0303;

#[derive(Clone, Copy)]
pub struct Walker {
    /// Of its word.
    pub corner: Point,
    /// Even points of the front, in the `SQUARE` at `MIDDLE`.
    pub points: u64,
    pub side: Side,
}

/// What a walker has reached by each minute, on that minute's colour.
#[derive(Clone, Copy)]
pub struct Walk(pub [u64; WALK_MINUTES as usize + 1]);

impl Walk {
    /// By colour.
    #[inline(always)]
    pub fn reached(&self) -> [u64; 2] {
        [self.0[6], self.0[5]]
    }

    /// The points first reached in that colour's last minute.
    #[inline(always)]
    pub fn ends(&self, colour: usize) -> u64 {
        self.0[6 - colour] & !self.0[4 - colour]
    }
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

    /// Its word, and by colour the points there that it may enter.
    /// `behind` is odd points to keep out of, although the board shows them open.
    #[inline(always)]
    pub fn view(self, board: &Board, behind: u64) -> (Word, [u64; 2]) {
        let word = board.lattice.word(self.corner);
        (word, [word.read(board.open[EVEN]) | self.points, word.read(board.open[ODD]) & !behind])
    }

    /// As `Spread` does in a window.
    #[inline(always)]
    pub fn walk(self, ground: [u64; 2]) -> Walk {
        debug_assert!(self.points & !(SQUARE << MIDDLE) == 0, "it could walk out of its word");
        let mut minutes = [self.points; WALK_MINUTES as usize + 1];
        for minute in [1, 3, 5] {
            minutes[minute] = odd_neighbours(minutes[minute - 1]) & ground[ODD];
            minutes[minute + 1] = even_neighbours(minutes[minute]) & ground[EVEN];
        }
        Walk(minutes)
    }
}

/// Hears of each round before it is made, so as to find the route. A search that wants none has `()`.
pub trait Trail: Shortcut {
    fn round(&mut self, _minute: u32, _: &[Walker]) {}
    fn lone_round(&mut self, _minute: u32, _: Walker, _: &Walk) {}
}

impl Trail for () {}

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
