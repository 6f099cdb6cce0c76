//! A straight lane: how far a point of the front can run down it.
//!
//! On the turned grid a straight corridor is a diagonal. To the right of the runner in our piece of grid lie
//! `e(2,2)` and `o(2,2)`, and a corridor that went on from there would be `e(3,3)`, `o(3,3)`, `e(4,4)`, and so on.
//! The cells on its two sides are the points at one `v` more and one less.
//! So a block shows eight points of the path. Three loads, a byte apart, tell whether they are open and walled:
//!
//! ```text
//!     # p # . . . . . . .      p  the path: the block at v, on its diagonal
//!     . # p # . . . . . .      #  the sides: the same bits of the blocks
//!     . . # p # . . . . .         at v - 1 and v + 1
//!     . . . # p # . . . .
//! ```
//!
//! With the same test in the other plane, that is sixteen minutes.
//!
//! A wider corridor is several lanes, with a point of the front in each. A point
//! needs no wall on a side where it has an *escort*, one step ahead or behind:
//!
//! ```text
//!     # # # # # # #        # # # # # # #
//!     - - x . . . .        - - - - - - x      Neither can hasten the other,
//!     - x . . . . .   ->   - - - - - x .      so each keeps to its lane.
//!     # # # # # # #        # # # # # # #
//! ```

use crate::grid::layout::{load, ones, TOP_ROW};
use crate::solvers::adaptive::walker::{MARGIN, MIDDLE};
use crate::solvers::adaptive::word::WORD_SIDE;
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Point, EVEN, ODD};

/// The diagonals of a block: where `v` grows with `u`, and where it shrinks.
const ALONG_A_ROW: u64 = 0x8040_2010_0804_0201;
const ALONG_A_COLUMN: u64 = 0x0102_0408_1020_4080;

/// The way that a corridor runs: 1 or -1, in `u` and in `v`.
///
/// An even point's odd neighbours are at the same or the last `u` and `v`. So in a word with the
/// point at `MIDDLE`, which is bit 27, each is one bit, and that bit is called a *way*:
///
/// ```text
///                 v = -1           v = 1
///     u = -1      left, bit 18     up, bit 26
///     u =  1      down, bit 19     right, bit 27
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub u: i32,
    pub v: i32,
}

impl Heading {
    pub fn of(way: u64) -> Heading {
        let bit = way.trailing_zeros();
        let sign = |place: u32| 1 - 2 * (MARGIN as i32 - place as i32);
        Heading { u: sign(bit % WORD_SIDE), v: sign(bit / WORD_SIDE) }
    }

    pub fn reversed(self) -> Heading {
        Heading { u: -self.u, v: -self.v }
    }

    /// The odd points that lie this way from these even ones.
    pub fn step_from(self, points: u64) -> u64 {
        points >> (u32::from(self.u < 0) + WORD_SIDE * u32::from(self.v < 0))
    }
}

/// One point of the front.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub start: Point,
    pub side: Side,
    /// The ways that are open. Once it is measured, the one that it takes.
    pub ways: u64,
}

pub(crate) struct Run {
    pub way: u64,
    /// Even points, so half the minutes.
    pub points: i32,
}

/// Where a side must be wall: all ones, or 0 if it has an escort there.
#[derive(Clone, Copy)]
struct Walls {
    at_last_v: u64,
    at_next_v: u64,
}

impl Lane {
    /// A way that it can run with the escorts among those `near`, and how far up to `limit`.
    #[inline(always)]
    pub fn run(self, near: &[Lane], board: &Board, limit: i32) -> Option<Run> {
        for way in ones(self.ways).map(|bit| 1 << bit) {
            if let Some(walls) = self.walls_needed(way, near) {
                let points = measure(self.start, Heading::of(way), walls, board, limit);
                if points > 0 {
                    return Some(Run { way, points });
                }
            }
        }
        None
    }

    /// `None` if one of its other ways leads where no escort goes, or if an escort cannot go this way too.
    ///
    /// In our piece of grid, let `e(2,2)` head right. `e(1,2)` is one step behind it in the row above,
    /// and its `v - u` is one more. So that is an escort at the next `v`, and takes care of the way up.
    #[inline(always)]
    fn walls_needed(self, way: u64, near: &[Lane]) -> Option<Walls> {
        let heading = Heading::of(way);
        let slope = heading.u * heading.v;
        let mut walls = Walls { at_last_v: !0, at_next_v: !0 };
        let mut other_ways = self.ways & !way;
        let mut ways_of_all = way;
        // A hazard is no escort for the runner: it would take the runner's lane.
        for escort in near.iter().filter(|lane| lane.side == self.side) {
            let offset = escort.start.minus(self.start);
            if offset.u.abs() + offset.v.abs() == 1 {
                let flank = offset.v - offset.u * slope;
                *(if flank > 0 { &mut walls.at_next_v } else { &mut walls.at_last_v }) = 0;
                other_ways &= !Heading { u: -flank * slope, v: flank }.step_from(1 << MIDDLE);
                ways_of_all &= escort.ways;
            }
        }
        (other_ways == 0 && ways_of_all != 0).then_some(walls)
    }
}

/// How many even points, up to `limit`, lie straight on from `start` past no exit, and no opening in the `walls`.
///
/// It looks at a band at a time. In the first, `start` is somewhere along the diagonal. Heading right from `u = 2`:
///
/// ```text
///     u          0  1  2  3  4  5  6  7
///     ahead      .  .  x  x  x  x  x  x      what is behind does not count
///     own        .  .  x  .  .  .  .  .      its own point is closed, and that is no obstacle
///     blocked    .  .  .  .  .  .  x  .      6 are clear, less 2 behind and its own: 3 points
/// ```
#[inline(always)]
fn measure(start: Point, heading: Heading, walls: Walls, board: &Board, limit: i32) -> i32 {
    let is_column = heading.u != heading.v;
    let diagonal = if is_column { ALONG_A_COLUMN } else { ALONG_A_ROW };
    let row = start.u as i32 % 8;
    let mut corner = start.plus(-row, if is_column { row - 7 } else { -row });
    let mut own = TOP_ROW << row;
    let mut ahead = TOP_ROW * if heading.u > 0 { (0xFF << row) & 0xFF } else { 0xFF >> (7 - row) };
    // From `start` to the band's first `u`, in the order that it meets them.
    let mut passed = if heading.u > 0 { -row } else { row - 7 };
    while passed <= limit {
        let blocked = obstacles(corner, is_column, walls, own, board) & diagonal & ahead;
        if blocked != 0 {
            // The product gathers the diagonal into one byte, with a bit for each `u`.
            let by_u = (blocked.wrapping_mul(TOP_ROW) >> 56) as u8;
            let clear = if heading.u > 0 { by_u.trailing_zeros() } else { by_u.leading_zeros() };
            return limit.min(passed + clear as i32 - 1);
        }
        corner = corner.plus(8 * heading.u, 8 * heading.v);
        passed += 8;
        own = 0;
        ahead = !0;
    }
    limit
}

/// The points of a block at which a path is closed, has an exit, or has an opening in the `walls`.
/// Each even point stands for the odd one at its `u` too, which in a column is at the last `v`.
#[inline(always)]
fn obstacles(corner: Point, is_column: bool, walls: Walls, own: u64, board: &Board) -> u64 {
    const LAST_V: usize = 0;
    const PATH: usize = 1;
    const NEXT_V: usize = 2;
    let even_byte = board.lattice.byte(corner) - PATH;
    let odd_byte = even_byte - usize::from(is_column);
    let even = &board.open[EVEN][even_byte..even_byte + NEXT_V + 8];
    let odd = &board.open[ODD][odd_byte..odd_byte + NEXT_V + 8];

    let either_is_open = |at: usize| load(even, at) | load(odd, at);
    let openings = (either_is_open(LAST_V) & walls.at_last_v) | (either_is_open(NEXT_V) & walls.at_next_v);
    let closed = !((load(even, PATH) & load(odd, PATH)) | own);
    let mut found = openings | closed;
    if board.exits.are_near(odd_byte) {
        found |=
            load(board.exits.planes[EVEN], even_byte + PATH) | load(board.exits.planes[ODD], odd_byte + PATH);
    }
    found
}
