//! The runner's moves.
//!
//! The search of `tiles` keeps no trace of who came from where. So it is asked to
//! note the runner's front at the start of each round, and `retrace` then goes back
//! from the exit, filling in the few moves from one note to the next.
//!
//! If the hazard could cut a shortest path to the exit, it would also be at the
//! exit in time. So every shortest path is safe, and the way back ignores it.

mod retrace;

use self::retrace::Retrace;
use crate::exportable::direction::Direction;
use crate::exportable::grid::layout::Cells;
use crate::exportable::solvers::adaptive::switch::Switch;
use crate::exportable::solvers::tiles::board::Task;
use crate::exportable::solvers::tiles::{search, Shortcut};
use crate::exportable::vector::{run_best, Job, Vector};
use crate::{Escape, Grid};
use std::ops::ControlFlow::Break;

/// The runner's moves to `escape.exit`, without the last step out.
///
/// `None` if the shortest way there does not take `escape.minutes`, which means
/// that `escape` is not an answer for this grid.
pub fn route(grid: &Grid, escape: Escape) -> Option<Vec<Direction>> {
    if !grid.is_floor(escape.exit) {
        return None;
    }
    let exits = [Cells::at(grid.layout.spot(escape.exit))];
    let task = Task { grid, hazards: &[], exits: &exits, notes: None };
    run_best(Traced(task, &mut Switch::default())).filter(|moves| moves.len() + 1 == escape.minutes as usize)
}

/// The moves of `adaptive`'s escape, from the one search that finds it.
#[allow(dead_code)] // Only exports call it.
pub fn adaptive_route(grid: &Grid) -> Option<Vec<Direction>> {
    run_best(Traced(Task::of(grid), &mut Switch::default()))
}

/// The same for `tiles`.
#[allow(dead_code)] // Only exports call it.
pub fn tiles_route(grid: &Grid) -> Option<Vec<Direction>> {
    run_best(Traced(Task::of(grid), ()))
}

/// A search, and then the way back.
struct Traced<'a, S>(Task<'a>, S);

impl<S: Shortcut> Job for Traced<'_, S> {
    type Output = Option<Vec<Direction>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Traced(task, shortcut) = self;
        let (grid, mut memory) = (task.grid, Vec::new());
        // Room that is not used costs nothing, and a list that has to move touches twice the pages.
        let mut notes = Vec::with_capacity((grid.rows() * grid.cols() / 8).min(1 << 20));
        match search::<V>(Task { notes: Some(&mut notes), ..task }, shortcut, &mut memory) {
            Break(Some(escape)) => run_best(Retrace { grid, escape, notes: &notes, memory }),
            _ => None,
        }
    }
}
