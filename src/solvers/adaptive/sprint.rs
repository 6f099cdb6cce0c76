//! Jumps down straight corridors, all the walkers together.
//!
//! Only the last two cells of a sprint are crossed off. The rest are then shut
//! in, and hold no exit, so it does not matter that they stay open. For the same
//! reason, two walkers that meet head on may pass through each other.

use crate::grid::layout::Cells;
use crate::solvers::adaptive::lane::{Heading, Lane};
use crate::solvers::adaptive::walker::{even_neighbours, odd_neighbours};
use crate::solvers::adaptive::walker::{Trail, Walker, MIDDLE, WALK_MINUTES};
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::lattice::ODD;

/// The most points in a sprint, since measuring one long corridor is wasted if another turns out short.
const LONGEST: i32 = 512;
/// Walking is faster than a sprint past fewer points, and the attempts that follow it.
const WORTHWHILE: i32 = 24;
/// The pause between attempts doubles at every third failure, this many times, so that a maze pays little for them.
const DOUBLINGS: u32 = 10;
/// How far along the list an escort is looked for, so that a long list stays cheap.
const NEAR: usize = 24;

#[derive(Default)]
pub struct Sprints {
    /// One for each point of the front, in the walkers' order.
    lanes: Vec<Lane>,
    failures: u32,
    /// The minute of the next attempt.
    pub due: u32,
    /// How much of the search they did.
    pub minutes: u32,
}

impl Sprints {
    /// Moves the walkers as far as all go straight. The pause before the next
    /// attempt grows while attempts come to nothing.
    #[inline(always)]
    pub fn attempt(&mut self, board: &mut Board, walkers: &mut Vec<Walker>, trail: &mut impl Trail) {
        let points = self.measure(board, walkers).unwrap_or(0);
        if points > 0 {
            trail.round(board.minute, walkers);
            board.minute += 2 * points as u32;
            let mut index = 0;
            for walker in walkers {
                let Heading(u, v) = Heading::to(self.lanes[index].ways);
                let behind = walker.points >> (u32::from(u > 0) + 8 * u32::from(v > 0));
                walker.corner = walker.corner.plus(u * points, v * points);
                board.cross_off(board.lattice.word(walker.corner), [walker.points, behind]);
                index += walker.points.count_ones() as usize;
            }
        }
        self.minutes += 2 * points as u32;
        self.failures = if points >= WORTHWHILE { 0 } else { self.failures + 1 };
        self.due = board.minute + (WALK_MINUTES << DOUBLINGS.min(self.failures / 3));
    }

    /// How many points all the walkers can pass, if any.
    #[inline(always)]
    fn measure(&mut self, board: &Board, walkers: &mut Vec<Walker>) -> Option<i32> {
        self.lanes.clear();
        // Walkers side by side leave stragglers with nowhere to go, which must not hold up the rest.
        walkers.retain_mut(|Walker { corner, points, side }| {
            let open = board.lattice.word(*corner).read(board.open[ODD]);
            *points &= even_neighbours(open);
            for bit in (Cells { block: 0, bits: *points }).spots().map(|bit| bit as u32) {
                let ways = (open >> (bit - MIDDLE)) & odd_neighbours(1 << MIDDLE);
                self.lanes.push(Lane { start: corner.of_bit(bit), side: *side, ways });
            }
            *points != 0
        });
        let (mut index, mut limit) = (0, LONGEST);
        for walker in walkers {
            for offset in 0..walker.points.count_ones() as usize {
                let near = index.max(NEAR) - NEAR..self.lanes.len().min(index + NEAR + 1);
                // Narrowed in place: a later lane may take this one as its escort only on the way that it
                // really goes. Otherwise two could each count on the other, and then part.
                (self.lanes[index].ways, limit) = self.lanes[index].run(&self.lanes[near], board, limit)?;
                // A walker moves as one.
                (self.lanes[index].ways == self.lanes[index - offset].ways).then_some(())?;
                index += 1;
            }
        }
        Some(limit)
    }
}
