//! The turned grid: where each cell goes, and how its planes lie in memory.
//!
//! Number the diagonals: `s = col + row` and `d = col - row`, each plus a constant. Both are
//! even, or both odd, and that is the cell's colour. Its *point* in that colour's plane is
//! `(u, v) = (s / 2, d / 2)`. In our piece of grid, with 2 added to `d`:
//!
//! ```text
//!     F . . # .       e(0,1)  o(0,1)  e(1,2)    #     e(2,3)
//!     . # J . .       o(0,0)    #     o(1,1)  e(2,2)  o(2,2)
//!     . . . # .       e(1,0)  o(1,0)  e(2,1)    #     e(3,2)
//! ```
//!
//! So a point's four neighbours are a square of 2x2 in the other plane. An odd point's are at the
//! same or the next `u` and `v`, and an even point's are at the same or the last:
//!
//! ```text
//!     from o(1,1)   v = 1    v = 2          from e(2,2)   v = 1    v = 2
//!         u = 1     left     up                 u = 1     left     up
//!         u = 2     down     right              u = 2     down     right
//! ```
//!
//! A plane has the form of any other (see [`layout`](crate::layout)): bands of 8 `u`s, with a byte
//! for each `v`. But the grid is a diamond in it, so each band keeps only its
//! own stretch, and the stretches lie end to end:
//!
//! ```text
//!         /\
//!        /  \      ->    [ /\ ][ /  \ ][ \  / ][ \/ ]
//!        \  /
//!         \/
//! ```
//!
//! A window that hangs over the edge then shows cells from elsewhere. No front
//! ever reaches them, since each stretch includes the frame of wall around the grid.

use crate::grid::layout::ones;
use crate::{Grid, Position};
use std::ops::RangeInclusive;

pub(crate) const EVEN: usize = 0;
pub(crate) const ODD: usize = 1;

/// Something for each plane, to be indexed by `EVEN` and `ODD`.
pub(crate) type ByColour<T> = [T; 2];
/// A set of cells.
pub(crate) type Planes<'a> = ByColour<&'a mut [u8]>;

/// Nothing is touched further than this from a cell of the grid, in `u` or in `v`: a window's
/// side, and the two blocks by which turning rounds a band outwards.
const REACH: usize = 32 + 2 * 8;
/// Diagonals beyond each end of the grid, two to a point, so that every band within reach exists.
const LEAD: usize = 2 * REACH;
/// Bytes at each end of a plane: the reach in `v`, and that in `u`, since a stretch's ends move a `v` for each `u`.
const PADDING: usize = REACH + REACH;
/// A band has 8 `u`s, and each is a diagonal of either colour.
const DIAGONALS_A_BAND: usize = 16;

/// A place in one of the planes. Which one is known from where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub u: u32,
    pub v: u32,
}

/// The number of a point's bit in its plane. The size limits keep it in 32 bits.
pub(crate) type Spot = u32;

/// The way from one point to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offset {
    pub u: i32,
    pub v: i32,
}

impl Point {
    #[inline]
    pub fn plus(self, u: i32, v: i32) -> Point {
        Point { u: self.u.wrapping_add(u as u32), v: self.v.wrapping_add(v as u32) }
    }

    #[inline]
    pub fn minus(self, other: Point) -> Offset {
        Offset { u: self.u as i32 - other.u as i32, v: self.v as i32 - other.v as i32 }
    }

    /// The point of one bit of the 8x8 points that have this corner.
    #[inline]
    pub fn of_bit(self, bit: u32) -> Point {
        self.plus(bit as i32 % 8, bit as i32 / 8)
    }

    #[inline]
    pub fn of_bits(self, bits: u64) -> impl Iterator<Item = Point> {
        ones(bits).map(move |bit| self.of_bit(bit))
    }
}

/// Some of the 8x8 points from a corner, with a byte for each `v` and in it a bit for each `u`.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub corner: Point,
    pub bits: u64,
}

impl Block {
    /// This one point, in a block whose corner is a multiple of 8.
    #[inline]
    pub fn holding(Point { u, v }: Point) -> Block {
        Block { corner: Point { u: u / 8 * 8, v: v / 8 * 8 }, bits: 1 << (v % 8 * 8 + u % 8) }
    }

    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.corner.of_bits(self.bits)
    }
}

pub(crate) struct Lattice {
    /// `s` and `d` at the grid's top left. They differ by whole bands.
    first_s: usize,
    first_d: usize,
    /// For each band, where its `v = 0` would be. It may have wrapped below zero.
    starts: Vec<u32>,
    pub plane_bytes: usize,
}

impl Lattice {
    /// The constants are chosen so that the runner starts on an odd point.
    pub fn new(grid: &Grid) -> Lattice {
        let first_s = LEAD + (grid.runner().row + grid.runner().col + 1) % 2;
        let first_d = first_s + (grid.rows() + DIAGONALS_A_BAND - 1) / DIAGONALS_A_BAND * DIAGONALS_A_BAND;
        let mut starts = vec![0; (grid.rows() + grid.cols() + 2 * LEAD) / DIAGONALS_A_BAND];
        let mut bytes_used = PADDING as i64;
        for (band, start) in starts.iter_mut().enumerate() {
            let differences = crossing(grid, (DIAGONALS_A_BAND * band) as i64 - first_s as i64);
            let first_v = (differences.start() + first_d as i64) >> 1;
            let last_v = (differences.end() + first_d as i64) >> 1;
            *start = (bytes_used - first_v) as u32;
            bytes_used += (last_v + 1 - first_v).max(0);
        }
        Lattice { first_s, first_d, starts, plane_bytes: bytes_used as usize + PADDING }
    }

    /// The two planes at the start of `memory`.
    pub fn planes<'a>(&self, memory: &'a mut [u8]) -> Planes<'a> {
        let (even, odd) = memory[..2 * self.plane_bytes].split_at_mut(self.plane_bytes);
        [even, odd]
    }

    /// A cell's `s`.
    pub fn sum(&self, at: Position) -> usize {
        self.first_s + at.col + at.row
    }

    /// A cell's `d`.
    pub fn difference(&self, at: Position) -> usize {
        self.first_d + at.col - at.row
    }

    pub fn point(&self, at: Position) -> Point {
        Point { u: self.sum(at) as u32 / 2, v: self.difference(at) as u32 / 2 }
    }

    pub fn position(&self, point: Point, colour: usize) -> Position {
        let col_plus_row = 2 * point.u as usize + colour - self.first_s;
        let col = (col_plus_row + 2 * point.v as usize + colour - self.first_d) / 2;
        Position { row: col_plus_row - col, col }
    }

    /// The byte of a plane that holds this point.
    #[inline]
    pub fn byte(&self, point: Point) -> usize {
        self.starts[point.u as usize / 8].wrapping_add(point.v) as usize
    }

    #[inline]
    pub fn spot(&self, point: Point) -> Spot {
        8 * self.byte(point) as u32 + point.u % 8
    }

    /// The byte that holds `corner`, and those at the same `v` in the next bands.
    #[inline]
    pub fn bytes<const BANDS: usize>(&self, corner: Point) -> [usize; BANDS] {
        let band = corner.u as usize / 8;
        let mut bytes = [0; BANDS];
        for (byte, start) in bytes.iter_mut().zip(&self.starts[band..band + BANDS]) {
            *byte = start.wrapping_add(corner.v) as usize;
        }
        bytes
    }
}

/// The values of `col - row` at which a band crosses the grid and its frame, if its `col + row` starts at `least_sum`.
///
/// ```text
///     +------------/--/---+      The band comes in by the left or the bottom, whichever it
///     |          /  /     |      meets later, and leaves by the top or the right, whichever
///     |        /  /       |      it meets sooner. The frame is at -1, and at `rows` or
///     +------/--/---------+      `cols`. `col - row` is `sum - 2 * row`, or `2 * col - sum`.
/// ```
fn crossing(grid: &Grid, least_sum: i64) -> RangeInclusive<i64> {
    let greatest_sum = least_sum + DIAGONALS_A_BAND as i64 - 1;
    let at_the_left = -2 - greatest_sum;
    let at_the_bottom = least_sum - 2 * grid.rows() as i64;
    let at_the_top = greatest_sum + 2;
    let at_the_right = 2 * grid.cols() as i64 - least_sum;
    at_the_left.max(at_the_bottom)..=at_the_top.min(at_the_right)
}
