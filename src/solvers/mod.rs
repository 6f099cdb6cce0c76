//! The back ends.

#[clippy::msrv = "1.63"]
pub(crate) mod adaptive;
pub(crate) mod bitset;
#[clippy::msrv = "1.63"]
pub(crate) mod deque;
#[clippy::msrv = "1.63"]
pub(crate) mod flood;
#[clippy::msrv = "1.63"]
pub(crate) mod lockstep;
pub(crate) mod parallel;
#[clippy::msrv = "1.63"]
pub(crate) mod solver;
#[cfg(test)]
mod tests;
#[clippy::msrv = "1.63"]
pub(crate) mod tiles;

use self::solver::{Escape, Solver};
use crate::grid::Grid;

pub(crate) struct BackEnd {
    pub solver: &'static (dyn Solver + Sync),
    pub idea: &'static str,
    pub export: Export,
}

pub(crate) enum Export {
    /// The solver's path below this module. The export follows its imports.
    As(&'static str),
    Never {
        because: &'static str,
        nearest: &'static str,
    },
}

/// The back end behind [`solve`], `outrun solve` and `outrun export`.
pub(crate) const DEFAULT: &(dyn Solver + Sync) = &adaptive::Adaptive;

/// The one list that the tests, benchmarks, command line and export all loop over.
pub(crate) static REGISTRY: &[BackEnd] = &[
    BackEnd {
        solver: &deque::Deque,
        idea: "two passes over flat arrays: the hazard's times, then the runner",
        export: Export::As("deque::Deque"),
    },
    BackEnd {
        solver: &lockstep::Lockstep,
        idea: "hazard and runner in one branch-free queue over one visited map",
        export: Export::As("lockstep::Lockstep"),
    },
    BackEnd {
        solver: &bitset::Bitset::BITVEC,
        idea: "frontiers as bit sets, advanced one active word at a time",
        export: Export::Never { because: "it needs the bitvec crate", nearest: "tiles" },
    },
    BackEnd {
        solver: &parallel::Parallel::TUNED,
        idea: "wide levels split across threads, narrow ones as in lockstep",
        export: Export::Never {
            because: "it needs threads and the rayon and smallvec crates",
            nearest: "lockstep",
        },
    },
    BackEnd {
        solver: &tiles::Tiles,
        idea: "bit tiles flooded eight minutes at a time in vector registers",
        export: Export::As("tiles::Tiles"),
    },
    BackEnd {
        solver: &adaptive::Adaptive,
        idea: "tiles, with sprints down straight corridors",
        export: Export::As("adaptive::Adaptive"),
    },
];

/// Every back end.
pub fn solvers() -> impl Iterator<Item = &'static (dyn Solver + Sync)> {
    REGISTRY.iter().map(|back_end| back_end.solver)
}

/// The back end with this name.
///
/// ```
/// let grid = "1 1\nJ".parse()?;
/// let escape = outrun::solver("lockstep").unwrap().solve(&grid);
/// assert_eq!(escape.map(|escape| escape.minutes), Some(1));
/// # Ok::<(), outrun::ReadError>(())
/// ```
pub fn solver(name: &str) -> Option<&'static (dyn Solver + Sync)> {
    solvers().find(|solver| solver.name() == name)
}

/// The quickest escape, by the back end that is fastest overall.
pub fn solve(grid: &Grid) -> Option<Escape> {
    DEFAULT.solve(grid)
}
