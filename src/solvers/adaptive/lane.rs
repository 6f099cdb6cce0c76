//! A straight lane: how far a point of the front can run down it.
//!
//! On the turned grid a straight corridor is a diagonal, so a block shows eight
//! of its points. Three loads, a byte apart, tell whether they are open and shut in:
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

use crate::grid::layout::{load, Cells, TOP_ROW};
use crate::solvers::adaptive::walker::MIDDLE;
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::front::Side;
use crate::solvers::tiles::lattice::{Point, EVEN, ODD};

/// The way that a corridor runs: 1 or -1, in `u` and in `v`.
#[derive(Clone, Copy)]
pub struct Heading(pub i32, pub i32);

impl Heading {
    /// The way to the first of these odd neighbours, in a walker's word.
    pub fn to(neighbours: u64) -> Heading {
        let bit = neighbours.trailing_zeros() as i32;
        Heading(bit % 8 * 2 - 5, bit / 8 * 2 - 5)
    }

    /// The odd neighbour that lies this way, in a walker's word.
    fn neighbour(self) -> u64 {
        1 << (MIDDLE - u32::from(self.0 < 0) - 8 * u32::from(self.1 < 0))
    }

    /// How many even points, up to `limit`, lie straight on from `start` past no exit, and no opening
    /// in the `walls`, which are masks for the sides at `v - 1` and `v + 1`.
    #[inline(always)]
    fn measure(self, start: Point, walls: [u64; 2], board: &Board, limit: i32) -> i32 {
        // Where the corridor crosses the walker's band, and how far down that the walker is.
        let (row, is_rising) = (start.u as i32 % 8, self.0 != self.1);
        let diagonal = if is_rising { 0x0102_0408_1020_4080 } else { 0x8040_2010_0804_0201 };
        let mut corner = start.plus(-row, if is_rising { row - 7 } else { -row });
        // The walker's own `u` has its sides tested but not its path, and nothing behind it is.
        let mut own = TOP_ROW << row;
        let mut ahead = TOP_ROW * if self.0 > 0 { (0xFF << row) & 0xFF } else { 0xFF >> (7 - row) };
        let mut passed = if self.0 > 0 { -row } else { row - 7 };
        while passed <= limit {
            let [even] = board.lattice.bytes(corner.plus(0, -1));
            let [odd] = board.lattice.bytes(corner.plus(0, -1 - i32::from(is_rising)));
            let near = [&board.open[EVEN][even..even + 10], &board.open[ODD][odd..odd + 10]];
            let side = |at: usize| (load(near[EVEN], 2 * at) | load(near[ODD], 2 * at)) & walls[at];
            let mut blocked = side(0) | side(1) | !((load(near[EVEN], 1) & load(near[ODD], 1)) | own);
            if board.is_near_exit(odd) {
                blocked |= load(board.exits[EVEN], even + 1) | load(board.exits[ODD], odd + 1);
            }
            if blocked & diagonal & ahead != 0 {
                // The product gathers the diagonal into one byte, with a bit for each `u`.
                let rows = ((blocked & diagonal & ahead).wrapping_mul(TOP_ROW) >> 56) as u8;
                let clear = if self.0 > 0 { rows.trailing_zeros() } else { rows.leading_zeros() };
                return limit.min(passed + clear as i32 - 1);
            }
            (corner, own, ahead, passed) = (corner.plus(8 * self.0, 8 * self.1), 0, !0, passed + 8);
        }
        limit
    }
}

#[derive(Clone, Copy)]
pub struct Lane {
    pub start: Point,
    pub side: Side,
    /// The open neighbours that it may leave by, in a walker's word. Once it is measured, the one that it takes.
    pub ways: u64,
}

impl Lane {
    /// A way that it can run with the escorts among those `near`, and for how many points up to `limit`.
    #[inline(always)]
    pub fn run(self, near: &[Lane], board: &Board, limit: i32) -> Option<(u64, i32)> {
        for way in (Cells { block: 0, bits: self.ways }).spots().map(|bit| 1 << bit) {
            // The `flaws` are ways that nobody takes care of, and this one if an escort cannot go it.
            let (heading, mut walls, mut flaws) = (Heading::to(way), [!0; 2], self.ways ^ way);
            // A hazard is no escort for the runner: it would take the runner's lane.
            for lane in near.iter().filter(|lane| lane.side == self.side) {
                let ((u, v), slope) = (lane.start.minus(self.start), heading.0 * heading.1);
                if u.abs() + v.abs() == 1 {
                    let flank = v - u * slope;
                    walls[usize::from(flank > 0)] = 0;
                    flaws = (flaws & !Heading(-flank * slope, flank).neighbour()) | (way & !lane.ways);
                }
            }
            let points = if flaws == 0 { heading.measure(self.start, walls, board, limit) } else { 0 };
            if points > 0 {
                return Some((way, points));
            }
        }
        None
    }
}
