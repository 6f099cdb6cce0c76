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

use crate::exportable::direction::Direction;
use crate::exportable::solvers::adaptive::walker::{even_neighbours, odd_neighbours, WALK_MINUTES};
use crate::exportable::solvers::tiles::board::{halves, turn_floor, Note, Planes};
use crate::exportable::solvers::tiles::lattice::{Lattice, Point, EVEN, ODD};
use crate::exportable::solvers::tiles::turn::Turner;
use crate::exportable::solvers::tiles::window::{Spread, Stored, ROUND_MINUTES};
use crate::exportable::vector::{Job, Vector};
use crate::{Escape, Grid};

/// By whether a move raises `s`, plus 2 if it raises `d`.
const BY_DIAGONALS: [Direction; 4] = [Direction::Left, Direction::Down, Direction::Up, Direction::Right];

pub struct Retrace<'a> {
    pub grid: &'a Grid,
    pub escape: Escape,
    pub notes: &'a [Note],
    /// Pages that are already touched.
    pub memory: Vec<u8>,
}

struct Tracer<'a> {
    grid: &'a Grid,
    lattice: Lattice,
    floor: Planes<'a>,
    /// What the latest spread had reached by each of its minutes.
    minutes: [Stored; ROUND_MINUTES as usize + 1],
}

impl Job for Retrace<'_> {
    type Output = Option<Vec<Direction>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Retrace { grid, escape, notes, mut memory } = self;
        let mut moves = vec![Direction::Up; escape.minutes as usize - 1];
        let lattice = Lattice::new(grid);
        memory.clear();
        memory.resize(2 * lattice.plane_bytes, 0);
        turn_floor::<V>(grid, &lattice, &mut Turner::default(), &mut memory);
        let minutes = [Stored::EMPTY; ROUND_MINUTES as usize + 1];
        let mut tracer = Tracer { grid, lattice, floor: halves(&mut memory), minutes };

        // Notes are of even points, where the runner is after an odd number of moves.
        if moves.len() % 2 == 1 {
            return tracer.trace::<V>(notes, tracer.lattice.point(escape.exit), &mut moves).then_some(moves);
        }
        let (last, earlier) = match moves.split_last_mut() {
            Some(parts) => parts,
            None => return Some(moves),
        };
        for (&way, &back) in Direction::ALL.iter().zip(Direction::ALL.iter().rev()) {
            let before = back.apply(escape.exit);
            if grid.is_floor(before) && tracer.trace::<V>(notes, tracer.lattice.point(before), earlier) {
                *last = way;
                return Some(moves);
            }
        }
        None
    }
}

impl Tracer<'_> {
    /// Fills in the `moves` that lead to `end`, unless it takes more than that many.
    #[inline(always)]
    fn trace<V: Vector>(&mut self, mut notes: &[Note], mut end: Point, moves: &mut [Direction]) -> bool {
        let mut minute = moves.len();
        while let Some(latest) = notes.last() {
            let count = notes.iter().rev().take_while(|note| note.minute == latest.minute).count();
            let (earlier, round) = notes.split_at(notes.len() - count);
            if let Some(leg) = moves.get_mut(latest.minute as usize..minute) {
                let start = match leg.len() as u32 {
                    WALK_MINUTES => self.walked(round, end, leg),
                    0..=ROUND_MINUTES => self.spread::<V>(round, end, leg),
                    _ => self.sprinted(round, end, leg),
                };
                match start {
                    Some(start) => (end, minute) = (start, latest.minute as usize),
                    None => return false,
                }
            }
            notes = earlier;
        }
        let second = self.lattice.position(end, EVEN);
        let first_move = Direction::ALL.iter().find(|way| way.apply(self.grid.runner()) == second);
        first_move.map(|&way| moves[0] = way).is_some()
    }

    /// Fills in a walker's `leg` that ends at `end`, and returns the noted point that it starts from.
    #[inline(always)]
    fn walked(&self, round: &[Note], end: Point, leg: &mut [Direction]) -> Option<Point> {
        let corner = end.plus(-4, -4);
        let word = self.lattice.word(corner);
        let floor = [word.read(self.floor[EVEN]), word.read(self.floor[ODD])];
        let mut minutes = [1 << (4 * 8 + 4); WALK_MINUTES as usize + 1];
        for minute in [1, 3, 5] {
            minutes[minute] = odd_neighbours(minutes[minute - 1]) & floor[ODD];
            minutes[minute + 1] = even_neighbours(minutes[minute]) & floor[EVEN];
        }
        let from = |minute: usize, u: u32, v: u32| (minutes[minute] >> (8 * v + u)) as u32;
        follow(round, corner, 8, &mut leg[..WALK_MINUTES as usize], from)
    }

    /// The same for a round of tiles, or part of one.
    #[inline(always)]
    fn spread<V: Vector>(&mut self, round: &[Note], end: Point, leg: &mut [Direction]) -> Option<Point> {
        // A window that has `end` well inside its tile.
        let corner = Point { u: (end.u - 1) / 8 * 8 - 8, v: end.v - 9 };
        let mut tile = [0; 32];
        tile[((end.u - corner.u) as usize / 8 - 1) * 16 + 1] = 1 << (end.u % 8);
        let mut spread = Spread::new(&self.floor, self.lattice.bytes(corner), V::load(&tile));
        spread.reached[EVEN].store(&mut self.minutes[0]);
        for pair in self.minutes[1..=leg.len()].chunks_exact_mut(2) {
            spread.two_minutes();
            spread.reached[ODD].store(&mut pair[0]);
            spread.reached[EVEN].store(&mut pair[1]);
        }
        follow(round, corner, 32, leg, |minute, u, v| self.minutes[minute].points_from(u, v))
    }

    /// The same for a sprint.
    fn sprinted(&self, round: &[Note], end: Point, leg: &mut [Direction]) -> Option<Point> {
        let points = leg.len() as u32 / 2;
        let starts = round.iter().flat_map(|note| note.corner.of_bits(u64::from(note.bits)));
        for start in
            starts.filter(|start| start.u.abs_diff(end.u) == points && start.v.abs_diff(end.v) == points)
        {
            let way = BY_DIAGONALS[usize::from(start.u < end.u) + 2 * usize::from(start.v < end.v)];
            // Of several, one may be the right distance away but behind a wall.
            let line =
                std::iter::successors(Some(self.lattice.position(start, EVEN)), |&at| Some(way.apply(at)));
            if round.len() == 1 || line.take(leg.len()).all(|at| self.grid.is_floor(at)) {
                leg.fill(way);
                return Some(start);
            }
        }
        None
    }
}

/// Finds a noted point that a spread reached in its last minute, and follows the minutes back.
/// It took place in a square of this `side`, and `reached(minute, u, v)` gives its points from `u` on.
#[inline(always)]
fn follow(
    round: &[Note],
    corner: Point,
    side: u32,
    leg: &mut [Direction],
    reached: impl Fn(usize, u32, u32) -> u32,
) -> Option<Point> {
    let inside = |point: Point| (point.u.wrapping_sub(corner.u), point.v.wrapping_sub(corner.v));
    let mut start = None;
    'notes: for note in round.iter().filter(|note| inside(note.corner.plus(8, 0)).0 < side + 8) {
        for point in note.corner.of_bits(u64::from(note.bits)) {
            let (u, v) = inside(point);
            if u < side && v < side && reached(leg.len(), u, v) & 1 != 0 {
                start = Some(point);
                break 'notes;
            }
        }
    }
    let (mut u, mut v) = inside(start?);
    for (index, minute) in (0..leg.len()).rev().enumerate() {
        // From an even point, the four neighbours start at the last `u` and `v`.
        let back = u32::from(index % 2 == 0);
        (u, v) = (u - back, v - back);
        let choice = ((reached(minute, u, v) & 3) | (reached(minute, u, v + 1) << 2)).trailing_zeros() % 4;
        (leg[index], u, v) = (BY_DIAGONALS[choice as usize], u + choice % 2, v + choice / 2);
    }
    start
}
