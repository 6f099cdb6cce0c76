//! Jumps down straight corridors, all the walkers together.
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
//! Only the last two cells of a sprint are crossed off. The rest are then shut
//! in, and hold no exit, so it does not matter that they stay open. For the same
//! reason, two walkers that meet head on may pass through each other.

use crate::exportable::grid::layout::{load, TOP_ROW};
use crate::exportable::solvers::adaptive::walker::{Walker, MIDDLE, WALK_MINUTES};
use crate::exportable::solvers::tiles::board::Board;
use crate::exportable::solvers::tiles::lattice::{Point, EVEN, ODD};

/// Points measured at first. Measuring one long corridor is wasted if another
/// turns out short, so the limit grows only as it is reached.
const FIRST_LIMIT: i32 = 128;
/// A sprint past fewer points does not repay its set-up.
const WORTHWHILE: i32 = 8;
/// The pause between attempts doubles at every third failure, this many times, so that a maze pays little for them.
const DOUBLINGS: u32 = 10;

/// The way that a corridor runs: 1 or -1, in `u` and in `v`.
#[derive(Clone, Copy)]
struct Heading(i32, i32);

impl Heading {
    /// The way on for a walker that is one cell with one open neighbour.
    #[inline]
    fn of(walker: &Walker, board: &Board) -> Option<Heading> {
        let open = board.lattice.word(walker.corner).read(board.open[ODD]) & (0x0303 << (MIDDLE - 9));
        let headings = [Heading(1, 1), Heading(1, -1), Heading(-1, 1), Heading(-1, -1)];
        headings.iter().copied().find(|heading| heading.neighbour() == open && walker.points == 1 << MIDDLE)
    }

    /// The odd neighbour that lies this way, in a walker's word.
    #[inline]
    fn neighbour(self) -> u64 {
        1 << (MIDDLE - u32::from(self.0 < 0) - 8 * u32::from(self.1 < 0))
    }

    /// How many even points, up to `limit`, lie straight on from `start` past no opening and no exit.
    #[inline(always)]
    fn measure(self, start: Point, board: &Board, limit: i32) -> i32 {
        // Where the corridor crosses the walker's band, and how far down that the walker is.
        let (row, is_rising) = (start.u as i32 % 8, self.0 != self.1);
        let diagonal = if is_rising { 0x0102_0408_1020_4080 } else { 0x8040_2010_0804_0201 };
        let mut corner = start.plus(-row, if is_rising { row - 7 } else { -row });
        // The walker's own `u` has its sides tested but not its path, and nothing behind it is.
        let mut own = TOP_ROW << row;
        let mut ahead = TOP_ROW * if self.0 > 0 { (0xFF << row) & 0xFF } else { 0xFF >> (7 - row) };
        let mut passed = if self.0 > 0 { -row } else { row - 7 };
        while passed <= limit {
            let [byte] = board.lattice.bytes(corner);
            let mut blocked = 0;
            for (colour, byte) in [(EVEN, byte), (ODD, byte - usize::from(is_rising))] {
                let near = &board.open[colour][byte - 1..byte + 9];
                blocked |= load(near, 0) | !(load(near, 1) | own) | load(near, 2);
                if board.is_near_exit(byte) {
                    blocked |= load(board.exits[colour], byte);
                }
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

    #[inline(always)]
    fn jump(self, walker: &mut Walker, board: &mut Board, points: i32) {
        walker.corner = walker.corner.plus(self.0 * points, self.1 * points);
        let word = board.lattice.word(walker.corner);
        word.clear(board.open[EVEN], 1 << MIDDLE);
        word.clear(board.open[ODD], Heading(-self.0, -self.1).neighbour());
    }
}

#[derive(Default)]
pub struct Sprints {
    headings: Vec<Heading>,
    failures: u32,
    /// The minute of the next attempt.
    pub due: u32,
    /// How much of the search they did.
    pub minutes: u32,
}

impl Sprints {
    /// Moves the walkers as far as all go straight. The pause before the next
    /// attempt grows while attempts come to nothing.
    #[inline(always)]
    pub fn attempt(&mut self, board: &mut Board, walkers: &mut [Walker]) {
        let (mut limit, mut total) = (FIRST_LIMIT, 0);
        while let Some(points) = self.measure(board, walkers, limit) {
            board.pass(2 * points as u32, walkers.iter().map(Walker::front));
            for (walker, heading) in walkers.iter_mut().zip(&self.headings) {
                heading.jump(walker, board, points);
            }
            total += points;
            if points < limit {
                break;
            }
            limit *= 8;
        }
        self.minutes += 2 * total as u32;
        self.failures = if total >= WORTHWHILE { 0 } else { self.failures + 1 };
        self.due = board.minute + (WALK_MINUTES << DOUBLINGS.min(self.failures / 3));
    }

    /// The points, from 1 to `limit`, that all the walkers can pass.
    #[inline(always)]
    fn measure(&mut self, board: &Board, walkers: &[Walker], mut limit: i32) -> Option<i32> {
        self.headings.clear();
        for walker in walkers {
            let heading = Heading::of(walker, board)?;
            let points = heading.measure(walker.corner.of_bit(MIDDLE), board, limit);
            limit = Some(points).filter(|&points| points > 0)?;
            self.headings.push(heading);
        }
        Some(limit)
    }
}
