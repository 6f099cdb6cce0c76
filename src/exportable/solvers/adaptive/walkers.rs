//! A thin front as a list of walkers, for one stint away from the tiles.

use crate::exportable::solvers::adaptive::alone::Alone;
use crate::exportable::solvers::adaptive::sprint::Sprints;
use crate::exportable::solvers::adaptive::walker::{Walk, Walker, WALK_MINUTES};
use crate::exportable::solvers::tiles::board::{Board, Progress};
use crate::exportable::solvers::tiles::front::{Front, Side};
use crate::exportable::solvers::tiles::lattice::{Lattice, Point, EVEN, ODD};
use crate::exportable::vector::{run_best, Job, Vector};
use std::ops::ControlFlow::{Break, Continue};

#[derive(Default)]
pub struct Walkers {
    /// The hazard's come first.
    list: Vec<Walker>,
    /// Within a round: what each walker's [`Walk`] found, and the walkers that split off.
    reached: Vec<[u64; 3]>,
    born: Vec<Walker>,
    pub sprints: Sprints,
}

/// Walkers pay only while they are far apart, and then they seldom split. So each
/// walk earns a point of credit, each split costs this many, and a stint ends when it runs out.
const SPLIT_COST: isize = 3;
const FIRST_CREDIT: isize = 8;
/// Saving up more would only delay the end, once the front has changed.
const MOST_CREDIT: isize = 64;

/// Goes on while walking pays, or until the runner is about to touch an exit, which is the tiles' business.
pub struct Stint<'a, 'b>(pub &'a mut Walkers, pub &'a mut Board<'b>);

impl Job for Stint<'_, '_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        let Stint(walkers, board) = self;
        let mut credit = FIRST_CREDIT;
        while credit >= 0 {
            if board.minute >= walkers.sprints.due {
                board.end_if_no_exit_is_open()?;
                walkers.sprints.attempt(board, &mut walkers.list);
            }
            if let [walker @ Walker { side: Side::Runner, .. }] = &mut walkers.list[..] {
                let start = board.minute;
                run_best(Alone { walker, board: &mut *board, until: walkers.sprints.due });
                credit += ((board.minute - start) / WALK_MINUTES) as isize;
            }
            let walks = walkers.list.len() as isize;
            match walkers.round(board) {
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
    #[inline(always)]
    pub fn leave_tiles(&mut self, front: &Front) {
        self.list.clear();
        for tile in front.tiles() {
            tile.blocks().for_each(|(corner, points)| split(&mut self.list, tile.side, corner, points));
        }
    }

    #[inline]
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
    fn round(&mut self, board: &mut Board) -> Option<usize> {
        if self.reached.len() < self.list.len() {
            self.reached.resize(self.list.len(), [0; 3]);
        }
        for (walker, reached) in self.list.iter().zip(&mut self.reached) {
            let walk = walker.walk(board, 0);
            if board.holds_exit(walk.word, walk.reached) && walker.side == Side::Runner {
                return None;
            }
            *reached = [walk.reached[EVEN], walk.reached[ODD], walk.ends];
        }

        board.pass(WALK_MINUTES, self.list.iter().map(Walker::front));
        let (list, mut kept) = (&mut self.list[..], 0);
        for (index, &[even, odd, ends]) in self.reached[..list.len()].iter().enumerate() {
            let Walker { corner, side, .. } = list[index];
            let word = board.lattice.word(corner);
            // What an earlier walker reached is that one's, so walkers that meet merge.
            let mut ends = ends & word.read(board.open[EVEN]);
            Walk { word, reached: [even, odd], ends }.cross_off(board);
            // Always written and sometimes kept: a dead end would often be mispredicted.
            let goes_on = ends != 0;
            list[kept] = Walker::split_off(side, corner, &mut ends);
            kept += usize::from(goes_on);
            split(&mut self.born, side, corner, ends);
        }
        self.list.truncate(kept);
        let splits = self.born.len();
        while let Some(walker) = self.born.pop() {
            self.list.push(walker);
            if walker.side == Side::Hazard {
                let last = self.list.len() - 1;
                let first_runner = self.list[..last].partition_point(|other| other.side == Side::Hazard);
                self.list.swap(first_runner, last);
            }
        }
        Some(splits)
    }
}
