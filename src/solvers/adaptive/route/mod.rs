//! How `adaptive` finds the runner's moves: as [`tiles`](crate::solvers::tiles::route) does, with more kinds of leg.
//!
//! [`notes`] writes down the runner's front before each walk and sprint too, and [`retrace`] goes
//! back through those. The [`steps`] of a walk are found in a word, as a round's are in a window.

pub mod notes;
pub mod retrace;
pub mod steps;

use self::notes::{Kind, Notes};
use self::retrace::{fill_sprint, fill_walks};
use crate::solvers::tiles::lattice::Point;
use crate::solvers::tiles::route::ground::Ground;
use crate::solvers::tiles::route::retrace::{fill_round, Retrace, NOTHING_REACHED};
use crate::vector::Vector;
use crate::Direction;

impl Retrace for Notes {
    fn take_known_moves(&mut self) -> Vec<Direction> {
        std::mem::take(&mut self.moves)
    }

    #[inline(always)]
    fn fill<V: Vector>(&self, ground: &mut Ground, mut end: Point, moves: &mut [Direction]) -> Option<Point> {
        ground.prepare_for::<V>(self.walked_from.len());
        let mut walked_from = self.walked_from.iter().rev();
        let mut by_minute = NOTHING_REACHED;
        for ((front, moves), kind) in self.legs.backwards(moves).zip(self.kinds.iter().rev()) {
            end = match kind {
                Kind::Tiles => fill_round::<V>(ground, front, end, moves, &mut by_minute)?,
                Kind::Walks => fill_walks::<V>(ground, &mut walked_from, end, moves)?,
                Kind::Sprint => fill_sprint(ground, front, end, moves)?,
                Kind::Certain => front[0].points().next()?,
            };
        }
        Some(end)
    }
}
