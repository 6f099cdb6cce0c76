//! Goes back through a leg of walks, or a sprint.
//!
//! A round of tiles is [retraced](crate::solvers::tiles::route::retrace) in a window, and a walk
//! likewise in a word. A sprint is a straight line, so its two ends tell its moves.

use crate::solvers::adaptive::route::notes::NEXT_WALK;
use crate::solvers::adaptive::route::steps::{steps_back, TO_BIT};
use crate::solvers::adaptive::walker::{corner_around, Walker, MIDDLE, WALK_MINUTES};
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Block, Point, Spot, EVEN, ODD};
use crate::solvers::tiles::route::ground::Ground;
use crate::solvers::tiles::route::steps::TO_NEIGHBOUR;
use crate::vector::Vector;
use crate::Direction;

/// Fills in the `moves` of some walks that end at `end`, and returns the point that they start from.
/// Their notes come `backwards`.
#[inline(always)]
pub(crate) fn fill_walks<'a, V: Vector>(
    ground: &mut Ground,
    backwards: &mut impl Iterator<Item = &'a Spot>,
    mut end: Point,
    moves: &mut [Direction],
) -> Option<Point> {
    for moves in moves.rchunks_exact_mut(WALK_MINUTES as usize) {
        ground.restore::<V>(end, moves.len());
        let walker = Walker { corner: corner_around(end), points: 1 << MIDDLE, side: Side::Runner };
        let word = Word::at(&ground.lattice, walker.corner);
        let walk = walker.walk([word.read(ground.floor[EVEN]), word.read(ground.floor[ODD])]);
        let mut noted = 0;
        for &spot in backwards.take_while(|&&spot| spot != NEXT_WALK) {
            noted |= word.bit_of(spot);
        }
        let starts = noted & walk.reached()[EVEN];
        if starts == 0 {
            return None;
        }
        moves.copy_from_slice(&steps_back(&walk, starts.trailing_zeros(), &TO_BIT));
        end = walker.corner.of_bit(starts.trailing_zeros());
    }
    Some(end)
}

/// The same for a sprint.
#[inline(never)]
pub(crate) fn fill_sprint(
    ground: &Ground,
    front: &[Block],
    end: Point,
    moves: &mut [Direction],
) -> Option<Point> {
    let points = moves.len() as i32 / 2;
    let is_floor = |point, colour| ground.grid.is_floor(ground.lattice.position(point, colour));
    for block in front {
        for start in block.points() {
            let way = end.minus(start);
            let u = way.u.signum();
            let v = way.v.signum();
            // Of several, one may be the right distance away but behind a wall.
            let is_open = |point: i32| {
                let even = start.plus(point * u, point * v);
                is_floor(even, EVEN) && is_floor(even.plus(u.min(0), v.min(0)), ODD)
            };
            let is_far_enough = way.u.abs() == points && way.v.abs() == points;
            if is_far_enough && (front.len() == 1 || (0..points).all(is_open)) {
                moves.fill(TO_NEIGHBOUR[usize::from(u > 0) + 2 * usize::from(v > 0)]);
                return Some(start);
            }
        }
    }
    None
}
