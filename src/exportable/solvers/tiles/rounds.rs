//! One round: every tile spreads over the board as it stands, and only then is
//! anything crossed off. Otherwise a tile could be stopped by cells that an
//! earlier one in the list reached later in the round.

use crate::exportable::solvers::tiles::board::{Board, Note, Progress};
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
        // The hazard wins ties only by coming first.
        debug_assert!(front.tiles().windows(2).all(|pair| pair[0].side <= pair[1].side));
        let progress = if self.spread(board, front) { replay::<V>(board, front) } else { Continue(()) };
        // The last round is noted too.
        if let (Some(notes), minute) = (&mut board.notes, board.minute) {
            let runners = front.tiles().iter().rev().take_while(|tile| tile.side == Side::Runner);
            for (block, bits) in runners.flat_map(Tile::blocks) {
                let half = |v| Note { corner: block.plus(0, v), bits: (bits >> (8 * v)) as u32, minute };
                notes.extend([half(0), half(4)].iter().filter(|note| note.bits != 0));
            }
        }
        board.minute += ROUND_MINUTES;
        progress?;
        self.cross_off(board, front);
        Continue(())
    }

    /// Tells whether the runner touched an exit.
    #[inline(always)]
    fn spread(&mut self, board: &Board, front: &Front) -> bool {
        let (mut is_at_exit, mut rest) = (false, front.tiles());
        self.0.clear();
        // Each minute has to wait for the last, and another tile's can run meanwhile.
        while let [first, second, later @ ..] = rest {
            let mut spreads = [spread_of::<V>(board, first), spread_of(board, second)];
            for _ in 0..ROUND_MINUTES / 2 {
                spreads[0].two_minutes();
                spreads[1].two_minutes();
            }
            is_at_exit |= self.keep(board, first, &spreads[0]) | self.keep(board, second, &spreads[1]);
            rest = later;
        }
        if let [last] = rest {
            let mut spread = spread_of::<V>(board, last);
            for _ in 0..ROUND_MINUTES / 2 {
                spread.two_minutes();
            }
            is_at_exit |= self.keep(board, last, &spread);
        }
        is_at_exit
    }

    /// Lists what a tile reached, and tells the same of that.
    #[inline(always)]
    fn keep(&mut self, board: &Board, tile: &Tile, spread: &Spread<V>) -> bool {
        let (corner, side) = (tile.window_corner(), tile.side);
        let points = [spread.reached[EVEN].to_bands(), spread.reached[ODD].to_bands()];
        self.0.push(Reach { points, corner, side });
        let (bytes, mut touched) = (board.lattice.bytes(corner), V::repeat(0));
        (side == Side::Runner) & board.is_near_exit(bytes[0]) && {
            for (points, plane) in points.iter().zip(&board.exits) {
                for (band, exits) in points.iter().zip(bands(plane, bytes)) {
                    touched = touched.or(band.and(exits));
                }
            }
            touched.any()
        }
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

#[inline(always)]
fn spread_of<V: Vector>(board: &Board, tile: &Tile) -> Spread<V> {
    Spread::new(&board.open, board.lattice.bytes(tile.window_corner()), V::load(&tile.points))
}
