//! One round of every tile.
//!
//! Every tile spreads over the board as it stands, and only then is anything crossed off.
//! Otherwise a tile could be stopped by cells that an earlier one in the list reached later in the round.
//!
//! In our piece of grid, the first round starts with the fire on `F` and the runner on the three `j`s. Those are
//! crossed off already, so the `j`s stop the fire, and `F` stops the runner:
//!
//! ```text
//!     F b j # r       b  both reach it, and the fire's tile crosses it off first
//!     b # r j r       r  only the runner reaches it
//!     b b j # r
//! ```
//!
//! The even points that a side takes are its next front: `e(1,0)` for the fire, and `e(2,3)` and `e(3,2)`
//! for the runner. The fire has taken `o(1,0)` too, although the runner was there first. That matters only
//! at an exit, and a round in which the runner touches one is first played again, by [`replay`].

use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::front::{Front, Side, Tile};
use crate::solvers::tiles::lattice::{ByColour, Point, EVEN, ODD};
use crate::solvers::tiles::replay;
use crate::solvers::tiles::tuning::BYTES_A_TILE;
use crate::solvers::tiles::window::{load_bands, Bands, Spread, ROUND_MINUTES, TILE_SIDE, WINDOW_SIDE};
use crate::vector::Vector;
use std::ops::ControlFlow::{Break, Continue};

/// What one tile reached.
#[repr(align(32))]
struct Reach {
    points: ByColour<Bands>,
    /// Of the window.
    corner: Point,
    side: Side,
}

pub(crate) struct Rounds {
    pub front: Front,
    /// Room to work in.
    reaches: Vec<Reach>,
}

impl Rounds {
    pub fn new(board: &Board, front: Front) -> Rounds {
        Rounds { front, reaches: Vec::with_capacity(board.lattice.plane_bytes / BYTES_A_TILE) }
    }

    /// Trims the front, and ends the search if the runner has none, or nowhere left to get out.
    #[inline(always)]
    pub fn trim<V: Vector>(&mut self, board: &mut Board) -> Progress {
        board.end_if_no_exit_is_open()?;
        V::apart(
            &mut self.front,
            #[inline(always)]
            |front| front.trim::<V>(&board.lattice, board.open[ODD]),
        );
        if self.front.has_runner() {
            Continue(())
        } else {
            Break(None)
        }
    }

    #[inline(always)]
    pub fn play<V: Vector>(&mut self, board: &mut Board) -> Progress {
        let Rounds { front, reaches } = self;
        // The hazard wins ties only by coming first.
        debug_assert!(front.tiles().windows(2).all(|pair| pair[0].side <= pair[1].side));
        let touches_an_exit = V::apart(
            board,
            #[inline(always)]
            |board| {
                spread_all::<V>(board, front, reaches);
                runner_touches_an_exit::<V>(board, reaches)
            },
        );
        if touches_an_exit {
            V::apart(
                board,
                #[inline(always)]
                |board| replay::end_if_out::<V>(board, front),
            )?;
        }
        V::apart(
            front,
            #[inline(always)]
            |front| cross_off::<V>(board, reaches, front),
        );
        board.minute += ROUND_MINUTES;
        Continue(())
    }
}

/// Two tiles at a time: each minute has to wait for the last, and another tile's can run meanwhile.
#[inline(always)]
fn spread_all<V: Vector>(board: &Board, front: &Front, reaches: &mut Vec<Reach>) {
    reaches.clear();
    let pairs = front.tiles().chunks_exact(2);
    let odd_one_out = pairs.remainder().first();
    for pair in pairs {
        let mut first = spread_of::<V>(board, &pair[0]);
        let mut second = spread_of::<V>(board, &pair[1]);
        for _ in 0..ROUND_MINUTES / 2 {
            first.two_minutes();
            second.two_minutes();
        }
        reaches.push(reach_of(&pair[0], &first));
        reaches.push(reach_of(&pair[1], &second));
    }
    if let Some(tile) = odd_one_out {
        let mut spread = spread_of::<V>(board, tile);
        for _ in 0..ROUND_MINUTES / 2 {
            spread.two_minutes();
        }
        reaches.push(reach_of(tile, &spread));
    }
}

#[inline(always)]
fn spread_of<V: Vector>(board: &Board, tile: &Tile) -> Spread<V> {
    Spread::new(&board.open, board.lattice.bytes(tile.window_corner()), V::load(&tile.points))
}

#[inline(always)]
fn reach_of<V: Vector>(tile: &Tile, spread: &Spread<V>) -> Reach {
    let points = [spread.reached[EVEN].to_bands(), spread.reached[ODD].to_bands()];
    Reach { points, corner: tile.window_corner(), side: tile.side }
}

#[inline(always)]
fn runner_touches_an_exit<V: Vector>(board: &Board, reaches: &[Reach]) -> bool {
    let mut touched = V::repeat(0);
    for reach in reaches.iter().rev().take_while(|reach| reach.side == Side::Runner) {
        let bytes = board.lattice.bytes(reach.corner);
        if board.exits.are_near(bytes[0]) {
            for (points, plane) in reach.points.iter().zip(&board.exits.planes) {
                for (band, exits) in points.iter().zip(load_bands(plane, bytes)) {
                    touched = touched.or(V::load(band).and(exits));
                }
            }
        }
    }
    touched.any()
}

/// A point goes to the first tile that crosses it off, so the hazard wins ties. Each quarter of a
/// window then adds its even points to a tile of the next `front`.
#[inline(always)]
fn cross_off<V: Vector>(board: &mut Board, reaches: &[Reach], front: &mut Front) {
    front.clear(4 * reaches.len());
    let [even, odd] = &mut board.open;
    // Slices of its own, which the compiler can keep in registers.
    let even = &mut even[..];
    let odd = &mut odd[..];
    for &Reach { ref points, corner, side } in reaches {
        let bytes = board.lattice.bytes::<4>(corner);
        let mut taken = [V::repeat(0); 4];
        for (band, &byte) in bytes.iter().enumerate() {
            taken[band] = take(&mut even[byte..byte + WINDOW_SIDE], V::load(&points[EVEN][band]));
            take(&mut odd[byte..byte + WINDOW_SIDE], V::load(&points[ODD][band]));
        }
        for band in [0, 2] {
            let [left, right] = taken[band].zip_halves(taken[band + 1]);
            let corner = corner.plus(8 * band as i32, 0);
            front.add(side, corner, bytes[band], left);
            front.add(side, corner.plus(0, TILE_SIDE as i32), bytes[band] + TILE_SIDE, right);
        }
    }
}

/// Closes those of the `points` that are `open`, and returns them.
#[inline(always)]
fn take<V: Vector>(open: &mut [u8], points: V) -> V {
    let before = V::load(open);
    before.without(points).store(open);
    before.and(points)
}
