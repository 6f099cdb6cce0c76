//! When to leave the tiles for the walkers.

use crate::exportable::solvers::adaptive::walkers::{Stint, Walkers};
use crate::exportable::solvers::tiles::board::{Board, Progress};
use crate::exportable::solvers::tiles::front::Front;
use crate::exportable::solvers::tiles::Shortcut;
use crate::exportable::vector::{run_best, Vector};
use std::ops::ControlFlow::Continue;

/// A front is thin with at most this many points to a tile.
const POINTS_A_TILE: usize = 2;
/// A shorter stint does not repay the change there and back.
const WORTHWHILE_MINUTES: u32 = 200;
/// The most minutes between tries, so that a front which is thin but crowded pays little for them.
const LONGEST_WAIT: u32 = 2048;

#[derive(Default)]
pub struct Switch {
    pub walkers: Walkers,
    /// The minute of the next try, and how long the wait for it is.
    due: u32,
    wait: u32,
    /// How much of the search the walkers did, sprints included.
    pub minutes_walked: u32,
}

impl Shortcut for &mut Switch {
    #[inline(always)]
    fn take<V: Vector>(&mut self, board: &mut Board, front: &mut Front) -> Progress {
        if board.minute < self.due || !is_thin(front) {
            return Continue(());
        }
        let start = board.minute;
        self.walkers.leave_tiles(front);
        let progress = run_best(Stint(&mut self.walkers, &mut *board));
        let minutes = board.minute - start;
        self.minutes_walked += minutes;
        progress?;
        self.wait =
            if minutes < WORTHWHILE_MINUTES { LONGEST_WAIT.min(2 * self.wait + 16) } else { self.wait / 4 };
        self.due = board.minute + self.wait;
        self.walkers.return_to_tiles(front, &board.lattice);
        front.trim::<V>(board)
    }
}

#[inline(always)]
fn is_thin(front: &Front) -> bool {
    let mut points = 0;
    for tile in front.tiles() {
        points += tile.blocks().map(|(_, bits)| bits.count_ones() as usize).sum::<usize>();
        if points > POINTS_A_TILE * front.tiles().len() {
            return false;
        }
    }
    true
}
