//! One round: every tile spreads over the board as it stands, and only then is
//! anything crossed off. Otherwise a tile could be stopped by cells that an
//! earlier one in the list reached later in the round.

use crate::exportable::solvers::tiles::board::{Board, Progress};
use crate::exportable::solvers::tiles::exits::replay;
use crate::exportable::solvers::tiles::front::{Front, Side, Tile};
use crate::exportable::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::exportable::solvers::tiles::window::{bands, Spread, ROUND_MINUTES};
use crate::exportable::vector::Vector;
use std::ops::ControlFlow::Continue;

/// What one tile reached.
#[derive(Clone, Copy)]
struct Reach<V> {
    /// By colour, then by band.
    points: [[V; 4]; 2],
    /// Of the window.
    corner: Point,
    side: Side,
}

pub struct Rounds<V>(Vec<Reach<V>>);

impl<V: Vector> Rounds<V> {
    pub fn new(front: &Front) -> Self {
        Rounds(Vec::with_capacity(front.usual_tiles()))
    }

    #[inline(always)]
    pub fn play(&mut self, board: &mut Board, front: &mut Front) -> Progress {
        let progress = if self.spread(board, front) { replay::<V>(board, front) } else { Continue(()) };
        // The last round is noted too.
        board.pass(ROUND_MINUTES, front.tiles().iter().flat_map(Tile::blocks));
        progress?;
        self.cross_off(board, front);
        Continue(())
    }

    /// Tells whether the runner touched an exit.
    #[inline(always)]
    fn spread(&mut self, board: &Board, front: &Front) -> bool {
        let mut exits_touched = V::repeat(0);
        self.0.clear();
        for tile in front.tiles() {
            let (corner, side) = (tile.window_corner(), tile.side);
            let bytes = board.lattice.bytes(corner);
            let mut spread = Spread::new(&board.open, bytes, V::load(&tile.points));
            for _ in 0..ROUND_MINUTES / 2 {
                spread.two_minutes();
            }
            let points = [spread.reached[EVEN].to_bands(), spread.reached[ODD].to_bands()];
            if (side == Side::Runner) & board.is_near_exit(bytes[0]) {
                for (points, plane) in points.iter().zip(&board.exits) {
                    for (band, exits) in points.iter().zip(bands(plane, bytes)) {
                        exits_touched = exits_touched.or(band.and(exits));
                    }
                }
            }
            self.0.push(Reach { points, corner, side });
        }
        exits_touched.any()
    }

    /// A point goes to the first tile that crosses it off, so the hazard wins ties.
    #[inline(always)]
    fn cross_off(&self, board: &mut Board, front: &mut Front) {
        front.clear(4 * self.0.len());
        let [even, odd] = &mut board.open;
        let (even, odd) = (&mut even[..], &mut odd[..]);
        for &Reach { ref points, corner, side } in &self.0 {
            let bytes = board.lattice.bytes::<4>(corner);
            let mut taken = points[EVEN];
            for (band, &byte) in bytes.iter().enumerate() {
                let (even, odd) = (&mut even[byte..byte + 32], &mut odd[byte..byte + 32]);
                taken[band] = taken[band].and(V::load(even));
                V::load(even).without(points[EVEN][band]).store(even);
                V::load(odd).without(points[ODD][band]).store(odd);
            }
            for band in [0, 2] {
                let [left, right] = taken[band].zip_halves(taken[band + 1]);
                front.add(side, corner.plus(8 * band as i32, 0), bytes[band], left);
                front.add(side, corner.plus(8 * band as i32, 16), bytes[band] + 16, right);
            }
        }
    }
}
