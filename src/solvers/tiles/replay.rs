//! Who was first at an exit.
//!
//! A round knows which cells were reached, but not in which of its minutes. If
//! the runner touched an exit that matters, so the round is played again slowly.
//!
//! A tile knows only its own share of the front, so each lists its arrivals. What counts is each
//! exit's earliest, the hazard's in a tie. Were `e(1,0)` an exit in our piece of grid, the fire
//! and the runner would both list it for the round's second minute, and the fire would have it.

use crate::grid::layout::load;
use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::front::{Front, Side, Tile};
use crate::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::solvers::tiles::window::{Bands, Spread, Window, ROUND_MINUTES};
use crate::vector::Vector;
use crate::Escape;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};

/// In the order of its fields, the first arrival at each exit is the one that takes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    exit: Point,
    colour: usize,
    /// Of the round.
    minute: u32,
    side: Side,
}

/// The least comes out first. A heap compiles far sooner than a sort.
type Arrivals = BinaryHeap<Reverse<Arrival>>;

/// Ends the search if the runner is first at any exit in the coming round.
#[inline(always)]
pub(crate) fn end_if_out<V: Vector>(board: &Board, front: &Front) -> Progress {
    let mut arrivals = Arrivals::new();
    for tile in front.tiles() {
        let bytes = board.lattice.bytes(tile.window_corner());
        if !board.exits.are_near(bytes[0]) {
            continue;
        }
        let planes = &board.exits.planes;
        let mut not_reached = [Window::<V>::load(planes[EVEN], bytes), Window::load(planes[ODD], bytes)];
        let mut spread = Spread::new(&board.open, bytes, V::load(&tile.points));
        for minute in 1..ROUND_MINUTES + 1 {
            let colour = minute as usize % 2;
            if colour == ODD {
                spread.two_minutes();
            }
            let found = not_reached[colour].and(spread.reached[colour]);
            if found.any() {
                not_reached[colour] = not_reached[colour].without(found);
                list(&mut arrivals, &found.to_bands(), tile, minute);
            }
        }
    }
    match first_escape(arrivals, board) {
        None => Continue(()),
        escape => Break(escape),
    }
}

#[inline(never)]
fn list(arrivals: &mut Arrivals, found: &Bands, tile: &Tile, minute: u32) {
    let colour = minute as usize % 2;
    for block in 0..16 {
        let (band, v) = (block / 4, block % 4 * 8);
        for exit in tile.window_corner().plus(8 * band as i32, v as i32).of_bits(load(&found[band], v)) {
            arrivals.push(Reverse(Arrival { exit, colour, minute, side: tile.side }));
        }
    }
}

#[inline(never)]
fn first_escape(mut arrivals: Arrivals, board: &Board) -> Option<Escape> {
    let mut best: Option<Escape> = None;
    let mut last_exit = None;
    while let Some(Reverse(Arrival { exit, colour, minute, side })) = arrivals.pop() {
        let is_first_there = last_exit.replace((exit, colour)) != Some((exit, colour));
        let minutes = board.minute + minute + 1;
        if is_first_there && side == Side::Runner && best.map_or(true, |best| minutes < best.minutes) {
            best = Some(Escape::new(minutes, board.lattice.position(exit, colour)));
        }
    }
    best
}
