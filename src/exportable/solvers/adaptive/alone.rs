//! Rounds of one walker, for as long as it stays one. They need no list, and write nothing.
//!
//! Nobody else could enter its trail, and the walker itself could only step back
//! to the cells that it has just left. So it keeps those in a register, and crosses
//! off nothing but them, at the end. The trail stays open, shut in and without an exit.
//!
//! Stairs and other corridors with a pattern show it the same ground again and again.
//! Then it makes the same move again, and no round has to wait for the one before.

use crate::exportable::solvers::adaptive::walker::{odd_neighbours, Trail, Walk, Walker, WALK_MINUTES};
use crate::exportable::solvers::adaptive::walker::{MIDDLE, SQUARE};
use crate::exportable::solvers::tiles::board::Board;
use crate::exportable::solvers::tiles::lattice::{EVEN, ODD};
use crate::exportable::vector::{Job, Vector};

/// Ground that has come again this often is likely to go on long enough to repay the change of loop.
const PATTERN: u32 = 4;

/// Goes on until about this minute at most. A job of its own, since its loop needs all the registers.
pub struct Alone<'a, 'b, T>(pub &'a mut Walker, pub &'a mut Board<'b>, pub &'a mut T, pub u32);

impl<T: Trail> Job for Alone<'_, '_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Alone(slot, board, trail, until) = self;
        let mut lone = Lone { walker: *slot, behind: 0, minute: board.minute };
        let (mut last_ground, mut sightings) = (0, 0);
        board.assert_same_lengths();
        while lone.minute < until {
            let (word, ground) = lone.walker.view(board, lone.behind);
            let (last, walk) = (lone.walker, lone.walker.walk(ground));
            // Its fifth minute will mostly do to centre on, so the next loads can begin during the sixth.
            match lone.after(&walk, ODD).or_else(|| lone.after(&walk, EVEN)) {
                Some(next) if !board.holds_exit(word, walk.reached()) => {
                    trail.lone_round(lone.minute, last, &walk);
                    lone = next;
                }
                _ => break,
            }
            (last_ground, sightings) = (ground[ODD], u32::from(ground[ODD] == last_ground) * (sightings + 1));
            let (u, v) = lone.walker.corner.minus(last.corner);
            while sightings >= PATTERN && lone.walker.points == last.points {
                let (word, [even, odd]) = lone.walker.view(board, lone.behind);
                if even != ground[EVEN] || odd != ground[ODD] || board.holds_exit(word, walk.reached()) {
                    break;
                }
                trail.lone_round(lone.minute, lone.walker, &walk);
                (lone.walker.corner, lone.minute) =
                    (lone.walker.corner.plus(u, v), lone.minute + WALK_MINUTES);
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
    /// The walker a round later. Its word moves so that the first of the walk's ends of
    /// this colour is in the middle. `None` if its points then do not fit a walker's square.
    #[inline(always)]
    fn after(self, walk: &Walk, colour: usize) -> Option<Lone> {
        let centre = walk.ends(colour).trailing_zeros();
        let corner = self.walker.corner.plus(-3, -3).of_bit(centre);
        let in_new_word = |bits: u64| bits.rotate_right(centre.wrapping_sub(MIDDLE));
        let points = in_new_word(walk.ends(EVEN));
        let behind = in_new_word(walk.reached()[ODD]) & odd_neighbours(points);

        let is_one_walker = points != 0 && points & !(SQUARE << MIDDLE) == 0;
        // At the end of a byte, which no odd point reaches, the next bit is not the next point.
        let wraps_round = colour == EVEN && centre % 8 == 7;
        let walker = Walker { corner, points, ..self.walker };
        (is_one_walker && !wraps_round).then_some(Lone { walker, behind, minute: self.minute + WALK_MINUTES })
    }
}
