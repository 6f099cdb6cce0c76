//! One round: every tile spreads over the board as it stands, and only then is
//! anything crossed off. Otherwise a tile could be stopped by cells that an
//! earlier one in the list reached later in the round.

use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::exits::Replay;
use crate::solvers::tiles::front::{Front, Side, Tile};
use crate::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::solvers::tiles::window::{bands, Spread, ROUND_MINUTES};
use crate::vector::{Job, Vector};
use std::ops::ControlFlow::Continue;

/// Another technique, which gets a chance between rounds.
pub trait Shortcut {
    /// May move the front on, and the board with it. It gets and leaves the front trimmed.
    fn take<V: Vector>(&mut self, _: &mut Board, _: &mut Front) -> Progress {
        Continue(())
    }
}

impl Shortcut for () {}

/// What one tile reached.
#[repr(align(32))]
pub struct Reach {
    /// By colour, then by band.
    points: [[[u8; 32]; 4]; 2],
    /// Of the window.
    corner: Point,
    side: Side,
}

/// `reaches` is room to work in.
#[inline(always)]
pub fn play<V: Vector>(board: &mut Board, front: &mut Front, reaches: &mut Vec<Reach>) -> Progress {
    // The hazard wins ties only by coming first.
    debug_assert!(front.tiles().windows(2).all(|pair| pair[0].side <= pair[1].side));
    if V::apart(Spreads(board, front, reaches)) {
        V::apart(Replay(board, front))?;
    }
    V::apart(CrossOff(board, front, reaches));
    board.minute += ROUND_MINUTES;
    Continue(())
}

/// Lists what each tile reaches, and tells whether the runner touched an exit.
struct Spreads<'a, 'b>(&'a Board<'b>, &'a Front, &'a mut Vec<Reach>);

impl Job for Spreads<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let Spreads(board, front, reaches) = self;
        reaches.clear();
        // Each minute has to wait for the last, and another tile's can run meanwhile.
        for pair in front.tiles().chunks(2) {
            let mut last = spread_of::<V>(board, &pair[0]);
            if let [_, tile] = pair {
                let mut next = spread_of::<V>(board, tile);
                for _ in 0..ROUND_MINUTES / 2 {
                    last.two_minutes();
                    next.two_minutes();
                }
                reaches.push(reach_of(&pair[0], &last));
                last = next;
            } else {
                for _ in 0..ROUND_MINUTES / 2 {
                    last.two_minutes();
                }
            }
            reaches.push(reach_of(&pair[pair.len() - 1], &last));
        }
        let mut touched = V::repeat(0);
        for reach in reaches.iter().rev().take_while(|reach| reach.side == Side::Runner) {
            let bytes = board.lattice.bytes(reach.corner);
            if board.is_near_exit(bytes[0]) {
                for (points, plane) in reach.points.iter().zip(&board.exits) {
                    for (band, exits) in points.iter().zip(bands(plane, bytes)) {
                        touched = touched.or(V::load(band).and(exits));
                    }
                }
            }
        }
        touched.any()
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

/// A point goes to the first tile that crosses it off, so the hazard wins ties.
struct CrossOff<'a, 'b>(&'a mut Board<'b>, &'a mut Front, &'a [Reach]);

impl Job for CrossOff<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let CrossOff(board, front, reaches) = self;
        front.clear(4 * reaches.len());
        let [even, odd] = &mut board.open;
        let (even, odd) = (&mut even[..], &mut odd[..]);
        for &Reach { ref points, corner, side } in reaches {
            let (bytes, mut taken) = (board.lattice.bytes::<4>(corner), [V::repeat(0); 4]);
            for (band, &byte) in bytes.iter().enumerate() {
                let (even, odd) = (&mut even[byte..byte + 32], &mut odd[byte..byte + 32]);
                taken[band] = V::load(&points[EVEN][band]).and(V::load(even));
                V::load(even).without(taken[band]).store(even);
                V::load(odd).without(V::load(&points[ODD][band])).store(odd);
            }
            for band in [0, 2] {
                let [left, right] = taken[band].zip_halves(taken[band + 1]);
                front.add(side, corner.plus(8 * band as i32, 0), bytes[band], left);
                front.add(side, corner.plus(8 * band as i32, 16), bytes[band] + 16, right);
            }
        }
    }
}
