//! The moves of any solver's escape, by a second search.

use crate::grid::layout::Cells;
use crate::route::{notes::Notes, traced::Traced};
use crate::solvers::adaptive::switch::Switch;
use crate::solvers::tiles::board::Task;
use crate::vector::run_widest;
use crate::{Direction, Escape, Grid};

/// The runner's moves to `escape.exit`, without the last step out.
///
/// `None` unless `escape` is an answer for this grid: a quickest way out, by an exit that the runner reaches first.
pub fn route(grid: &Grid, escape: Escape) -> Option<Vec<Direction>> {
    let (best, moves) = crate::solvers::registry::DEFAULT.solve_with_route(grid)?;
    if best == escape {
        return Some(moves);
    } else if best.minutes != escape.minutes || grid.exits().all(|exit| exit != escape.exit) {
        return None;
    }
    // Several exits may tie.
    let exits = [Cells::at(grid.layout.spot(escape.exit))];
    let task = Task { exits: &exits, ..Task::of(grid) };
    run_widest(Traced(task, Switch::<Notes>::default()))
        .filter(|found| found.0 == escape)
        .map(|found| found.1)
}
