//! A thin front as a list of walkers, for one stint away from the tiles.

use crate::solvers::adaptive::alone::Alone;
use crate::solvers::adaptive::sprint::Sprints;
use crate::solvers::adaptive::walker::{Trail, Walker, WALK_MINUTES};
use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::lattice::{Lattice, Point, EVEN, ODD};
use crate::vector::{Job, Vector};
use std::ops::ControlFlow::{Break, Continue};

#[derive(Default)]
pub struct Walkers {
    /// The hazard's come first.
    list: Vec<Walker>,
    /// Within a round: the even and odd points and the even ends of each walk, and room for the next list.
    reached: Vec<[u64; 3]>,
    spare: Vec<Walker>,
    pub sprints: Sprints,
}

/// Walkers pay only while they are far apart, and then they seldom split. So each
/// walk earns a point of credit, each split costs this many, and a stint ends when it runs out.
const SPLIT_COST: isize = 3;
const FIRST_CREDIT: isize = 8;
/// Saving up more would only delay the end, once the front has changed.
const MOST_CREDIT: isize = 64;

/// Goes on while walking pays, or until the runner is about to touch an exit, which is the tiles' business.
pub struct Stint<'a, 'b, T>(pub &'a mut Walkers, pub &'a mut Board<'b>, pub &'a mut T);

impl<T: Trail> Job for Stint<'_, '_, T> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        let Stint(walkers, board, trail) = self;
        let mut credit = FIRST_CREDIT;
        while credit >= 0 {
            if board.minute >= walkers.sprints.due {
                board.end_if_no_exit_is_open()?;
                walkers.sprints.attempt(board, &mut walkers.list, trail);
            }
            if let [walker @ Walker { side: Side::Runner, .. }] = &mut walkers.list[..] {
                let start = board.minute;
                V::apart(Alone(walker, &mut *board, &mut *trail, walkers.sprints.due));
                credit += ((board.minute - start) / WALK_MINUTES) as isize;
            }
            let walks = walkers.list.len() as isize;
            match walkers.round(board, trail) {
                Some(splits) => credit = MOST_CREDIT.min(credit + walks - SPLIT_COST * splits as isize),
                None => break,
            }
            if walkers.list.last().map(|walker| walker.side) != Some(Side::Runner) {
                return Break(None);
            }
        }
        Continue(())
    }
}

#[inline(always)]
fn split(list: &mut Vec<Walker>, side: Side, corner: Point, mut points: u64) {
    while points != 0 {
        list.push(Walker::split_off(side, corner, &mut points));
    }
}

impl Walkers {
    /// Takes over `front`.
    #[inline(never)]
    pub fn leave_tiles(&mut self, front: &Front) {
        self.list.clear();
        for tile in front.tiles() {
            tile.blocks().for_each(|(corner, points)| split(&mut self.list, tile.side, corner, points));
        }
    }

    #[inline(never)]
    pub fn return_to_tiles(&self, front: &mut Front, lattice: &Lattice) {
        front.clear(0);
        for walker in &self.list {
            for (block, bit) in walker.corner.of_bits(walker.points).map(Point::in_block) {
                front.add_block(lattice, walker.side, block, bit);
            }
        }
    }

    /// As with tiles, all walk before any crosses off. Returns how many split
    /// off, or does nothing and returns `None` if the runner would touch an exit.
    #[inline(always)]
    fn round(&mut self, board: &mut Board, trail: &mut impl Trail) -> Option<usize> {
        if self.reached.len() < self.list.len() {
            self.reached.resize(self.list.len(), [0; 3]);
        }
        board.assert_same_lengths();
        for (walker, reached) in self.list.iter().zip(&mut self.reached) {
            let (word, ground) = walker.view(board, 0);
            let walk = walker.walk(ground);
            if board.holds_exit(word, walk.reached()) && walker.side == Side::Runner {
                return None;
            }
            *reached = [walk.reached()[EVEN], walk.reached()[ODD], walk.ends(EVEN)];
        }

        // The hazard wins ties only by coming first.
        debug_assert!(self.list.windows(2).all(|pair| pair[0].side <= pair[1].side));
        trail.round(board.minute, &self.list);
        board.minute += WALK_MINUTES;
        let (mut next, mut splits) = (std::mem::take(&mut self.spare), 0);
        next.clear();
        for (&Walker { corner, side, .. }, &[even, odd, ends]) in self.list.iter().zip(&self.reached) {
            let word = board.lattice.word(corner);
            // What an earlier walker reached is that one's, so walkers that meet merge.
            let mut ends = ends & word.read(board.open[EVEN]);
            board.cross_off(word, [even, odd]);
            // Always written and sometimes kept: a dead end would often be mispredicted.
            let kept = next.len() + usize::from(ends != 0);
            next.push(Walker::split_off(side, corner, &mut ends));
            next.truncate(kept);
            split(&mut next, side, corner, ends);
            splits += next.len() - kept;
        }
        self.spare = std::mem::replace(&mut self.list, next);
        Some(splits)
    }
}
