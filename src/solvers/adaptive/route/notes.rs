//! What walkers write down for the way back.
//!
//! A [leg](crate::solvers::tiles::route::notes) is now a round of tiles, a sprint, or any number of
//! walks in a row, with a note before each of those walks.
//!
//! While the runner's whole front is one point, every route passes through it. So a lone runner
//! writes its moves down as it goes, and a corridor is one leg that needs no way back.

use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::route::steps::{steps_back, FROM_BIT};
use crate::solvers::adaptive::walker::{Walk, Walker};
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::journal::Journal;
use crate::solvers::tiles::lattice::{Lattice, Spot, EVEN};
use crate::solvers::tiles::route::notes::{room_for_moves, Legs};
use crate::{Direction, Grid};

/// No point is here, in the padding of a plane.
pub(crate) const NEXT_WALK: Spot = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Tiles,
    Sprint,
    Walks,
    /// Its moves are written down already.
    Certain,
}

pub(crate) struct Notes {
    /// Walks have no front there.
    pub legs: Legs,
    /// Of each leg.
    pub kinds: Vec<Kind>,
    /// For each walk, `NEXT_WALK` and then the front. A maze has so many that a spot, at a quarter
    /// of a block's size, takes 7% off the whole run.
    pub walked_from: Vec<Spot>,
    /// By minute. Only those of certain legs are right so far.
    pub moves: Vec<Direction>,
    room: usize,
}

impl Notes {
    pub fn new(grid: &Grid) -> Notes {
        Notes {
            legs: Legs::new(grid),
            kinds: Vec::new(),
            walked_from: Vec::new(),
            moves: Vec::new(),
            room: room_for_moves(grid),
        }
    }

    #[inline(always)]
    fn start_leg(&mut self, kind: Kind, minute: u32) {
        self.kinds.push(kind);
        self.legs.start(minute);
    }

    #[inline(never)]
    fn start_walks(&mut self, minute: u32) {
        self.start_leg(Kind::Walks, minute);
        self.walked_from.reserve((self.room / 4).saturating_sub(self.walked_from.len()));
    }

    #[inline(never)]
    fn start_certain_leg(&mut self, minute: u32, walker: Walker) {
        self.start_leg(Kind::Certain, minute);
        self.legs.fronts.push(walker.block());
        self.moves.reserve(self.room.saturating_sub(self.moves.len()));
        self.moves.resize(minute as usize, Direction::Up);
    }
}

impl Journal for Notes {
    #[inline(never)]
    fn tiles(&mut self, minute: u32, front: &Front) {
        self.kinds.push(Kind::Tiles);
        self.legs.tiles(minute, front);
    }
}

impl WalkJournal for Notes {
    #[inline(always)]
    fn walk(&mut self, lattice: &Lattice, minute: u32, walkers: &[Walker]) {
        if self.kinds.last() != Some(&Kind::Walks) {
            self.start_walks(minute);
        }
        self.walked_from.push(NEXT_WALK);
        for walker in runners(walkers) {
            for point in walker.block().points() {
                self.walked_from.push(lattice.spot(point));
            }
        }
    }

    #[inline(always)]
    fn sprint(&mut self, minute: u32, walkers: &[Walker], _: u32) {
        self.start_leg(Kind::Sprint, minute);
        for walker in runners(walkers) {
            self.legs.fronts.push(walker.block());
        }
    }

    #[inline(always)]
    fn walk_in_step(&mut self, lattice: &Lattice, minute: u32, walkers: &[Walker], walk: &Walk) {
        let is_one_point = walk.start().is_power_of_two() && walk.ends(EVEN).is_power_of_two();
        if !is_one_point || matches!(walkers, [.., Walker { side: Side::Runner, .. }, _]) {
            return self.walk(lattice, minute, walkers);
        }
        let goes_on = self.moves.len() == minute as usize;
        if !goes_on {
            self.start_certain_leg(minute, walkers[walkers.len() - 1]);
        }
        let mut moves = steps_back(walk, walk.ends(EVEN).trailing_zeros(), &FROM_BIT);
        moves.reverse();
        self.moves.extend_from_slice(&moves);
    }
}

/// The runner's come last.
#[inline(always)]
fn runners(walkers: &[Walker]) -> impl Iterator<Item = &Walker> {
    walkers.iter().rev().take_while(|walker| walker.side == Side::Runner)
}
