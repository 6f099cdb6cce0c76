//! Turns any solver's answer into moves.
//!
//! If the hazard could cut a shortest path to the exit, it would also be at the
//! exit in time. So every shortest path is safe, and this search ignores it.
//!
//! It is `adaptive`'s search, which keeps no trace of who came from where. So it
//! is asked to note its front at the start of each round, and `retrace` then goes
//! back from the exit, filling in the few moves from one note to the next.

mod retrace;

use self::retrace::Retrace;
use crate::exportable::direction::Direction;
use crate::exportable::grid::layout::Cells;
use crate::exportable::solvers::adaptive::switch::Switch;
use crate::exportable::solvers::tiles::board::Task;
use crate::exportable::solvers::tiles::Search;
use crate::exportable::vector::run_best;
use crate::{Escape, Grid};

/// The runner's moves to `escape.exit`, without the last step out.
///
/// `None` if the shortest way there does not take `escape.minutes`, which means
/// that `escape` is not an answer for this grid.
pub fn route(grid: &Grid, escape: Escape) -> Option<Vec<Direction>> {
    if !grid.is_floor(escape.exit) {
        return None;
    }
    let exits = [Cells::at(grid.layout.spot(escape.exit))];
    // Room that is not used costs nothing, and a list that has to move touches twice the pages.
    let mut notes = Vec::with_capacity((grid.rows() * grid.cols() / 8).min(1 << 20));
    let task = Task { grid, hazards: &[], exits: &exits, notes: Some(&mut notes) };
    run_best(Search(task, &mut Switch::default())).filter(|&found| found == escape)?;
    run_best(Retrace { grid, escape, notes: &notes })
}
