//! A round knows which cells were reached, but not in which of its minutes. If
//! the runner touched an exit that matters, so the round is played again slowly.

use crate::exportable::grid::layout::load;
use crate::exportable::solvers::tiles::board::{Board, Progress};
use crate::exportable::solvers::tiles::front::{Front, Side};
use crate::exportable::solvers::tiles::lattice::{EVEN, ODD};
use crate::exportable::solvers::tiles::window::{Spread, Window, ROUND_MINUTES};
use crate::exportable::vector::Vector;
use crate::Escape;
use std::ops::ControlFlow::{Break, Continue};

/// Ends the search if the runner is first at any exit in the coming round.
#[inline(always)]
pub fn replay<V: Vector>(board: &Board, front: &Front) -> Progress {
    let mut arrivals = Vec::new();
    for tile in front.tiles() {
        let corner = tile.window_corner();
        let bytes = board.lattice.bytes(corner);
        if !board.is_near_exit(bytes[0]) {
            continue;
        }
        let mut exits = [Window::<V>::load(board.exits[EVEN], bytes), Window::load(board.exits[ODD], bytes)];
        let mut spread = Spread::new(&board.open, bytes, V::load(&tile.points));
        for minute in 1..=ROUND_MINUTES {
            let colour = minute as usize % 2;
            if colour == ODD {
                spread.two_minutes();
            }
            let found = exits[colour].and(spread.reached[colour]);
            if !found.any() {
                continue;
            }
            exits[colour] = exits[colour].without(found);
            let mut blocks = [0; 128];
            for (band, bytes) in found.to_bands().iter().zip(blocks.chunks_exact_mut(32)) {
                band.store(bytes);
            }
            for index in 0..16 {
                let points =
                    corner.plus(index / 4 * 8, index % 4 * 8).of_bits(load(&blocks, 8 * index as usize));
                points.for_each(|point| arrivals.push(((point, colour), minute, tile.side)));
            }
        }
    }
    // A tile knows only its own share of the front. Keep each exit's earliest arrival, the hazard's in a tie.
    arrivals.sort_unstable();
    arrivals.dedup_by_key(|arrival| arrival.0);
    match arrivals.iter().filter(|arrival| arrival.2 == Side::Runner).min_by_key(|arrival| arrival.1) {
        Some(&((point, colour), minute, _)) => {
            Break(Some(Escape::new(board.minute + minute + 1, board.lattice.position(point, colour))))
        }
        None => Continue(()),
    }
}
