//! Bit tiles on a grid turned by 45 degrees, spread sixteen steps at a time in registers.
//!
//! Read `examples/plain_tiles.rs` first. It is this idea in one safe file, and all that is added here is speed.
//! As in the problem, a *minute* is one step, and so one level of the search. The *front* is the cells of that level.
//!
//! # Turn the grid
//!
//! Colour the grid like a chessboard. Every step changes colour, so a front is
//! always on one colour, and it grows as a diamond. A square of bits fits that
//! badly: half are the wrong colour, and the corners stay empty. Turn the grid
//! by 45 degrees and keep each colour in a plane of its own. Now it is a square:
//!
//! ```text
//!     . . x . .
//!     . x . x .           x x x      The cells that are 0 or 2 steps from the
//!     x . x . x    ->     x x x      middle. Each minute adds one row and one
//!     . x . x .           x x x      column, with two shifts and two `or`s.
//!     . . x . .
//! ```
//!
//! Every essay from here on uses this piece of a grid. A cell is a *point* `(u, v)`, in the
//! even plane, `e`, or the odd one, `o`. `J` is the runner, `F` a fire and `#` a wall:
//!
//! ```text
//!     F . . # .       e(0,1)  o(0,1)  e(1,2)    #     e(2,3)
//!     . # J . .       o(0,0)    #     o(1,1)  e(2,2)  o(2,2)
//!     . . . # .       e(1,0)  o(1,0)  e(2,1)    #     e(3,2)
//! ```
//!
//! # Stay in registers
//!
//! A *tile* is 16x16 points of one plane that hold a piece of the front. In
//! sixteen minutes that piece cannot leave the 32x32 *window* around it, and a
//! window fits in four vector registers, where a minute costs 18 instructions.
//!
//! ```text
//!     +-------+-------+     Load the window, spread the tile in its middle,
//!     |   +---+---+   |     and cross off what that reached. The front is now
//!     |   |  tile |   |     in some of the window's quarters, and those are the
//!     +---+       +---+     next round's tiles.
//!     |   |       |   |
//!     |   +---+---+   |     A spread from many sources is the union of the spreads
//!     +-------+-------+     from each, so tiles need not know of one another.
//! ```
//!
//! # Let the hazard cross off first
//!
//! Within a round the runner and the hazard ignore each other, and may both
//! reach a cell. That is harmless. If the hazard was there first, it has by now
//! also been everywhere that the runner went from there, and it crosses off
//! first. If the runner was, the hazard trails it and can never overtake. Only
//! at an exit does the minute matter, and a round that touches one is replayed.
//!
//! Tiles win wherever the front is wide. In a corridor, a window's 2048 cells
//! do the work of one; [`adaptive`](super::adaptive) has the cure.
//!
//! # The parts, in the order to read them
//!
//! | Part | What it holds |
//! |---|---|
//! | [`lattice`] | Where each cell goes |
//! | [`window`] | One tile's sixteen minutes |
//! | [`board`] | What a search keeps |
//! | [`rounds`] | Every tile's sixteen minutes |
//! | [`front`] | The list of tiles |
//! | [`exits`], [`replay`] | Noticing an exit, and finding who was first there |
//! | [`start`] | The set-up, and the first minute |
//! | [`tuning`] | The numbers that may be changed |
//! | [`crowd`], [`turn`] | Skip these: they only make the set-up fast |
//! | [`journal`], [`route`] | Finding the runner's moves. The search reads without them |

pub mod lattice;
pub mod window;
pub mod board;
pub mod rounds;
pub mod front;
pub mod exits;
pub mod replay;
pub mod start;
pub mod tuning;
pub mod crowd;
pub mod turn;
pub mod journal;
pub mod route;

use self::board::{Kernel, Progress, Search, Task};
use self::journal::Journal;
use self::rounds::Rounds;
use crate::solvers::queue::Queue;
use crate::vector::{Vector, Vectors};
use crate::{Direction, Escape, Grid, Solver};
use std::convert::Infallible;

/// On a CPU without these vectors, it is `queue`.
pub(crate) struct Tiles<On>(pub On);

impl<On: Vectors> Solver for Tiles<On> {
    fn name(&self) -> &str {
        "tiles"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        On::run(Search { kernel: self, task: Task::of(grid) }).unwrap_or_else(|| Queue.solve(grid))
    }

    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let notes = self::route::notes::Legs::new(grid);
        let search = self::route::retrace::SearchAndRetrace { kernel: self, task: Task::of(grid), notes };
        On::run(search).unwrap_or_else(|| Queue.solve_with_route(grid))
    }
}

impl<On, J: Journal> Kernel<J> for Tiles<On> {
    #[inline(always)]
    fn search<V: Vector>(&self, task: Task, memory: &mut Vec<u8>, journal: &mut J) -> Progress<Infallible> {
        let (mut board, front) = start::first_minute::<V>(task, memory)?;
        let mut rounds = Rounds::new(&board, front);
        loop {
            rounds.trim::<V>(&mut board)?;
            journal.tiles(board.minute, &rounds.front);
            rounds.play::<V>(&mut board)?;
        }
    }
}
