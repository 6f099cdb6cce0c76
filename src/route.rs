//! The moves to any solver's exit, by a second search that ignores the hazard.

use crate::exportable::grid::layout::Cells;
use crate::exportable::route::{notes::Notes, Traced};
use crate::exportable::solvers::adaptive::switch::Switch;
use crate::exportable::solvers::tiles::board::Task;
use crate::exportable::vector::run_best;
use crate::{Direction, Escape, Grid};

/// The runner's moves to `escape.exit`, without the last step out.
///
/// `None` if the shortest way there does not take `escape.minutes`, which means
/// that `escape` is not an answer for this grid.
pub fn route(grid: &Grid, escape: Escape) -> Option<Vec<Direction>> {
    initials(grid, escape).map(directions)
}

pub(crate) fn initials(grid: &Grid, escape: Escape) -> Option<Vec<u8>> {
    if !grid.is_floor(escape.exit) {
        return None;
    }
    let exits = [Cells::at(grid.layout.spot(escape.exit))];
    let task = Task { grid, hazards: &[], exits: &exits };
    run_best(Traced(task, Switch::<Notes>::default()))
        .filter(|moves| moves.len() + 1 == escape.minutes as usize)
}

pub(crate) fn directions(initials: Vec<u8>) -> Vec<Direction> {
    let direction = |initial| Direction::ALL.into_iter().find(|way| way.initial() as u8 == initial);
    initials.into_iter().map(|initial| direction(initial).expect("a route is made of initials")).collect()
}
