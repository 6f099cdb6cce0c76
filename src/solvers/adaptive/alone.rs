//! Rounds of one walker, for as long as it stays one. They need no list, and write nothing.
//!
//! Nobody else could enter its trail, and the walker itself could only step back
//! to the cells that it has just left. So it keeps those in a register, and crosses
//! off nothing but them, at the end. The trail stays open, shut in and without an exit.
//!
//! Stairs, and straight runs too short for a sprint, show it the same ground again and
//! again. Then it makes the same move again, and no round has to wait for the one before.

use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::tuning::PATTERN;
use crate::solvers::adaptive::walker::{corner_around, even_neighbours, odd_neighbours};
use crate::solvers::adaptive::walker::{Walk, Walker, MIDDLE, SQUARE, WALK_MINUTES};
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::lattice::{ByColour, EVEN, ODD};

/// Goes on until about this minute at most. It stops short of a round that would split the walker, end it or touch an exit.
#[inline(always)]
pub(crate) fn walk_on(walker: &mut Walker, until: u32, board: &mut Board, journal: &mut impl WalkJournal) {
    let mut lone = Lone { walker: *walker, behind: 0, minute: board.minute };
    let mut last_shape = 0;
    // A bit for each of the latest walks, set if it was like the one before.
    let mut repeats = 0u32;
    board.assert_same_lengths();
    while lone.minute < until {
        let word = Word::at(&board.lattice, lone.walker.corner);
        let walk = lone.walker.walk(lone.ground(word, board));
        let next = match lone.after(&walk) {
            Some(next) if !word.has_exit_among(board, walk.reached()) => next,
            _ => break,
        };
        journal.lone_walk(&board.lattice, lone.minute, lone.walker, &walk);
        let stride = next.walker.corner.minus(lone.walker.corner);
        lone = next;

        let shape = walk.reached()[ODD];
        repeats = (repeats << 1) | u32::from(shape == last_shape);
        last_shape = shape;
        while repeats.count_ones() >= PATTERN && lone.can_repeat(&walk, board) {
            journal.repeated_walk(&board.lattice, lone.minute, lone.walker, &walk);
            lone.walker.corner = lone.walker.corner.plus(stride.u, stride.v);
            lone.minute += WALK_MINUTES;
            repeats = (repeats << 1) | 1;
        }
    }
    *walker = lone.walker;
    board.minute = lone.minute;
    Word::at(&board.lattice, walker.corner).cross_off(board, [walker.points, lone.behind]);
}

#[derive(Clone, Copy)]
struct Lone {
    walker: Walker,
    /// The odd points that it has just left, which the board still shows open.
    behind: u64,
    minute: u32,
}

impl Lone {
    #[inline(always)]
    fn ground(self, word: Word, board: &Board) -> ByColour<u64> {
        let [even, odd] = self.walker.ground(word, board);
        [even, odd & !self.behind]
    }

    /// The walker a round later, or `None` if its points then do not fit a walker's square.
    ///
    /// An odd point's neighbours are the square that starts at it. So the next word can be centred on
    /// where it is in the fifth minute, and its loads can begin during the sixth. Heading right:
    ///
    /// ```text
    ///     minute     0        1        2        3        4        5        6
    ///     point    e(3,3)   o(3,3)   e(4,4)   o(4,4)   e(5,5)   o(5,5)   e(6,6)      in this word
    ///                                                           o(3,3)   e(4,4)      in the next
    /// ```
    #[inline(always)]
    fn after(self, walk: &Walk) -> Option<Lone> {
        let centre = walk.ends(ODD).trailing_zeros();
        let corner = corner_around(self.walker.corner).of_bit(centre);
        let in_next_word = |bits: u64| bits.rotate_right(centre.wrapping_sub(MIDDLE));
        let points = in_next_word(walk.ends(EVEN));
        // Further off, the rotation may have brought in points from the word's other side.
        let behind = in_next_word(walk.reached()[ODD]) & odd_neighbours(SQUARE << MIDDLE);

        let is_one_walker = points != 0 && points & !(SQUARE << MIDDLE) == 0;
        let walker = Walker { corner, points, ..self.walker };
        is_one_walker.then_some(Lone { walker, behind, minute: self.minute + WALK_MINUTES })
    }

    /// Whether it would make the same `walk` from here, past no exit. Ground that the walk did not look at may differ.
    #[inline(always)]
    fn can_repeat(self, walk: &Walk, board: &Board) -> bool {
        let word = Word::at(&board.lattice, self.walker.corner);
        let ground = self.ground(word, board);
        let reached = walk.reached();
        let looked_at =
            [even_neighbours(reached[ODD]), odd_neighbours(walk.start() | walk.before_the_end(EVEN))];
        let is_same = |colour: usize| ground[colour] & looked_at[colour] == reached[colour];
        self.walker.points == walk.start()
            && is_same(EVEN)
            && is_same(ODD)
            && !word.has_exit_among(board, reached)
    }
}
