//! Rounds of one walker, for as long as it stays one. They need no list, and write nothing.
//!
//! Nobody else could enter its trail, and the walker itself could only step back
//! to the cells that it has just left. So it keeps those in a register, and crosses
//! off nothing but them, at the end. The trail stays open, shut in and without an exit.
//!
//! Stairs, and straight runs too short for a sprint, show it the same ground again and
//! again. Then it makes the same move again, and no round has to wait for the one before.

use crate::solvers::adaptive::walker::{even_neighbours, odd_neighbours, MIDDLE, SQUARE};
use crate::solvers::adaptive::walker::{Trail, Walk, Walker, WALK_MINUTES};
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::lattice::{EVEN, ODD};
use crate::vector::{Job, Vector};

/// If this many of the last 32 walks were like the one before, it pays to try each walk again.
const PATTERN: u32 = 8;

/// Goes on until about this minute at most. A job of its own, since its loop needs all the registers.
pub struct Alone<'a, 'b, T>(pub &'a mut Walker, pub &'a mut Board<'b>, pub &'a mut T, pub u32);

impl<T: Trail> Job for Alone<'_, '_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Alone(slot, board, trail, until) = self;
        let mut lone = Lone { walker: *slot, behind: 0, minute: board.minute };
        let (mut last_walk, mut repeats) = (0, 0u32);
        board.assert_same_lengths();
        while lone.minute < until {
            let (word, ground) = lone.walker.view(board, lone.behind);
            let (last, walk) = (lone.walker, lone.walker.walk(ground));
            match lone.after(&walk) {
                Some(next) if !board.holds_exit(word, walk.reached()) => {
                    trail.lone_round(lone.minute, last, &walk);
                    lone = next;
                }
                _ => break,
            }
            (last_walk, repeats) = (walk.0[5], (repeats << 1) | u32::from(walk.0[5] == last_walk));
            let (u, v) = lone.walker.corner.minus(last.corner);
            while repeats.count_ones() >= PATTERN && lone.can_repeat(&walk, board) {
                trail.lone_round(lone.minute, lone.walker, &walk);
                lone.walker.corner = lone.walker.corner.plus(u, v);
                (lone.minute, repeats) = (lone.minute + WALK_MINUTES, (repeats << 1) | 1);
            }
        }
        (*slot, board.minute) = (lone.walker, lone.minute);
        board.cross_off(board.lattice.word(lone.walker.corner), [lone.walker.points, lone.behind]);
    }
}

#[derive(Clone, Copy)]
struct Lone {
    walker: Walker,
    /// The odd points that it has just left.
    behind: u64,
    minute: u32,
}

impl Lone {
    /// The walker a round later, or `None` if its points then do not fit a walker's square.
    #[inline(always)]
    fn after(self, walk: &Walk) -> Option<Lone> {
        // Its word is centred on where it was in the fifth minute, so the next loads can begin during the sixth.
        let centre = walk.ends(ODD).trailing_zeros();
        let corner = self.walker.corner.plus(-3, -3).of_bit(centre);
        let in_new_word = |bits: u64| bits.rotate_right(centre.wrapping_sub(MIDDLE));
        let points = in_new_word(walk.ends(EVEN));
        // Further off, the rotation may have brought in points from the word's other side.
        let behind = in_new_word(walk.reached()[ODD]) & odd_neighbours(SQUARE << MIDDLE);

        let is_one_walker = points != 0 && points & !(SQUARE << MIDDLE) == 0;
        let walker = Walker { corner, points, ..self.walker };
        is_one_walker.then_some(Lone { walker, behind, minute: self.minute + WALK_MINUTES })
    }

    /// Whether it would make the same `walk` from here, past no exit. Ground that the walk did not look at may differ.
    #[inline(always)]
    fn can_repeat(self, walk: &Walk, board: &Board) -> bool {
        let ((word, ground), reached) = (self.walker.view(board, self.behind), walk.reached());
        let looked_at = [even_neighbours(reached[ODD]), odd_neighbours(walk.0[0] | walk.0[4])];
        let is_same = |colour: usize| ground[colour] & looked_at[colour] == reached[colour];
        self.walker.points == walk.0[0] && is_same(EVEN) && is_same(ODD) && !board.holds_exit(word, reached)
    }
}
