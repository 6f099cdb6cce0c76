//! The work that is timed: from text to answers, with all that it allocates.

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
    /// So far behind that one run on each input says all there is to say.
    pub needs_few_samples: bool,
    /// It is the user's.
    pub is_own: bool,
    /// It is the user's, and has a built-in one's name.
    pub is_stand_in: bool,
}

impl<'a> Program<'a> {
    pub const PARSE_ONLY: Self = Program {
        name: "(parse only)",
        solver: None,
        is_yardstick: true,
        needs_few_samples: false,
        is_own: false,
        is_stand_in: false,
    };

    pub fn new(name: &'a str, solver: &'a dyn Solver) -> Self {
        Program { name, solver: Some(solver), is_yardstick: false, ..Self::PARSE_ONLY }
    }

    pub fn with_built_in(own: &[&'a dyn Solver], yardsticks: &[Self]) -> Vec<Self> {
        let built_in = crate::solvers().map(|solver| Program::new(solver.name(), solver));
        let (replaced, mut all): (Vec<_>, Vec<_>) =
            built_in.chain(yardsticks.to_vec()).partition(|it| own.iter().any(|own| own.name() == it.name));
        for &solver in own {
            let is_stand_in = replaced.iter().any(|it| it.name == solver.name());
            let end = all.partition_point(|program| !program.is_yardstick);
            all.insert(end, Program { is_own: true, is_stand_in, ..Program::new(solver.name(), solver) });
        }
        all
    }

    pub fn solve(&self, grid: &Grid) -> Option<Escape> {
        self.solver?.solve(grid)
    }
}

pub fn grids(text: impl Read, format: Format) -> impl Iterator<Item = Grid> {
    let reader = Reader::new(black_box(text), Some(format)).expect("the text is known to be valid");
    reader.map(|grid| black_box(grid.expect("the text is known to be valid")))
}
