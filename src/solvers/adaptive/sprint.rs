//! Jumps down straight corridors, all the walkers together.
//!
//! Each point of the front measures its [`lane`](super::lane), and all go as far as the shortest.
//! If our piece of grid went on to the right as a corridor, the runner's first walk would end in it, on `e(5,5)`.
//! A sprint then passes `o(5,5)`, `e(6,6)`, `o(6,6)` and so on: two minutes for each point, in one addition.
//!
//! Only the last two cells of a sprint are crossed off. The rest are then shut
//! in, and hold no exit, so it does not matter that they stay open. For the same
//! reason, two walkers that meet head on may pass through each other.

use crate::grid::layout::ones;
use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::lane::{Heading, Lane};
use crate::solvers::adaptive::tuning::{
    ESCORT_RANGE, FAILURES_A_DOUBLING, LONGEST_PAUSE, LONGEST_SPRINT, WORTHWHILE_POINTS,
};
use crate::solvers::adaptive::walker::{even_neighbours, odd_neighbours, Walker, MIDDLE, WALK_MINUTES};
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::lattice::ODD;

#[derive(Default)]
pub(crate) struct Sprints {
    /// One for each point of the front, in the walkers' order.
    lanes: Vec<Lane>,
    /// Attempts in a row that came to little or nothing.
    failures: u32,
    /// The minute of the next attempt.
    pub due: u32,
}

impl Sprints {
    /// Moves the walkers as far as all go straight.
    #[inline(always)]
    pub fn attempt(&mut self, board: &mut Board, walkers: &mut Vec<Walker>, journal: &mut impl WalkJournal) {
        self.list_lanes(board, walkers);
        let points = self.measure(board, walkers);
        if points > 0 {
            journal.sprint(board.minute, walkers, 2 * points as u32);
            self.jump(board, walkers, points);
        }
        self.failures = if points >= WORTHWHILE_POINTS { 0 } else { self.failures + 1 };
        let doublings = (self.failures / FAILURES_A_DOUBLING).min(u32::BITS);
        self.due = board.minute + (u64::from(WALK_MINUTES) << doublings).min(LONGEST_PAUSE.into()) as u32;
    }

    /// Walkers side by side leave stragglers with nowhere to go. Those are dropped, so as not to hold up the rest.
    #[inline(always)]
    fn list_lanes(&mut self, board: &Board, walkers: &mut Vec<Walker>) {
        self.lanes.clear();
        walkers.retain_mut(|Walker { corner, points, side }| {
            let open = Word::at(&board.lattice, *corner).read(board.open[ODD]);
            *points &= even_neighbours(open);
            for bit in ones(*points) {
                let ways = (open >> (bit - MIDDLE)) & odd_neighbours(1 << MIDDLE);
                self.lanes.push(Lane { start: corner.of_bit(bit), side: *side, ways });
            }
            *points != 0
        });
    }

    /// How many points all the walkers can pass. Unless that is 0, it leaves each lane with the one way that it goes.
    #[inline(always)]
    fn measure(&mut self, board: &Board, walkers: &[Walker]) -> i32 {
        let mut shortest = LONGEST_SPRINT;
        let mut first_lane = 0;
        for walker in walkers {
            let own_lanes = first_lane..first_lane + walker.points.count_ones() as usize;
            for index in own_lanes.clone() {
                let near = index.saturating_sub(ESCORT_RANGE)..self.lanes.len().min(index + ESCORT_RANGE + 1);
                let run = match self.lanes[index].run(&self.lanes[near], board, shortest) {
                    Some(run) => run,
                    None => return 0,
                };
                // Narrowed in place: a later lane may take this one as its escort only on the way that it
                // really goes. Otherwise two could each count on the other, and then part.
                self.lanes[index].ways = run.way;
                // A walker moves as one.
                if run.way != self.lanes[first_lane].ways {
                    return 0;
                }
                shortest = run.points;
            }
            first_lane = own_lanes.end;
        }
        shortest
    }

    #[inline(always)]
    fn jump(&self, board: &mut Board, walkers: &mut [Walker], points: i32) {
        board.minute += 2 * points as u32;
        let mut first_lane = 0;
        for walker in walkers {
            let heading = Heading::of(self.lanes[first_lane].ways);
            walker.corner = walker.corner.plus(heading.u * points, heading.v * points);
            let behind = heading.reversed().step_from(walker.points);
            Word::at(&board.lattice, walker.corner).cross_off(board, [walker.points, behind]);
            first_lane += walker.points.count_ones() as usize;
        }
    }
}
