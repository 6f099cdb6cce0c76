//! Bit tiles on a grid turned by 45 degrees, spread sixteen minutes at a time in registers.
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
//! In the source, read `lattice`, `turn`, `board`, `sources`, `window`, `front`, `rounds` and `exits` in that order.

pub(crate) mod board;
pub(crate) mod exits;
pub(crate) mod front;
pub(crate) mod lattice;
pub(crate) mod rounds;
pub(crate) mod sources;
pub(crate) mod turn;
pub(crate) mod window;

use self::board::{Board, Progress, Task, Trim};
use self::rounds::{play, Shortcut};
use crate::solvers::queue::Queue;
use crate::vector::{Job, Vector, Vectors};
use crate::{Direction, Escape, Grid, Solver};
use std::convert::Infallible as Never;
use std::ops::ControlFlow::{Break, Continue};

/// On a CPU without these vectors, it is `queue`.
pub(crate) struct Tiles<On>(pub On);

impl<On: Vectors> Solver for Tiles<On> {
    fn name(&self) -> &str {
        "tiles"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        On::run(Search(Task::of(grid), ())).unwrap_or_else(|| Queue.solve(grid))
    }

    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let traced = crate::route::traced::Traced(Task::of(grid), crate::route::notes::Notes::default());
        On::run(traced).unwrap_or_else(|| Queue.solve_with_route(grid))
    }
}

pub(crate) struct Search<'a, S>(pub Task<'a>, pub S);

impl<S: Shortcut> Job for Search<'_, S> {
    type Output = Option<Escape>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Option<Escape> {
        match search::<V>(self.0, &mut self.1, &mut Vec::new()) {
            Break(answer) => answer,
            Continue(never) => match never {},
        }
    }
}

/// Leaves the board's `pages` behind, since they are worth using again.
#[inline(always)]
pub(crate) fn search<V: Vector>(task: Task, cut: &mut impl Shortcut, pages: &mut Vec<u8>) -> Progress<Never> {
    let (mut board, mut front) = Board::start::<V>(task, pages)?;
    let mut reaches = Vec::with_capacity(front.usual_tiles());
    loop {
        board.end_if_no_exit_is_open()?;
        V::apart(Trim(&board, &mut front))?;
        cut.take::<V>(&mut board, &mut front)?;
        play::<V>(&mut board, &mut front, &mut reaches)?;
    }
}
