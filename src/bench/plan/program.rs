//! The work that is timed: from text to answers, with all that it allocates.

use crate::bench::plan::yardstick::Pathfinding;
use crate::{Escape, Format, Grid, Reader, Solver};
use std::hint::black_box;
use std::io::Read;

/// A row of the results: a solver under a name, or a yardstick.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub name: &'a str,
    /// `None` only reads.
    pub solver: Option<&'a dyn Solver>,
    /// Shown for scale, and not ranked.
    pub is_yardstick: bool,
    /// So far behind that a few samples say all there is to say.
    pub needs_few_samples: bool,
}

impl<'a> Program<'a> {
    pub const PARSE_ONLY: Self =
        Program { name: "(parse only)", solver: None, is_yardstick: true, needs_few_samples: false };
    pub const PATHFINDING: Self = Program {
        name: "(pathfinding)",
        solver: Some(&Pathfinding),
        is_yardstick: true,
        needs_few_samples: true,
    };

    pub fn new(name: &'a str, solver: &'a dyn Solver) -> Self {
        Program { name, solver: Some(solver), is_yardstick: false, needs_few_samples: false }
    }

    pub fn built_in() -> Vec<Self> {
        crate::solvers().map(|solver| Program::new(solver.name(), solver)).collect()
    }

    pub fn solve(&self, grid: &Grid) -> Option<Escape> {
        self.solver?.solve(grid)
    }
}

pub fn grids(text: impl Read, format: Format) -> impl Iterator<Item = Grid> {
    let reader = Reader::new(black_box(text), Some(format)).expect("the text is known to be valid");
    reader.map(|grid| black_box(grid.expect("the text is known to be valid")))
}
