//! The list of the built-in solvers.

use crate::solvers::{adaptive, bitset, bitvec, deque, lockstep, parallel, queue, tiles};
use crate::vector::{Narrow, Plain, Usual, Widest};
use crate::{Escape, Grid, Solver};

/// A built-in solver, and what is known about it.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The solver itself.
    pub solver: &'static (dyn Solver + Sync),
    /// Its idea, in a line.
    pub description: &'static str,
    /// The solver that it starts from, and is measured against.
    pub builds_on: Option<&'static str>,
    /// What follows the words "pick it".
    pub pick_it: &'static str,
    /// Its module in `src/solvers`, and the value there that an export runs.
    pub path: &'static str,
    /// How it becomes a submission.
    pub export: Export,
}

/// How a solver becomes a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// As its one file, with comments, and a plain grid and reader. It may use only what a user's solver may.
    Short,
    /// With the library's fast reader and all that it imports, in the most readable form that fits.
    Long,
    /// It cannot.
    Never {
        /// What it needs that no judge offers.
        needs: &'static str,
        /// The most similar solver that can be exported.
        nearest: &'static str,
    },
}

/// In the order to read them in: each comes after the one that it builds on.
static REGISTRY: &[Entry] = &[
    Entry {
        solver: &deque::Deque,
        description: "two passes with a VecDeque: first the hazard's arrival times, then the runner",
        builds_on: None,
        pick_it: "to learn the problem",
        path: "deque::Deque",
        export: Export::Short,
    },
    Entry {
        solver: &queue::Queue,
        description: "hazard and runner in one queue, a plain array, until the runner is out",
        builds_on: Some("deque"),
        pick_it: "for code that you must explain or edit",
        path: "queue::Queue",
        export: Export::Short,
    },
    Entry {
        solver: &lockstep::Lockstep,
        description: "queue, but where branches would be mispredicted, a lookup table lists the open neighbours",
        builds_on: Some("queue"),
        pick_it: "for the fastest search that goes a cell at a time",
        path: "lockstep::Lockstep",
        export: Export::Short,
    },
    Entry {
        solver: &bitset::Bitset,
        description: "each front as bits, moved one step in a whole block of 8x8 cells at once",
        builds_on: Some("queue"),
        pick_it: "for speed in code that you can read",
        path: "bitset::Bitset",
        export: Export::Short,
    },
    Entry {
        solver: &bitvec::Bitvec,
        description: "the blocks of bitset, read and written through the bitvec crate",
        builds_on: Some("bitset"),
        pick_it: "to see what the bitvec crate costs",
        path: "bitvec::Bitvec",
        export: Export::Never { needs: "the bitvec crate", nearest: "bitset" },
    },
    Entry {
        solver: &parallel::Parallel::TUNED,
        description: "lockstep, with each wide level split across threads in bands of rows",
        builds_on: Some("lockstep"),
        pick_it: "to see what threads can do",
        path: "parallel::Parallel",
        export: Export::Never { needs: "threads and the rayon and smallvec crates", nearest: "lockstep" },
    },
    Entry {
        solver: &tiles::Tiles(Widest),
        description:
            "large tiles of bits, turned so that a diagonal front is straight, and moved sixteen steps at once by vector instructions",
        builds_on: Some("bitset"),
        pick_it: "if the front is always wide",
        path: "tiles::Tiles(Usual)",
        export: Export::Long,
    },
    Entry {
        solver: &adaptive::Adaptive(Widest),
        description: "tiles, but a thin front moves in single words, and skips along straight corridors",
        builds_on: Some("tiles"),
        pick_it: "for the best mean and worst time on large grids",
        path: "adaptive::Adaptive(Usual)",
        export: Export::Long,
    },
];

/// The solver behind [`solve`]: the fastest overall.
pub const DEFAULT: &(dyn Solver + Sync) = &adaptive::Adaptive(Widest);

/// The paths that a registered solver would not take on this machine, or would seldom.
pub static VARIANTS: [(&str, &(dyn Solver + Sync)); 6] = [
    ("128-bit tiles", &tiles::Tiles(Narrow)),
    ("integer tiles", &tiles::Tiles(Plain)),
    ("128-bit adaptive", &adaptive::Adaptive(Narrow)),
    ("integer adaptive", &adaptive::Adaptive(Plain)),
    ("exported adaptive", &adaptive::Adaptive(Usual)),
    ("always split", &parallel::Parallel { least_cells: 0, cutoff: 0, ..parallel::Parallel::TUNED }),
];

/// The one list that the tests, benchmarks and commands all loop over.
pub fn registry() -> &'static [Entry] {
    REGISTRY
}

/// Every built-in solver.
pub fn solvers() -> impl Iterator<Item = &'static (dyn Solver + Sync)> {
    REGISTRY.iter().map(|entry| entry.solver)
}

/// The built-in solver with this name.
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

/// The quickest escape, by the solver that is fastest overall.
pub fn solve(grid: &Grid) -> Option<Escape> {
    DEFAULT.solve(grid)
}
