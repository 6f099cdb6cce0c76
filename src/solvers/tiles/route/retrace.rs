//! Goes back from the exit through a search's notes, a leg at a time.
//!
//! ```text
//!     minute    0     1               17               33        41
//!               J --- n -------------- n -------------- n ------- exit
//!                         third leg        second leg     first leg to be retraced
//! ```
//!
//! The notes hold a whole front at each `n`, and the route passes through one point of it. That is any
//! which is just as many moves from the leg's end as the leg had minutes. A small spread from the end finds
//! one, and its minutes in reverse are the way. That point is then the end of the leg before.
//!
//! In our piece of grid, the front at minute 1 is noted, and `e(3,2)` is two moves on:
//!
//! ```text
//!     F . n # .       x  the leg's end, at minute 3
//!     . # J n 1       n  the notes of minute 1
//!     . . n # x       The spread from x has reached one of them after two minutes, by way of 1.
//! ```

use crate::solvers::tiles::board::{answer_of, Kernel, Task};
use crate::solvers::tiles::lattice::{Block, Point, EVEN, ODD};
use crate::solvers::tiles::route::ground::Ground;
use crate::solvers::tiles::route::notes::Legs;
use crate::solvers::tiles::route::steps::steps_back_in_window;
use crate::solvers::tiles::window::{Lanes, Spread, ROUND_MINUTES, WINDOW_SIDE};
use crate::vector::{Job, Vector};
use crate::{Direction, Escape, Grid};

/// Notes in which the way back can be found.
pub(crate) trait Retrace {
    /// The moves that were written down during the search, each at its minute.
    fn take_known_moves(&mut self) -> Vec<Direction> {
        Vec::new()
    }

    /// Fills in the `moves` that lead to `end`, all but the first, and returns where that one leads.
    /// `None` if it takes more than that many.
    fn fill<V: Vector>(&self, ground: &mut Ground, end: Point, moves: &mut [Direction]) -> Option<Point>;
}

/// A search that takes `notes` and then goes back, ready to run on any vectors.
pub(crate) struct SearchAndRetrace<'a, K, N> {
    pub kernel: &'a K,
    pub task: Task<'a>,
    pub notes: N,
}

impl<K: Kernel<N>, N: Retrace> Job for SearchAndRetrace<'_, K, N> {
    type Output = Option<(Escape, Vec<Direction>)>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let mut memory = Vec::new();
        let escape = answer_of(self.kernel.search::<V>(self.task, &mut memory, &mut self.notes))?;
        Some((escape, retrace::<V, N>(self.task.grid, escape, self.notes, &mut memory)?))
    }
}

#[inline(never)]
fn retrace<V: Vector, N: Retrace>(
    grid: &Grid,
    escape: Escape,
    mut notes: N,
    memory: &mut [u8],
) -> Option<Vec<Direction>> {
    let count = escape.minutes as usize - 1;
    let mut moves = notes.take_known_moves();
    moves.resize(count, Direction::Up);
    if count == 0 {
        return Some(moves);
    }
    let mut ground = Ground::new(grid, memory);

    // Notes are of even points, where the runner is after an odd number of moves. So the last move may be a guess.
    let second = Direction::ALL.iter().find_map(|&last_move| {
        let mut end = escape.exit;
        let mut traced = count;
        if count % 2 == 0 {
            end = last_move.opposite().apply(end);
            traced -= 1;
            moves[traced] = last_move;
        }
        let end = grid.is_floor(end).then(|| ground.lattice.point(end))?;
        V::apart(
            &mut ground,
            #[inline(always)]
            |ground| notes.fill::<V>(ground, end, &mut moves[..traced]),
        )
    })?;
    let second = ground.lattice.position(second, EVEN);
    moves[0] = *Direction::ALL.iter().find(|way| way.apply(grid.runner()) == second)?;
    Some(moves)
}

impl Retrace for Legs {
    #[inline(always)]
    fn fill<V: Vector>(&self, ground: &mut Ground, mut end: Point, moves: &mut [Direction]) -> Option<Point> {
        let mut by_minute = NOTHING_REACHED;
        for (front, moves) in self.backwards(moves) {
            end = fill_round::<V>(ground, front, end, moves, &mut by_minute)?;
        }
        Some(end)
    }
}

/// Room for what a spread has reached by each minute of a round.
pub(crate) const NOTHING_REACHED: [Lanes; ROUND_MINUTES as usize + 1] =
    [Lanes::EMPTY; ROUND_MINUTES as usize + 1];

/// Fills in the `moves` of a round that ends at `end`, and returns the point of the `front` that it starts from.
#[inline(always)]
pub(crate) fn fill_round<V: Vector>(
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
