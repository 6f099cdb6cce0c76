//! A search that takes notes, and then the way back.

use crate::route::retrace::{Legs, Retrace};
use crate::solvers::tiles::board::Task;
use crate::solvers::tiles::{rounds::Shortcut, search};
use crate::vector::{Job, Vector};
use crate::{Direction, Escape};
use std::ops::ControlFlow::Break;

/// A search, and then the way back. It gives the moves' initials, without the last step out.
pub struct Traced<'a, S>(pub Task<'a>, pub S);

impl<S: Shortcut + Legs> Job for Traced<'_, S> {
    type Output = Option<(Escape, Vec<Direction>)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Traced(task, mut shortcut) = self;
        let (grid, mut memory) = (task.grid, Vec::new());
        // Room that is not used costs nothing, and a list that has to move touches twice the pages.
        shortcut.notes().fronts.reserve((grid.rows() * grid.cols() / 8).min(1 << 20));
        match search::<V>(task, &mut shortcut, &mut memory) {
            Break(Some(escape)) => {
                let initials = V::apart(Retrace { grid, escape, memory, legs: shortcut })?;
                let direction = |initial| {
                    Direction::ALL[usize::from(initial == b'L')
                        + 2 * usize::from(initial == b'R')
                        + 3 * usize::from(initial == b'D')]
                };
                Some((escape, initials.into_iter().map(direction).collect()))
            }
            _ => None,
        }
    }
}
