//! When to leave the tiles for the walkers.

use crate::solvers::adaptive::walker::Trail;
use crate::solvers::adaptive::walkers::{Stint, Walkers};
use crate::solvers::tiles::board::{Board, Progress, Trim};
use crate::solvers::tiles::front::Front;
use crate::solvers::tiles::rounds::Shortcut;
use crate::vector::Vector;

/// A front is thin with at most this many points to a tile.
const POINTS_A_TILE: usize = 2;
/// Or if it still has this few when the search is well under way, as in wide corridors, which may be straight.
const FEW_POINTS: usize = 24;
/// A shorter stint does not repay the change there and back.
const WORTHWHILE_MINUTES: u32 = 200;
/// The most minutes between tries, so that a front which is thin but crowded pays little for them.
const LONGEST_WAIT: u32 = 2048;

#[derive(Default)]
pub struct Switch<T = ()> {
    pub trail: T,
    pub walkers: Walkers,
    /// The minute of the next try, and how long the wait for it is.
    due: u32,
    wait: u32,
    /// How much of the search the walkers did, sprints included.
    pub minutes_walked: u32,
}

impl<T: Trail> Shortcut for Switch<T> {
    #[inline(always)]
    fn take<V: Vector>(&mut self, board: &mut Board, front: &mut Front) -> Progress {
        if board.minute < self.due || !is_thin(front, board.minute) {
            return self.trail.take::<V>(board, front);
        }
        let start = board.minute;
        self.walkers.leave_tiles(front);
        let progress = V::apart(Stint(&mut self.walkers, &mut *board, &mut self.trail));
        let minutes = board.minute - start;
        self.minutes_walked += minutes;
        progress?;
        self.wait =
            if minutes < WORTHWHILE_MINUTES { LONGEST_WAIT.min(2 * self.wait + 16) } else { self.wait / 4 };
        self.due = board.minute + self.wait;
        self.walkers.return_to_tiles(front, &board.lattice);
        V::apart(Trim(board, front))?;
        self.trail.take::<V>(board, front)
    }
}

#[inline(always)]
fn is_thin(front: &Front, minute: u32) -> bool {
    let (mut points, few) = (0, if minute > WORTHWHILE_MINUTES { FEW_POINTS } else { 0 });
    front.tiles().iter().all(|tile| {
        points += tile.blocks().map(|(_, bits)| bits.count_ones() as usize).sum::<usize>();
        points <= few.max(POINTS_A_TILE * front.tiles().len())
    })
}
