//! Rounds of one walker, for as long as it stays one. They need no list, and write nothing.
//!
//! Nobody else could enter its trail, and the walker itself could only step back
//! to the cells that it has just left. So it keeps those in a register, and crosses
//! off nothing but them, at the end. The trail stays open, shut in and without an exit.

use crate::exportable::solvers::adaptive::walker::{odd_neighbours, Walk, Walker, MIDDLE, WALK_MINUTES};
use crate::exportable::solvers::tiles::board::Board;
use crate::exportable::solvers::tiles::lattice::ODD;
use crate::exportable::vector::{Job, Vector};

/// A job of its own, since its loop needs all the registers.
pub struct Alone<'a, 'b> {
    pub walker: &'a mut Walker,
    pub board: &'a mut Board<'b>,
    /// The minute at which to stop anyway.
    pub until: u32,
}

impl Job for Alone<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Alone { walker: slot, board, until } = self;
        let (mut walker, mut behind) = (*slot, 0);
        while board.minute < until {
            let walk = walker.walk(board, behind);
            if walk.ends == 0 || board.holds_exit(walk.word, walk.reached) {
                break;
            }
            let mut others = walk.ends;
            let next = Walker::split_off(walker.side, walker.corner, &mut others);
            if others != 0 {
                break;
            }
            board.pass(WALK_MINUTES, std::iter::once(walker.front()));
            let recentred = walk.reached[ODD].rotate_right(walk.ends.trailing_zeros().wrapping_sub(MIDDLE));
            (walker, behind) = (next, recentred & odd_neighbours(next.points));
        }
        let word = board.lattice.word(walker.corner);
        Walk { word, reached: [walker.points, behind], ends: 0 }.cross_off(board);
        *slot = walker;
    }
}
