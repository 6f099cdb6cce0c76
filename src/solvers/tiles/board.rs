//! What a search is given, what it keeps, and how it ends.

use crate::grid::layout::Cells;
use crate::solvers::tiles::exits::Exits;
use crate::solvers::tiles::lattice::{Lattice, Planes, EVEN, ODD};
use crate::vector::{Job, Vector};
use crate::{Escape, Grid};
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

/// `Break` carries the answer out of a search, so that `?` ends it.
pub(crate) type Progress<T = ()> = ControlFlow<Option<Escape>, T>;

/// What to search: a grid's own problem, or for a route the way to one of its exits.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub grid: &'a Grid,
    pub exits: &'a [Cells],
}

impl<'a> Task<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        Task { grid, exits: &grid.exits }
    }
}

pub(crate) struct Board<'a> {
    pub lattice: Lattice,
    /// The floor that nobody has reached by `minute`, and maybe some that was reached.
    ///
    /// A reached cell may stay open only if it is *shut in*: it is no exit, and no way
    /// over open cells leads from it to one that was not reached. Whatever strays
    /// there then changes nothing. `Front::trim` and `Lane::run` rely on this,
    /// when they take any open neighbour for the way on.
    pub open: Planes<'a>,
    /// Always odd between rounds, since the front is on even points and the runner starts on an odd one.
    pub minute: u32,
    pub exits: Exits<'a>,
}

impl Board<'_> {
    #[inline]
    pub fn end_if_no_exit_is_open(&mut self) -> Progress {
        if self.exits.any_is_open(&self.open) {
            Continue(())
        } else {
            Break(None)
        }
    }

    /// So that a loop after it checks each index once, and not for each plane.
    #[inline(always)]
    pub fn assert_same_lengths(&self) {
        let length = self.open[EVEN].len();
        let exits = &self.exits.planes;
        assert!(self.open[ODD].len() == length && exits[EVEN].len() == length && exits[ODD].len() == length);
    }
}

/// The loop of `tiles`, or of a solver that builds on it. It tells a journal `J` what it does.
pub(crate) trait Kernel<J> {
    /// The board's planes go in `memory`, the open ones first. Only a route needs those again, or a `journal`.
    fn search<V: Vector>(&self, task: Task, memory: &mut Vec<u8>, journal: &mut J) -> Progress<Infallible>;
}

/// The answer of a search, which can only end by breaking.
pub(crate) fn answer_of(search: Progress<Infallible>) -> Option<Escape> {
    match search {
        Break(answer) => answer,
        Continue(never) => match never {},
    }
}

/// A search that is ready to run on any vectors.
pub(crate) struct Search<'a, K> {
    pub kernel: &'a K,
    pub task: Task<'a>,
}

impl<K: Kernel<()>> Job for Search<'_, K> {
    type Output = Option<Escape>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Escape> {
        answer_of(self.kernel.search::<V>(self.task, &mut Vec::new(), &mut ()))
    }
}
