//! Time-blocked bit tiles: flood a patch of the grid for eight minutes without
//! touching memory.
//!
//! A *tile* is 16x16 cells that hold a piece of the front. In eight minutes
//! that piece cannot leave the 32x32 *window* around it, and a window fits in
//! four vector registers, where a minute costs 26 instructions.
//!
//! ```text
//!     +-------+-------+     Load the window, flood it from the tile in its
//!     |   +---+---+   |     middle, and cross off what that reached. The front
//!     |   |  tile |   |     is now in some of the window's quarters, and those
//!     +---+       +---+     are the next round's tiles.
//!     |   |       |   |
//!     |   +---+---+   |     A flood from many sources is the union of the floods
//!     +-------+-------+     from each, so tiles need not know of one another.
//! ```
//!
//! Runner and hazard share one flood; see `flood`. Tiles win wherever the front
//! is wide. In a corridor, a window's 1024 cells do the work of one.

pub(crate) mod awake;
pub(crate) mod exits;
pub(crate) mod rounds;
pub(crate) mod vector;
pub(crate) mod window;

use self::rounds::Rounds;
use self::vector::{run_best, Job, Vector};
use crate::exportable::solvers::flood::{answer, Flood, Progress};
use crate::{Escape, Grid, Solver};

pub(crate) struct Tiles;

impl Solver for Tiles {
    fn name(&self) -> &str {
        "tiles"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        answer(run_best(Search { grid, shortcut: no_shortcut }))
    }
}

/// The search, with room for another technique between rounds.
pub(crate) struct Search<'a, S> {
    pub grid: &'a Grid,
    /// Sees each surveyed front. If it moves the front, it wakes the tiles that
    /// the front is now in, and returns true.
    pub shortcut: S,
}

pub(crate) fn no_shortcut(_: &mut Flood, _: &mut Rounds) -> bool {
    false
}

impl<S: FnMut(&mut Flood, &mut Rounds) -> bool> Job for Search<'_, S> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Progress {
        let mut flood = Flood::start(self.grid)?;
        let mut rounds = Rounds::new(self.grid);
        loop {
            rounds.survey::<V>(&flood)?;
            if (self.shortcut)(&mut flood, &mut rounds) {
                rounds.survey::<V>(&flood)?;
            }
            rounds.advance::<V>(&mut flood)?;
        }
    }
}
