//! One walker's six minutes.
//!
//! Its *word* has a byte for each `v`, and in that a bit for each `u`. So the last `u` is one bit
//! to the right, the last `v` eight, and a minute is what it is in a window.
//!
//! A front is cut into walkers in the order of its bits. The first point starts a square of 2x2, and takes
//! along the others in that. In our piece of grid the runner has three points after a minute. `e(2,1)` comes
//! first, and its square holds `e(2,2)` but not `e(1,2)`. So they are two walkers, `a` and `b`:
//!
//! ```text
//!         v = 0  1  2           v = 0  1  2           v = 0  1  2
//!     u = 0   .  .  .               .  .  .               .  b  .
//!         1   .  .  b      ->       a  a  .      and      .  b  .
//!         2   .  a  a               .  .  a               .  .  .
//!     even, at minute 1         the odd points that each reaches in minute 2
//! ```
//!
//! Each has a word of its own, with its square in the middle, from bit 27.

use crate::solvers::adaptive::word::{Word, WORD_SIDE};
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Block, ByColour, Point, EVEN, ODD};

/// A walker's four points, from its first.
pub(crate) const SQUARE: u64 = 0b11 | (0b11 << WORD_SIDE);
/// From the square to each edge of the word.
pub(crate) const MARGIN: u32 = (WORD_SIDE - 2) / 2;
/// The bit of a walker's first point.
pub(crate) const MIDDLE: u32 = MARGIN * WORD_SIDE + MARGIN;
/// Two minutes add one point on every side, so any more would walk out of the word.
pub(crate) const WALK_MINUTES: u32 = 2 * MARGIN;
const _: () = assert!(WALK_MINUTES == WORD_SIDE - 2 && WORD_SIDE * WORD_SIDE == u64::BITS);

#[derive(Clone, Copy)]
pub(crate) struct Walker {
    /// Of its word.
    pub corner: Point,
    /// Even points of the front, in the `SQUARE` at `MIDDLE`.
    pub points: u64,
    pub side: Side,
}

/// What a walker has reached by each minute, on that minute's colour.
#[derive(Clone, Copy, Default)]
pub(crate) struct Walk {
    pub by_minute: [u64; WALK_MINUTES as usize + 1],
}

impl Walk {
    #[inline(always)]
    pub fn start(&self) -> u64 {
        self.by_minute[0]
    }

    /// On one colour: by its last minute, which for the odd one is the walk's last but one.
    #[inline(always)]
    fn by_the_end(&self, colour: usize) -> u64 {
        self.by_minute[WALK_MINUTES as usize - colour]
    }

    #[inline(always)]
    pub fn before_the_end(&self, colour: usize) -> u64 {
        self.by_minute[WALK_MINUTES as usize - colour - 2]
    }

    #[inline(always)]
    pub fn reached(&self) -> ByColour<u64> {
        [self.by_the_end(EVEN), self.by_the_end(ODD)]
    }

    /// The points first reached in that colour's last minute.
    #[inline(always)]
    pub fn ends(&self, colour: usize) -> u64 {
        self.by_the_end(colour) & !self.before_the_end(colour)
    }
}

/// The corner of the word that has this point at `MIDDLE`.
#[inline(always)]
pub(crate) fn corner_around(point: Point) -> Point {
    point.plus(-(MARGIN as i32), -(MARGIN as i32))
}

impl Walker {
    /// Makes a walker of the block's first point and those next to it, and takes them out. If there are none, it has none.
    #[inline]
    pub fn split_off(side: Side, block: &mut Block) -> Walker {
        let first = block.bits.trailing_zeros() % u64::BITS;
        // At the end of a byte, the next bit is not the next point.
        let square = if first % WORD_SIDE == WORD_SIDE - 1 { 1 | (1 << WORD_SIDE) } else { SQUARE };
        let own = (block.bits >> first) & square;
        block.bits ^= own << first;
        Walker { corner: corner_around(block.corner.of_bit(first)), points: own << MIDDLE, side }
    }

    #[inline]
    pub fn block(self) -> Block {
        Block { corner: self.corner, bits: self.points }
    }

    /// The points of its `word` that it may enter. Its own are among them, so that it can step back and forth.
    #[inline(always)]
    pub fn ground(self, word: Word, board: &Board) -> ByColour<u64> {
        [word.read(board.open[EVEN]) | self.points, word.read(board.open[ODD])]
    }

    /// As `Spread` does in a window.
    #[inline(always)]
    pub fn walk(self, ground: ByColour<u64>) -> Walk {
        debug_assert!(self.points & !(SQUARE << MIDDLE) == 0, "it could walk out of its word");
        let mut by_minute = [self.points; WALK_MINUTES as usize + 1];
        for pair in 0..MARGIN as usize {
            by_minute[2 * pair + 1] = odd_neighbours(by_minute[2 * pair]) & ground[ODD];
            by_minute[2 * pair + 2] = even_neighbours(by_minute[2 * pair + 1]) & ground[EVEN];
        }
        Walk { by_minute }
    }
}

/// No bit can leave the word, so a rotation is a shift, and one that keeps its operand.
#[inline]
pub(crate) fn odd_neighbours(even: u64) -> u64 {
    let and_last_u = even | even.rotate_right(1);
    and_last_u | and_last_u.rotate_right(WORD_SIDE)
}

#[inline]
pub(crate) fn even_neighbours(odd: u64) -> u64 {
    let and_next_u = odd | odd.rotate_left(1);
    and_next_u | and_next_u.rotate_left(WORD_SIDE)
}
