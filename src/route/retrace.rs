//! Goes back from the exit through a search's notes, a leg at a time.
//!
//! At a point of the route, the note to go back to is one that is just as many moves away as the
//! leg had minutes. A small spread from the point finds one, and its minutes in reverse are the way.
//! In our piece of grid, the front at minute 1 is noted, and `e(3,2)` is two moves on:
//!
//! ```text
//!     F . n # .       x  the route's point, at minute 3
//!     . # J n 1       n  the notes of minute 1
//!     . . n # x       The spread from x has reached one of them after two minutes, by way of 1.
//! ```

use crate::route::ground::Ground;
use crate::route::notes::{Kind, Notes, NEXT_WALK};
use crate::route::steps::{steps_back, steps_back_in_window, TO_BIT, TO_NEIGHBOUR};
use crate::solvers::adaptive::walker::{corner_around, Walker, MIDDLE, WALK_MINUTES};
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::board::{answer_of, Kernel, Task};
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Block, Point, Spot, EVEN, ODD};
use crate::solvers::tiles::window::{Lanes, Spread, ROUND_MINUTES, WINDOW_SIDE};
use crate::vector::{Job, Vector};
use crate::{Direction, Escape, Grid};

/// A search that takes notes and then goes back, ready to run on any vectors.
pub(crate) struct SearchAndRetrace<'a, K> {
    pub kernel: &'a K,
    pub task: Task<'a>,
}

impl<K: Kernel> Job for SearchAndRetrace<'_, K> {
    type Output = Option<(Escape, Vec<Direction>)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let mut notes = Notes::new(self.task.grid);
        let mut memory = Vec::new();
        let escape = answer_of(self.kernel.search::<V>(self.task, &mut memory, &mut notes))?;
        Some((escape, retrace::<V>(self.task.grid, escape, notes, &mut memory)?))
    }
}

#[inline(never)]
fn retrace<V: Vector>(
    grid: &Grid,
    escape: Escape,
    mut notes: Notes,
    memory: &mut [u8],
) -> Option<Vec<Direction>> {
    let count = escape.minutes as usize - 1;
    let mut moves = std::mem::take(&mut notes.moves);
    moves.resize(count, Direction::Up);
    if count == 0 {
        return Some(moves);
    }
    let mut ground = Ground::new::<V>(grid, memory, notes.walked_from.len());

    // Notes are of even points, where the runner is after an odd number of moves. So the last move may be a guess.
    for last_move in Direction::ALL {
        let mut end = escape.exit;
        let mut traced = count;
        if count % 2 == 0 {
            end = last_move.opposite().apply(end);
            traced -= 1;
            moves[traced] = last_move;
        }
        if grid.is_floor(end) {
            let end = ground.lattice.point(end);
            let moves_there = &mut moves[..traced];
            if V::apart(
                &mut ground,
                #[inline(always)]
                |ground| fill::<V>(ground, &notes, end, moves_there),
            )
            .is_some()
            {
                return Some(moves);
            }
        }
    }
    None
}

/// Fills in the `moves` that lead to `end`, unless it takes more than that many.
#[inline(always)]
fn fill<V: Vector>(
    ground: &mut Ground,
    notes: &Notes,
    mut end: Point,
    mut moves: &mut [Direction],
) -> Option<()> {
    let mut fronts = &notes.fronts[..];
    let mut walked_from = notes.walked_from.iter().rev();
    let mut by_minute = [Lanes::EMPTY; ROUND_MINUTES as usize + 1];
    for leg in notes.legs.iter().rev() {
        let (earlier_fronts, front) = fronts.split_at(leg.first_block as usize);
        let (earlier_moves, own) = moves.split_at_mut(leg.minute as usize);
        end = match leg.kind {
            Kind::Tiles => fill_tiles::<V>(ground, front, end, own, &mut by_minute)?,
            Kind::Walks => fill_walks::<V>(ground, &mut walked_from, end, own)?,
            Kind::Sprint => fill_sprint(ground, front, end, own)?,
            Kind::Certain => front[0].points().next()?,
        };
        fronts = earlier_fronts;
        moves = earlier_moves;
    }
    let second = ground.lattice.position(end, EVEN);
    moves[0] = *Direction::ALL.iter().find(|way| way.apply(ground.grid.runner()) == second)?;
    Some(())
}

/// Fills in the `moves` of a leg that ends at `end`, and returns the point of the `front` that it starts from.
/// `by_minute` is room for what the spread has reached by each of its minutes.
#[inline(always)]
fn fill_tiles<V: Vector>(
    ground: &mut Ground,
    front: &[Block],
    end: Point,
    moves: &mut [Direction],
    by_minute: &mut [Lanes],
) -> Option<Point> {
    ground.restore::<V>(end, moves.len());
    // A tile with `end` as its one point. That is in its last block, so that every
    // point that is reached has its last `u` and `v` in the window too.
    let tile = V::repeat(1 << (end.u % 8)).and(V::load_halves(&[0; 16], &(u128::MAX << 64).to_le_bytes()));
    let corner = Point { u: end.u / 8 * 8, v: end.v }.plus(-16, -16);
    let mut spread = Spread::new(&ground.floor, ground.lattice.bytes(corner), tile);
    by_minute[0] = spread.reached[EVEN].to_lanes();
    for pair in by_minute[1..moves.len() + 1].chunks_exact_mut(2) {
        spread.two_minutes();
        pair[0] = spread.reached[ODD].to_lanes();
        pair[1] = spread.reached[EVEN].to_lanes();
    }

    let (whole, earlier) = by_minute[..moves.len() + 1].split_last()?;
    let start = first_reached(front, corner, whole)?;
    steps_back_in_window(earlier, start.u - corner.u, start.v - corner.v, moves);
    Some(start)
}

/// A point of the `front` that is set in the window at `corner`.
#[inline(always)]
fn first_reached(front: &[Block], corner: Point, window: &Lanes) -> Option<Point> {
    let is_within = |point: Point, side: usize| {
        let offset = point.minus(corner);
        // A negative offset is a huge one, so one comparison serves both ends.
        ((offset.u as usize) < side) & ((offset.v as usize) < side)
    };
    for block in front {
        if is_within(block.corner.plus(7, 7), WINDOW_SIDE + 7) {
            for point in block.points() {
                if is_within(point, WINDOW_SIDE)
                    && (window.at(point.v - corner.v) >> (point.u - corner.u)) & 1 != 0
                {
                    return Some(point);
                }
            }
        }
    }
    None
}

/// The same for some walks, whose notes come `backwards`.
#[inline(always)]
fn fill_walks<'a, V: Vector>(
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
fn fill_sprint(ground: &Ground, front: &[Block], end: Point, moves: &mut [Direction]) -> Option<Point> {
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
