//! A round knows which cells were reached, but not in which of its minutes. If
//! the runner touched an exit that matters, so the round is played again slowly.

use crate::grid::layout::load;
use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::solvers::tiles::window::{Spread, Window, ROUND_MINUTES};
use crate::vector::{Job, Vector};
use crate::Escape;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};

/// Ends the search if the runner is first at any exit in the coming round.
pub struct Replay<'a, 'b>(pub &'a Board<'b>, pub &'a Front);

impl Job for Replay<'_, '_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        let (Replay(board, front), mut arrivals) = (self, Arrivals(BinaryHeap::new()));
        for tile in front.tiles() {
            let corner = tile.window_corner();
            let bytes = board.lattice.bytes(corner);
            if !board.is_near_exit(bytes[0]) {
                continue;
            }
            let mut exits =
                [Window::<V>::load(board.exits[EVEN], bytes), Window::load(board.exits[ODD], bytes)];
            let mut spread = Spread::new(&board.open, bytes, V::load(&tile.points));
            for minute in 1..ROUND_MINUTES + 1 {
                let colour = minute as usize % 2;
                if colour == ODD {
                    spread.two_minutes();
                }
                let found = exits[colour].and(spread.reached[colour]);
                if found.any() {
                    exits[colour] = exits[colour].without(found);
                    arrivals.add(&found.to_bands(), corner, minute, tile.side);
                }
            }
        }
        arrivals.first_escape(board).map_or(Continue(()), |escape| Break(Some(escape)))
    }
}

/// Each is a point, a colour, a minute and a side in one number. A heap of those compiles far sooner than a sort.
struct Arrivals(BinaryHeap<u64>);

impl Arrivals {
    #[inline(never)]
    fn add(&mut self, bands: &[[u8; 32]; 4], corner: Point, minute: u32, side: Side) {
        for index in 0..16 {
            let bits = load(&bands[index / 4], index % 4 * 8);
            for Point { u, v } in corner.plus(index as i32 / 4 * 8, index as i32 % 4 * 8).of_bits(bits) {
                let exit = (u64::from(u) << 25) | (u64::from(v) << 1) | u64::from(minute % 2);
                self.0.push(!((exit << 8) | (u64::from(minute) << 1) | side as u64));
            }
        }
    }

    /// A tile knows only its own share of the front. What counts is each exit's earliest arrival, the hazard's in a tie.
    #[inline(never)]
    fn first_escape(mut self, board: &Board) -> Option<Escape> {
        let (mut last_exit, mut best) = (0, None::<Escape>);
        while let Some(arrival) = self.0.pop().map(|inverted| !inverted) {
            let (exit, minutes) = (arrival >> 8, board.minute + u32::from(arrival as u8 >> 1) + 1);
            if exit != last_exit && arrival % 2 == 1 && best.map_or(true, |best| minutes < best.minutes) {
                let point = Point { u: (exit >> 25) as u32, v: (exit >> 1) as u32 & 0xFF_FFFF };
                best = Some(Escape::new(minutes, board.lattice.position(point, exit as usize % 2)));
            }
            last_exit = exit;
        }
        best
    }
}
