//! The moves of any solver's escape, by a second search.

use crate::grid::layout::Cells;
use crate::solvers::adaptive::route::notes::Notes;
use crate::solvers::adaptive::Adaptive;
use crate::solvers::tiles::board::Task;
use crate::solvers::tiles::route::retrace::SearchAndRetrace;
use crate::vector::{run_widest, Widest};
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
    let search = SearchAndRetrace {
        kernel: &Adaptive(Widest),
        task: Task { grid, exits: &exits },
        notes: Notes::new(grid),
    };
    let (found, moves) = run_widest(search)?;
    (found == escape).then_some(moves)
}
