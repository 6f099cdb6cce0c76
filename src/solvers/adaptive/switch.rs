//! When to walk, to sprint, and to go back to the tiles.
//!
//! Nothing here changes an answer. Each technique is tried when it may pay, and after a try that
//! did not, the wait for the next grows. A *stint* is the time from leaving the tiles to going back.

use crate::solvers::adaptive::few;
use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::sprint::Sprints;
use crate::solvers::adaptive::tuning::{CALM_ROUNDS, FIRST_CREDIT, MOST_CREDIT, ROUND_CREDIT, SPLIT_COST};
use crate::solvers::adaptive::tuning::{FEW_POINTS, LONGEST_WAIT, POINTS_A_TILE, WORTHWHILE_MINUTES};
use crate::solvers::adaptive::walker::WALK_MINUTES;
use crate::solvers::adaptive::walkers::{Round, Walkers};
use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::front::Front;
use crate::solvers::tiles::window::ROUND_MINUTES;
use crate::vector::Vector;
use std::ops::ControlFlow::{Break, Continue};

#[derive(Default)]
pub(crate) struct Switch {
    walkers: Walkers,
    sprints: Sprints,
    /// The minute from which the next stint may begin, and how long the wait for it is.
    due: u32,
    wait: u32,
}

impl Switch {
    #[inline(always)]
    pub fn is_time_to_walk(&self, minute: u32, front: &Front) -> bool {
        if minute < self.due {
            return false;
        }
        let few = if minute > WORTHWHILE_MINUTES { FEW_POINTS } else { 0 };
        let mut points_to_spare = few.max(POINTS_A_TILE * front.tiles().len()) as isize;
        for tile in front.tiles() {
            for block in tile.blocks() {
                points_to_spare -= block.bits.count_ones() as isize;
            }
            if points_to_spare < 0 {
                return false;
            }
        }
        true
    }

    /// Moves the `front` on by one stint.
    #[inline(always)]
    pub fn walk<V: Vector>(
        &mut self,
        board: &mut Board,
        front: &mut Front,
        journal: &mut impl WalkJournal,
    ) -> Progress {
        let start = board.minute;
        let Switch { walkers, sprints, .. } = self;
        walkers.take_over(front);
        V::apart(
            board,
            #[inline(always)]
            |board| stint::<V>(walkers, sprints, board, journal),
        )?;
        walkers.hand_back(front, &board.lattice);

        let has_paid = board.minute - start >= WORTHWHILE_MINUTES;
        self.wait = if has_paid { self.wait / 4 } else { LONGEST_WAIT.min(2 * self.wait + ROUND_MINUTES) };
        self.due = board.minute + self.wait;
        Continue(())
    }
}

/// Goes on while walking pays, or until the runner is about to touch an exit.
#[inline(always)]
fn stint<V: Vector>(
    walkers: &mut Walkers,
    sprints: &mut Sprints,
    board: &mut Board,
    journal: &mut impl WalkJournal,
) -> Progress {
    let mut credit = FIRST_CREDIT;
    // Rounds since a walker split, or the loop for a few stopped short.
    let mut calm = 0;
    while credit >= 0 {
        if board.minute >= sprints.due {
            board.end_if_no_exit_is_open()?;
            sprints.attempt(board, &mut walkers.list, journal);
        }
        let count = walkers.list.len();
        if calm >= CALM_ROUNDS * count.saturating_sub(1) {
            let start = board.minute;
            few::walk_on::<V>(&mut walkers.list, sprints.due, board, journal);
            credit += count as isize * ((board.minute - start) / WALK_MINUTES) as isize;
            if board.minute < sprints.due {
                calm = 0;
            }
        }
        match walkers.play(board, journal) {
            Round::Played { splits } => {
                credit =
                    MOST_CREDIT.min(credit + ROUND_CREDIT + count as isize - SPLIT_COST * splits as isize);
                calm = if splits == 0 { calm + 1 } else { 0 };
            }
            Round::WouldTouchAnExit => break,
        }
        if !walkers.has_runner() {
            return Break(None);
        }
    }
    Continue(())
}
