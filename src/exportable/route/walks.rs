//! The legs of `adaptive`'s own rounds: walks and sprints.

use crate::exportable::route::retrace::{noted, Ground, Legs, BY_DIAGONALS};
use crate::exportable::solvers::adaptive::switch::Switch;
use crate::exportable::solvers::adaptive::walker::{even_neighbours, odd_neighbours, SQUARE, WALK_MINUTES};
use crate::exportable::solvers::tiles::board::Note;
use crate::exportable::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::exportable::solvers::tiles::window::ROUND_MINUTES;
use crate::exportable::vector::Vector;

/// The move to each bit of a `SQUARE`.
const BY_BITS: [u8; 16] = *b"LD......UR......";

impl Legs for &mut Switch {
    #[inline(always)]
    fn fill<V: Vector>(ground: &Ground, round: &[Note], end: Point, leg: &mut [u8]) -> Option<Point> {
        match leg.len() as u32 {
            WALK_MINUTES => walked(ground, round, end, leg),
            0..=ROUND_MINUTES => <()>::fill::<V>(ground, round, end, leg),
            _ => sprinted(ground, round, end, leg),
        }
    }
}

#[inline(always)]
fn walked(ground: &Ground, round: &[Note], end: Point, leg: &mut [u8]) -> Option<Point> {
    let corner = end.plus(-4, -4);
    let word = ground.lattice.word(corner);
    let floor = [word.read(ground.floor[EVEN]), word.read(ground.floor[ODD])];
    let mut minutes = [1 << (4 * 8 + 4); WALK_MINUTES as usize + 1];
    for minute in [1, 3, 5] {
        minutes[minute] = odd_neighbours(minutes[minute - 1]) & floor[ODD];
        minutes[minute + 1] = even_neighbours(minutes[minute]) & floor[EVEN];
    }
    let is_reached = |u: u32, v: u32| (minutes[WALK_MINUTES as usize] >> (8 * v + u)) & 1 != 0;
    let start = match round {
        // A lone point is the start, if any is. So the next leg need not wait for this one.
        [only] if only.bits.is_power_of_two() => only.corner.of_bit(only.bits.trailing_zeros()),
        _ => noted(round, corner, 8, is_reached).map(|(u, v)| corner.plus(u as i32, v as i32))?,
    };
    let (u, v) = (start.u.wrapping_sub(corner.u), start.v.wrapping_sub(corner.v));
    if (u | v) >= 8 || !is_reached(u, v) {
        return None;
    }
    let mut bit = 8 * v + u;
    for (index, initial) in leg[..WALK_MINUTES as usize].iter_mut().enumerate() {
        // From an even point, the four neighbours start at the last `u` and `v`.
        bit -= if index % 2 == 0 { 9 } else { 0 };
        let choice = ((minutes[5 - index] >> bit) & SQUARE).trailing_zeros();
        (*initial, bit) = (BY_BITS[choice as usize % 16], bit + choice);
    }
    Some(start)
}

#[inline(never)]
fn sprinted(ground: &Ground, round: &[Note], end: Point, leg: &mut [u8]) -> Option<Point> {
    let points = leg.len() as i32 / 2;
    for note in round {
        for start in note.corner.of_bits(u64::from(note.bits)) {
            let (u, v) = end.minus(start);
            // Of several, one may be the right distance away but behind a wall.
            let is_open = |point: i32| {
                let even = start.plus(point * u.signum(), point * v.signum());
                let odd = even.plus(u.signum().min(0), v.signum().min(0));
                let is_floor = |point, colour| ground.grid.is_floor(ground.lattice.position(point, colour));
                is_floor(even, EVEN) && is_floor(odd, ODD)
            };
            if (u.abs(), v.abs()) == (points, points) && (round.len() == 1 || (0..points).all(is_open)) {
                leg.fill(BY_DIAGONALS[usize::from(u > 0) + 2 * usize::from(v > 0)]);
                return Some(start);
            }
        }
    }
    None
}
