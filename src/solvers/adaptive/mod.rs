//! Tiles where the front is wide, and single words where it is thin.
//!
//! In a corridor, [`tiles`](super::tiles) spread a whole window to move one cell,
//! and each round has to wait for the last. What counts there is not how many
//! cells an instruction moves, but how short the chain of instructions is.
//!
//! # Walkers
//!
//! A *walker* is a piece of front of at most 2x2 points, with the 8x8 points
//! around it cut out of each plane as one `u64`. On the turned grid that is room
//! for six minutes, at five instructions each, with no branch on the way that
//! the corridor turns. Then the word is cut out afresh, around wherever it got to.
//!
//! ```text
//!     . . . . . . . .        . . . . . . . .      A front that comes out in several
//!     . . . . . . . .        . . . . . . . .      pieces becomes several walkers, so
//!     . . . . . . . .        . . . . . . . .      junctions, dead ends and corridors
//!     . . . W . . . .   ->   . . . - - . . .      two cells wide need no rule of
//!     . . . . . . . .        . . . . . - . .      their own.
//!     . . . . . . . .        . . . . . . W .
//! ```
//!
//! # Sprints
//!
//! If all of the front has straight corridors ahead, narrow or a few cells wide,
//! there is nothing to search. The walkers measure how far they go, and jump there.
//!
//! All three work on the same planes, so a change of technique costs no more
//! than the front is long.
//!
//! In the source, read `switch`, `walker`, `walkers`, `alone`, `lane` and `sprint` in that order.

pub(crate) mod alone;
pub(crate) mod lane;
pub(crate) mod sprint;
pub(crate) mod switch;
pub(crate) mod walker;
pub(crate) mod walkers;

use self::switch::Switch;
use crate::solvers::queue::Queue;
use crate::solvers::tiles::board::Task;
use crate::solvers::tiles::Search;
use crate::vector::Vectors;
use crate::{Direction, Escape, Grid, Solver};

/// On a CPU without these vectors, it is `queue`.
pub(crate) struct Adaptive<On>(pub On);

impl<On: Vectors> Solver for Adaptive<On> {
    fn name(&self) -> &str {
        "adaptive"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        On::run(Search(Task::of(grid), <Switch>::default())).unwrap_or_else(|| Queue.solve(grid))
    }

    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let traced =
            crate::route::traced::Traced(Task::of(grid), Switch::<crate::route::notes::Notes>::default());
        On::run(traced).unwrap_or_else(|| Queue.solve_with_route(grid))
    }
}
