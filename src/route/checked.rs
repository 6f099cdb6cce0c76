//! The moves of any solver's escape, by a second search.

use crate::grid::layout::Cells;
use crate::route::{notes::Notes, traced::Traced};
use crate::solvers::adaptive::switch::Switch;
use crate::solvers::tiles::board::Task;
use crate::vector::run_best;
use crate::{Direction, Escape, Grid};

/// The runner's moves to `escape.exit`, without the last step out.
///
/// `None` unless `escape` is an answer for this grid: a quickest way out, by an exit that the runner reaches first.
pub fn route(grid: &Grid, escape: Escape) -> Option<Vec<Direction>> {
    initials(grid, escape).map(directions)
}

pub(crate) fn initials(grid: &Grid, escape: Escape) -> Option<Vec<u8>> {
    let is_quickest = crate::solve(grid).is_some_and(|best| best.minutes == escape.minutes);
    if !is_quickest || grid.exits().all(|exit| exit != escape.exit) {
        return None;
    }
    let exits = [Cells::at(grid.layout.spot(escape.exit))];
    let task = Task { exits: &exits, ..Task::of(grid) };
    run_best(Traced(task, Switch::<Notes>::default()))
        .filter(|moves| moves.len() + 1 == escape.minutes as usize)
}

pub(crate) fn directions(initials: Vec<u8>) -> Vec<Direction> {
    let direction = |initial| Direction::ALL.into_iter().find(|way| way.initial() as u8 == initial);
    initials.into_iter().map(|initial| direction(initial).expect("a route is made of initials")).collect()
}
