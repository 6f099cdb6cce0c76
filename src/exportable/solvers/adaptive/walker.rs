//! One walker's six minutes.

use crate::exportable::solvers::tiles::board::{Board, Note};
use crate::exportable::solvers::tiles::front::Side;
use crate::exportable::solvers::tiles::lattice::{Point, Word, EVEN, ODD};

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

/// Where a walker gets to, by colour.
#[derive(Clone, Copy, Default)]
pub struct Walk {
    pub reached: [u64; 2],
    /// The points first reached in that colour's last minute.
    pub ends: [u64; 2],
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
    pub fn note(&self, minute: u32) -> Note {
        Note { corner: self.corner.plus(0, 3), bits: (self.points >> 24) as u32, minute }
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
        let (mut before, mut reached) = ([0; 2], [self.points, 0]);
        for _ in 0..WALK_MINUTES / 2 {
            let odd = odd_neighbours(reached[EVEN]) & ground[ODD];
            (before, reached) = (reached, [even_neighbours(odd) & ground[EVEN], odd]);
        }
        Walk { reached, ends: [reached[EVEN] & !before[EVEN], reached[ODD] & !before[ODD]] }
    }
}

/// Moves the clock on by a round that these walkers begin.
#[inline(always)]
pub fn pass(board: &mut Board, minutes: u32, walkers: &[Walker]) {
    let (minute, runners) = (board.minute, walkers.iter().filter(|walker| walker.side == Side::Runner));
    if let Some(notes) = &mut board.notes {
        notes.extend(runners.map(|walker| walker.note(minute)));
    }
    board.minute += minutes;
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
