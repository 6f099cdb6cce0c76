//! The legs of `adaptive`'s own rounds: walks and sprints.
//!
//! While the whole front is one point, every route passes through it. So a lone walker
//! writes its moves down as it goes, and a corridor needs no notes and no way back.

use crate::route::notes::{Note, Notes};
use crate::route::retrace::{noted, Ground, Legs, BY_DIAGONALS};
use crate::solvers::adaptive::switch::Switch;
use crate::solvers::adaptive::walker::{Trail, Walk, Walker, MIDDLE, SQUARE, WALK_MINUTES};
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Point, EVEN, ODD};
use crate::solvers::tiles::window::ROUND_MINUTES;
use crate::vector::Vector;

/// The move to each bit of a `SQUARE`, and the move from there.
const TO_BIT: &[u8; 16] = b"LD......UR......";
const FROM_BIT: &[u8; 16] = b"RU......DL......";

impl Trail for Notes {
    #[inline(always)]
    fn round(&mut self, minute: u32, walkers: &[Walker]) {
        for walker in walkers.iter().rev().take_while(|walker| walker.side == Side::Runner) {
            self.fronts.push(Note {
                corner: walker.corner.plus(0, 3),
                bits: (walker.points >> 24) as u32,
                minute,
            });
        }
    }

    #[inline(always)]
    fn lone_round(&mut self, minute: u32, walker: Walker, walk: &Walk) {
        let end = walk.ends(EVEN);
        if !(walker.points.is_power_of_two() && end.is_power_of_two()) {
            return self.round(minute, &[walker]);
        }
        if self.moves.len() != minute as usize {
            self.start_run(minute, walker.corner.of_bit(walker.points.trailing_zeros()));
        }
        let [f, e, d, c, b, a] = back_from(end.trailing_zeros(), walk, FROM_BIT);
        self.moves.extend_from_slice(&[a, b, c, d, e, f]);
    }
}

impl Notes {
    #[inline(never)]
    fn start_run(&mut self, minute: u32, corner: Point) {
        // Room that is not used costs nothing, and a list that has to move touches twice the pages.
        self.moves.reserve(if self.moves.is_empty() { 1 << 20 } else { 0 });
        self.moves.resize(minute as usize, 0);
        self.fronts.push(Note { corner, bits: 0, minute });
    }
}

impl Legs for Switch<Notes> {
    fn notes(&mut self) -> &mut Notes {
        &mut self.trail
    }

    #[inline(always)]
    fn fill<V: Vector>(ground: &Ground, round: &[Note], end: Point, leg: &mut [u8]) -> Option<Point> {
        match leg.len() as u32 {
            _ if round[0].bits == 0 => Some(round[0].corner),
            WALK_MINUTES => walked(ground, round, end, leg),
            0..=ROUND_MINUTES => Notes::fill::<V>(ground, round, end, leg),
            _ => sprinted(ground, round, end, leg),
        }
    }
}

/// Steps from a `bit` of a walk's last minute to its start, and gives each step's entry in `initials`.
#[inline(always)]
fn back_from(mut bit: u32, walk: &Walk, initials: &[u8; 16]) -> [u8; WALK_MINUTES as usize] {
    let mut steps = [0; WALK_MINUTES as usize];
    for (index, step) in steps.iter_mut().enumerate() {
        // From an even point, the four neighbours start at the last `u` and `v`. Where that wraps, no odd point is.
        bit = bit.wrapping_sub(if index % 2 == 0 { 9 } else { 0 });
        let choice = (walk.0[5 - index].rotate_right(bit) & SQUARE).trailing_zeros();
        (*step, bit) = (initials[choice as usize % 16], bit.wrapping_add(choice));
    }
    steps
}

#[inline(always)]
fn walked(ground: &Ground, round: &[Note], end: Point, leg: &mut [u8]) -> Option<Point> {
    let walker = Walker { corner: end.plus(-3, -3), points: 1 << MIDDLE, side: Side::Runner };
    let word = ground.lattice.word(walker.corner);
    let walk = walker.walk([word.read(ground.floor[EVEN]), word.read(ground.floor[ODD])]);
    let (u, v) = noted(round, walker.corner, 8, |u, v| (walk.reached()[EVEN] >> (8 * v + u)) & 1 != 0)?;
    leg.copy_from_slice(&back_from(8 * v + u, &walk, TO_BIT));
    Some(walker.corner.plus(u as i32, v as i32))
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
