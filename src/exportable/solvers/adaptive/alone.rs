//! Rounds of one walker, for as long as it stays one. They need no list, and write nothing.
//!
//! Nobody else could enter its trail, and the walker itself could only step back
//! to the cells that it has just left. So it keeps those in a register, and crosses
//! off nothing but them, at the end. The trail stays open, shut in and without an exit.
//!
//! Stairs and other corridors with a pattern show it the same ground again and again.
//! Then it makes the same move again, and no round has to wait for the one before.

use crate::exportable::solvers::adaptive::walker::{odd_neighbours, Walk, Walker, WALK_MINUTES};
use crate::exportable::solvers::adaptive::walker::{MIDDLE, SQUARE};
use crate::exportable::solvers::tiles::board::{Board, Note};
use crate::exportable::solvers::tiles::lattice::{EVEN, ODD};
use crate::exportable::vector::{Job, Vector};

/// Ground that has come again this often is likely to go on long enough to repay the change of loop.
const PATTERN: u32 = 8;

/// Goes on until about this minute at most. A job of its own, since its loop needs all the registers.
pub struct Alone<'a, 'b>(pub &'a mut Walker, pub &'a mut Board<'b>, pub u32);

impl Job for Alone<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Alone(slot, board, until) = self;
        let (start, mut notes) =
            (Lone { walker: *slot, behind: 0, minute: board.minute }, board.notes.take());
        let Lone { walker, behind, minute } =
            start.wander(board, until, |note| notes.iter_mut().for_each(|notes| notes.push(note)));
        (*slot, board.minute, board.notes) = (walker, minute, notes);
        board.cross_off(board.lattice.word(walker.corner), [walker.points, behind]);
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
    #[inline(always)]
    fn wander(mut self, board: &Board, until: u32, mut note: impl FnMut(Note)) -> Lone {
        let (mut last_ground, mut sightings) = (0, 0);
        while self.minute < until {
            let (word, ground) = self.walker.view(board, self.behind);
            let walk = self.walker.walk(ground);
            (last_ground, sightings) = (ground[ODD], u32::from(ground[ODD] == last_ground) * (sightings + 1));
            let is_plain = |_: &Lone| sightings < PATTERN && !board.holds_exit(word, walk.reached);
            // Its fifth minute will do to centre on, so the next loads can begin during the sixth.
            if let Some(next) = self.after(walk, ODD).filter(is_plain) {
                note(self.walker.note(self.minute));
                self = next;
            } else if let Some(later) = self.repeat(board, &mut note) {
                self = later;
            } else {
                break;
            }
        }
        self
    }

    /// The walker a round later. Its word moves so that the first of the walk's ends of
    /// this colour is in the middle. `None` if its points then do not fit a walker's square.
    #[inline(always)]
    fn after(self, Walk { reached, ends }: Walk, colour: usize) -> Option<Lone> {
        let centre = ends[colour].trailing_zeros();
        let corner = self.walker.corner.plus(-3, -3).of_bit(centre);
        let in_new_word = |bits: u64| bits.rotate_right(centre.wrapping_sub(MIDDLE));
        let points = in_new_word(ends[EVEN]);
        let behind = in_new_word(reached[ODD]) & odd_neighbours(points);

        let is_one_walker = points != 0 && points & !(SQUARE << MIDDLE) == 0;
        // At the end of a byte, which no odd point reaches, the next bit is not the next point.
        let wraps_round = colour == EVEN && centre % 8 == 7;
        let walker = Walker { corner, points, ..self.walker };
        (is_one_walker && !wraps_round).then_some(Lone { walker, behind, minute: self.minute + WALK_MINUTES })
    }

    /// Makes its next move, and again for as long as it finds the same ground.
    /// `None` if that move would end, split or touch an exit.
    #[cold]
    #[inline(never)]
    fn repeat(self, board: &Board, mut note: impl FnMut(Note)) -> Option<Lone> {
        let Lone { mut walker, mut minute, .. } = self;
        let (mut word, seen) = walker.view(board, self.behind);
        let (walk, mut is_same) = (walker.walk(seen), true);
        let next = self.after(walk, ODD).or_else(|| self.after(walk, EVEN))?;
        let (u, v) = next.walker.corner.minus(walker.corner);
        while is_same && !board.holds_exit(word, walk.reached) {
            note(walker.note(minute));
            (walker, minute) =
                (Walker { corner: walker.corner.plus(u, v), ..next.walker }, minute + WALK_MINUTES);
            let (next_word, [even, odd]) = walker.view(board, next.behind);
            (word, is_same) =
                (next_word, (even, odd, walker.points) == (seen[EVEN], seen[ODD], self.walker.points));
        }
        (minute > self.minute).then_some(Lone { walker, minute, ..next })
    }
}
