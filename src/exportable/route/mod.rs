//! The runner's moves.
//!
//! The search of `tiles` keeps no trace of who came from where. So `notes` has it
//! note the runner's front at the start of each round, and `retrace` then goes back
//! from the exit, filling in the few moves from one note to the next.
//!
//! If the hazard could cut a shortest path to the exit, it would also be at the
//! exit in time. So every shortest path is safe, and the way back ignores it.

pub(crate) mod notes;
pub(crate) mod retrace;
pub(crate) mod walks;

use self::retrace::{Legs, Retrace};
use crate::exportable::solvers::tiles::board::Task;
use crate::exportable::solvers::tiles::{rounds::Shortcut, search};
use crate::exportable::vector::{Job, Vector};
use std::ops::ControlFlow::Break;

/// A search, and then the way back. It gives the moves' initials, without the last step out.
pub struct Traced<'a, S>(pub Task<'a>, pub S);

impl<S: Shortcut + Legs> Job for Traced<'_, S> {
    type Output = Option<Vec<u8>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Traced(task, mut shortcut) = self;
        let (grid, mut memory) = (task.grid, Vec::new());
        // Room that is not used costs nothing, and a list that has to move touches twice the pages.
        shortcut.notes().fronts.reserve((grid.rows() * grid.cols() / 8).min(1 << 20));
        match search::<V>(task, &mut shortcut, &mut memory) {
            Break(Some(escape)) => V::apart(Retrace { grid, escape, memory, legs: shortcut }),
            _ => None,
        }
    }
}
