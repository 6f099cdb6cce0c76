//! Goes back from the exit through a search's notes.
//!
//! At a point of the route, the note to go back to is one from the round before
//! that is just as many moves away as that round had minutes. A small spread
//! from the point finds one, and its minutes in reverse are the way:
//!
//! ```text
//!     n . . . . .       x  the route's point, at minute 22
//!     n 5 4 3 2 .       n  the notes of minute 16
//!     n . . . 1 x       The middle one is 6 away.
//! ```

use crate::grid::direction::Direction;
use crate::route::notes::{Note, Notes};
use crate::solvers::tiles::lattice::{halves, Lattice, Planes, Point, EVEN, ODD};
use crate::solvers::tiles::turn::Turner;
use crate::solvers::tiles::window::{Spread, Stored, ROUND_MINUTES};
use crate::vector::{Job, Vector};
use crate::{Escape, Grid};

/// By whether a move raises `s`, plus 2 if it raises `d`.
pub const BY_DIAGONALS: [u8; 4] = *b"LDUR";

/// How a technique's rounds are retraced. A *leg* is the moves of one round.
pub trait Legs {
    fn notes(&mut self) -> &mut Notes;

    /// Fills in the `leg` that ends at `end`, and returns the noted point that it starts from.
    #[inline(always)]
    fn fill<V: Vector>(ground: &Ground, round: &[Note], end: Point, leg: &mut [u8]) -> Option<Point> {
        V::apart(TileLeg { ground, round, end, leg })
    }
}

impl Legs for Notes {
    fn notes(&mut self) -> &mut Notes {
        self
    }
}

pub struct Ground<'a> {
    pub grid: &'a Grid,
    pub lattice: Lattice,
    pub floor: Planes<'a>,
}

pub struct Retrace<'a, L> {
    pub grid: &'a Grid,
    pub escape: Escape,
    /// Pages that are already touched.
    pub memory: Vec<u8>,
    pub legs: L,
}

impl<L: Legs> Job for Retrace<'_, L> {
    type Output = Option<Vec<u8>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Retrace { grid, escape, mut memory, mut legs } = self;
        let (count, lattice) = (escape.minutes as usize - 1, Lattice::new(grid));
        let Notes { fronts, mut moves } = std::mem::take(legs.notes());
        moves.resize(count, 0);
        if count == 0 {
            return Some(moves);
        }
        memory.clear();
        memory.resize(2 * lattice.plane_bytes, 0);
        let mut floor = halves(&mut memory);
        Turner::default().turn_floor::<V>(grid, &lattice, &mut floor);
        let ground = Ground { grid, lattice, floor };

        // Notes are of even points, where the runner is after an odd number of moves. So the last may be a guess.
        for way in 0..4 {
            let (mut end, mut traced) = (escape.exit, count);
            if count % 2 == 0 {
                (end, traced) = (Direction::ALL[3 - way].apply(end), count - 1);
                moves[traced] = Direction::ALL[way].initial() as u8;
            }
            if grid.is_floor(end)
                && ground.trace::<V, L>(&fronts, ground.lattice.point(end), &mut moves[..traced])
            {
                return Some(moves);
            }
        }
        None
    }
}

impl Ground<'_> {
    /// Fills in the `moves` that lead to `end`, unless it takes more than that many.
    #[inline(always)]
    fn trace<V: Vector, L: Legs>(&self, mut notes: &[Note], mut end: Point, moves: &mut [u8]) -> bool {
        let mut minute = moves.len();
        while let Some((latest, before)) = notes.split_last() {
            let first =
                before.iter().rposition(|note| note.minute != latest.minute).map_or(0, |last| last + 1);
            if let Some(leg) = moves.get_mut(latest.minute as usize..minute) {
                match L::fill::<V>(self, &notes[first..], end, leg) {
                    Some(start) => (end, minute) = (start, latest.minute as usize),
                    None => return false,
                }
            }
            notes = &notes[..first];
        }
        let second = self.lattice.position(end, EVEN);
        let first_move = Direction::ALL.iter().find(|way| way.apply(self.grid.runner()) == second);
        first_move.map(|way| moves[0] = way.initial() as u8).is_some()
    }
}

/// A round of tiles, or part of one.
struct TileLeg<'a> {
    ground: &'a Ground<'a>,
    round: &'a [Note],
    end: Point,
    leg: &'a mut [u8],
}

impl Job for TileLeg<'_> {
    type Output = Option<Point>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Point> {
        let TileLeg { ground, round, end, leg } = self;
        // A window that has `end` well inside its tile.
        let (corner, mut tile) = (Point { u: (end.u - 1) / 8 * 8 - 8, v: end.v - 9 }, [0; 32]);
        tile[((end.u - corner.u) as usize / 8 - 1) * 16 + 1] = 1 << (end.u % 8);
        let mut spread = Spread::new(&ground.floor, ground.lattice.bytes(corner), V::load(&tile));
        // What the spread has reached by each of its minutes.
        let mut minutes = [Stored::EMPTY; ROUND_MINUTES as usize + 1];
        spread.reached[EVEN].store(&mut minutes[0]);
        for pair in minutes[1..leg.len() + 1].chunks_exact_mut(2) {
            spread.two_minutes();
            spread.reached[ODD].store(&mut pair[0]);
            spread.reached[EVEN].store(&mut pair[1]);
        }

        let (first_u, first_v) =
            noted(round, corner, 32, |u, v| minutes[leg.len()].points_from(u, v) & 1 != 0)?;
        let (mut u, mut v) = (first_u, first_v);
        for (index, reached) in minutes[..leg.len()].iter().rev().enumerate() {
            // From an even point, the four neighbours start at the last `u` and `v`.
            let back = u32::from(index % 2 == 0);
            (u, v) = (u - back, v - back);
            let choice =
                ((reached.points_from(u, v) & 3) | (reached.points_from(u, v + 1) << 2)).trailing_zeros() % 4;
            (leg[index], u, v) = (BY_DIAGONALS[choice as usize], u + choice % 2, v + choice / 2);
        }
        Some(corner.plus(first_u as i32, first_v as i32))
    }
}

/// A noted point that `is_reached`, counted from the `corner` of a square of this `side`.
#[inline(always)]
pub fn noted(
    round: &[Note],
    corner: Point,
    side: u32,
    is_reached: impl Fn(u32, u32) -> bool,
) -> Option<(u32, u32)> {
    let inside = |point: Point| (point.u.wrapping_sub(corner.u), point.v.wrapping_sub(corner.v));
    for note in round {
        let (far_u, far_v) = inside(note.corner.plus(8, 4));
        if (far_u < side + 8) & (far_v < side + 4) {
            for (u, v) in note.corner.of_bits(u64::from(note.bits)).map(inside) {
                if u < side && v < side && is_reached(u, v) {
                    return Some((u, v));
                }
            }
        }
    }
    None
}
