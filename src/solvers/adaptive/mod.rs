//! Tiles where the front is wide, and single words where it is thin.
//!
//! In a corridor, [`tiles`](super::tiles) spread a whole window to move one cell,
//! and each round has to wait for the last. What counts there is not how many
//! cells an instruction moves, but how short the chain of instructions is.
//!
//! # Walkers
//!
//! A *walker* is a piece of front of at most 2x2 points, with the 8x8 points
//! around it cut out of each plane as one `u64`. On the turned grid that is room
//! for six steps, at five instructions each, with no branch on the way that
//! the corridor turns. Then the word is cut out afresh, around wherever it got to.
//!
//! Here a corridor goes one cell up and then five to the right. Only the even plane is drawn, so
//! only every second cell, with a row for each `u` and a column for each `v`:
//!
//! ```text
//!     . . . . . . . .        . . . . . . . .
//!     . . . . . . . .        . . . . . . . .      W  the walker
//!     . . . . . . . .        . . . . . . . .      -  a point that it has passed
//!     . . . W . . . .   ->   . . . - - . . .      .  any other point of the word
//!     . . . . . . . .        . . . . . - . .
//!     . . . . . . . .        . . . . . . W .
//!     . . . . . . . .        . . . . . . . .
//!     . . . . . . . .        . . . . . . . .
//! ```
//!
//! A front that comes out in several pieces becomes several walkers, so junctions,
//! dead ends and corridors two cells wide need no rule of their own.
//!
//! # Sprints
//!
//! If all of the front has straight corridors ahead, narrow or a few cells wide,
//! there is nothing to search. The walkers measure how far they go, and jump there.
//!
//! Tiles, walkers and sprints work on the same planes, so a change of technique
//! costs no more than the front is long.
//!
//! # The parts, in the order to read them
//!
//! | Part | What it holds |
//! |---|---|
//! | [`walker`] | One walker's six minutes |
//! | [`word`] | Cutting its 8x8 points out of a plane |
//! | [`walkers`] | Every walker's six minutes |
//! | [`switch`] | When to walk, to sprint, and to go back to the tiles |
//! | [`sprint`], [`lane`] | Jumping down corridors, and measuring one |
//! | [`tuning`] | The numbers that may be changed |
//! | [`few`] | Skip this: it is a faster loop for a few walkers in corridors |
//! | [`journal`], [`route`] | Finding the runner's moves. The search reads without them |

pub mod walker;
pub mod word;
pub mod walkers;
pub mod switch;
pub mod sprint;
pub mod lane;
pub mod tuning;
pub mod few;
pub mod journal;
pub mod route;

use self::journal::WalkJournal;
use self::switch::Switch;
use crate::solvers::queue::Queue;
use crate::solvers::tiles::board::{Kernel, Progress, Search, Task};
use crate::solvers::tiles::rounds::Rounds;
use crate::solvers::tiles::start;
use crate::vector::{Vector, Vectors};
use crate::{Direction, Escape, Grid, Solver};
use std::convert::Infallible;

/// On a CPU without these vectors, it is `queue`.
pub(crate) struct Adaptive<On>(pub On);

impl<On: Vectors> Solver for Adaptive<On> {
    fn name(&self) -> &str {
        "adaptive"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        On::run(Search { kernel: self, task: Task::of(grid) }).unwrap_or_else(|| Queue.solve(grid))
    }

    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        use crate::solvers::tiles::route::retrace::SearchAndRetrace;
        let notes = self::route::notes::Notes::new(grid);
        let search = SearchAndRetrace { kernel: self, task: Task::of(grid), notes };
        On::run(search).unwrap_or_else(|| Queue.solve_with_route(grid))
    }
}

impl<On, J: WalkJournal> Kernel<J> for Adaptive<On> {
    #[inline(always)]
    fn search<V: Vector>(&self, task: Task, memory: &mut Vec<u8>, journal: &mut J) -> Progress<Infallible> {
        let (mut board, front) = start::first_minute::<V>(task, memory)?;
        let mut rounds = Rounds::new(&board, front);
        let mut switch = Switch::default();
        loop {
            rounds.trim::<V>(&mut board)?;
            if switch.is_time_to_walk(board.minute, &rounds.front) {
                switch.walk::<V>(&mut board, &mut rounds.front, journal)?;
                rounds.trim::<V>(&mut board)?;
            }
            journal.tiles(board.minute, &rounds.front);
            rounds.play::<V>(&mut board)?;
        }
    }
}
