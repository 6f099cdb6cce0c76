//! A thin front as a list of walkers, from when it leaves the tiles until it goes back.

use crate::exportable::grid::layout::load;
use crate::exportable::solvers::adaptive::sprint::Sprints;
use crate::exportable::solvers::adaptive::walker::{odd_neighbours, Walk, Walker, MIDDLE, WALK_MINUTES};
use crate::exportable::solvers::tiles::board::{Board, Progress};
use crate::exportable::solvers::tiles::front::{Front, Side};
use crate::exportable::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::exportable::solvers::tiles::Shortcut;
use crate::exportable::vector::{run_best, Job, Vector};
use std::ops::ControlFlow::{Break, Continue};

/// A front is thin with at most this many points to a tile, and two over.
const POINTS_A_TILE: usize = 2;
/// Walkers give up once there are twice as many as at first, and this many over.
const SPARE_WALKERS: usize = 8;

#[derive(Default)]
pub struct Walkers {
    /// The hazard's come first.
    list: Vec<Walker>,
    /// Within a round: what each walker's [`Walk`] found, and the walkers that split off.
    reached: Vec<[u64; 3]>,
    born: Vec<Walker>,
    pub sprints: Sprints,
    /// How much of the search they did, sprints included.
    pub minutes: u32,
}

impl Shortcut for &mut Walkers {
    #[inline(always)]
    fn take(&mut self, board: &mut Board, front: &mut Front) -> Progress<bool> {
        if !is_thin(front) {
            return Continue(false);
        }
        self.list.clear();
        for tile in front.tiles() {
            tile.blocks().for_each(|(corner, points)| split(&mut self.list, tile.side, corner, points));
        }
        let start = board.minute;
        let outcome = run_best(Run(self, board));
        self.minutes += board.minute - start;
        outcome?;

        front.clear(0);
        for walker in &self.list {
            for (block, bit) in walker.corner.of_bits(walker.points).map(Point::in_block) {
                front.add_block(&board.lattice, walker.side, block, bit);
            }
        }
        Continue(true)
    }
}

#[inline(always)]
fn is_thin(front: &Front) -> bool {
    let mut spare = (POINTS_A_TILE * front.tiles().len() + 2) as isize;
    for tile in front.tiles() {
        for block in 0..4 {
            spare -= load(&tile.points, 8 * block).count_ones() as isize;
        }
        if spare < 0 {
            return false;
        }
    }
    true
}

#[inline(always)]
fn split(list: &mut Vec<Walker>, side: Side, corner: Point, mut points: u64) {
    while points != 0 {
        list.push(Walker::split_off(side, corner, &mut points));
    }
}

/// A job of its own, since its loops need all the registers.
struct Run<'a, 'b>(&'a mut Walkers, &'a mut Board<'b>);

impl Job for Run<'_, '_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        self.0.run(self.1, 2 * self.0.list.len() + SPARE_WALKERS)
    }
}

impl Walkers {
    /// Goes on until there are more than `most`, or the runner is about to touch
    /// an exit. The tiles know what to do about both.
    #[inline(always)]
    fn run(&mut self, board: &mut Board, most: usize) -> Progress {
        loop {
            board.end_if_no_exit_is_open()?;
            let pause_ends = board.minute + self.sprints.attempt(board, &mut self.list);
            while board.minute < pause_ends {
                if let [alone @ Walker { side: Side::Runner, .. }] = &mut self.list[..] {
                    run_best(Alone(alone, board, pause_ends));
                }
                if self.list.last().map(|walker| walker.side) != Some(Side::Runner) {
                    return Break(None);
                }
                if self.list.len() > most || !self.round(board) {
                    return Continue(());
                }
            }
        }
    }

    /// As with tiles, all walk before any crosses off. Does nothing, and returns
    /// false, if the runner would touch an exit.
    #[inline(always)]
    fn round(&mut self, board: &mut Board) -> bool {
        if self.reached.len() < self.list.len() {
            self.reached.resize(self.list.len(), [0; 3]);
        }
        for (walker, reached) in self.list.iter().zip(&mut self.reached) {
            let walk = walker.walk(board, 0);
            if board.holds_exit(walk.word, walk.reached) && walker.side == Side::Runner {
                return false;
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
        while let Some(walker) = self.born.pop() {
            self.list.push(walker);
            if walker.side == Side::Hazard {
                let last = self.list.len() - 1;
                let first_runner = self.list[..last].partition_point(|other| other.side == Side::Hazard);
                self.list.swap(first_runner, last);
            }
        }
        true
    }
}

/// Rounds of one walker, for as long as it stays one. They need no list, and write nothing.
///
/// Nobody else could enter its trail, and the walker itself could only step back
/// to the cells that it has just left. So it keeps those in a register, and crosses
/// off nothing but them, at the end. The trail stays open, shut in and without an exit.
struct Alone<'a, 'b>(&'a mut Walker, &'a mut Board<'b>, u32);

impl Job for Alone<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Alone(slot, board, until) = self;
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
