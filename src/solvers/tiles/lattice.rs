//! The turned grid: where each cell goes, and how its planes lie in memory.
//!
//! Number the diagonals: `s = col + row` and `d = col - row`, each plus a
//! constant. Both are even, or both odd, and that is the cell's colour. Its
//! *point* in that colour's plane is `(u, v) = (s / 2, d / 2)`.
//!
//! ```text
//!     odd (u-1, v-1)    odd (u-1, v)       An even point's neighbours are the odd
//!              even (u, v)                 ones at the same or the last u and v. An
//!     odd (u, v-1)      odd (u, v)         odd point's are at the same or the next.
//! ```
//!
//! A plane has the form of any other (see `layout`): bands of 8 `u`s, with a byte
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

use crate::grid::layout::{clear, load, Cells, TOP_ROW};
use crate::{Grid, Position};

pub const EVEN: usize = 0;
pub const ODD: usize = 1;

/// Nothing is touched further than this from a cell of the grid, in `u` or in `v`: a window's
/// side, and the two blocks by which turning rounds a band outwards.
const REACH: usize = 32 + 2 * 8;
/// Diagonals beyond each end of the grid, two to a point, so that every band within reach exists.
const LEAD: usize = 2 * REACH;
/// Bytes at each end of a plane: the reach in `v`, and that in `u`, since a stretch's ends move a `v` for each `u`.
const PADDING: usize = REACH + REACH;

/// A set of cells: a plane for each colour.
pub type Planes<'a> = [&'a mut [u8]; 2];

pub fn halves(bytes: &mut [u8]) -> Planes<'_> {
    let (even, odd) = bytes.split_at_mut(bytes.len() / 2);
    [even, odd]
}

#[derive(Clone, Copy)]
pub struct Point {
    pub u: u32,
    pub v: u32,
}

impl Point {
    #[inline]
    pub fn plus(self, u: i32, v: i32) -> Point {
        Point { u: self.u.wrapping_add(u as u32), v: self.v.wrapping_add(v as u32) }
    }

    #[inline]
    pub fn minus(self, other: Point) -> (i32, i32) {
        (self.u as i32 - other.u as i32, self.v as i32 - other.v as i32)
    }

    /// The point of one bit of a word that has this corner.
    #[inline]
    pub fn of_bit(self, bit: u32) -> Point {
        self.plus(bit as i32 % 8, bit as i32 / 8)
    }

    /// The points of all the `bits` of a word that has this corner.
    #[inline]
    pub fn of_bits(self, bits: u64) -> impl Iterator<Item = Point> {
        Cells { block: 0, bits }.spots().map(move |bit| self.of_bit(bit as u32))
    }

    /// The corner of the block that holds this point, and its bit there.
    #[inline]
    pub fn in_block(self) -> (Point, u64) {
        (Point { u: self.u & !7, v: self.v & !7 }, 1 << (self.v % 8 * 8 + self.u % 8))
    }
}

pub struct Lattice {
    /// `s` and `d` at the grid's top left. They differ by a multiple of 16.
    origin: (usize, usize),
    /// For each band, where its `v = 0` would be. It may have wrapped below zero.
    starts: Vec<u32>,
    pub plane_bytes: usize,
}

impl Lattice {
    /// The constants are chosen so that the runner starts on an odd point.
    pub fn new(grid: &Grid) -> Lattice {
        let first_s = LEAD + (grid.runner().row + grid.runner().col + 1) % 2;
        let origin = (first_s, first_s + (grid.rows() + 15) / 16 * 16);
        let (rows, cols) = (grid.rows() as i64, grid.cols() as i64);
        let (mut starts, mut end) = (vec![0; (grid.rows() + grid.cols() + 2 * LEAD) / 16], PADDING as i64);
        for (band, start) in starts.iter_mut().enumerate() {
            // The band's diagonals cross the frame from `col - row = first` to `last`.
            let low = 16 * band as i64 - origin.0 as i64;
            let high = low + 15;
            let (first, last) = ((low - 2 * rows).max(-2 - high), (high + 2).min(2 * cols - low));
            let (first_v, last_v) = ((first + origin.1 as i64) >> 1, (last + origin.1 as i64) >> 1);
            *start = (end - first_v) as u32;
            end += (last_v + 1 - first_v).max(0);
        }
        Lattice { origin, starts, plane_bytes: end as usize + PADDING }
    }

    /// A cell's `s` and `d`.
    pub fn diagonals(&self, at: Position) -> (usize, usize) {
        (self.origin.0 + at.col + at.row, self.origin.1 + at.col - at.row)
    }

    pub fn point(&self, at: Position) -> Point {
        let (s, d) = self.diagonals(at);
        Point { u: s as u32 / 2, v: d as u32 / 2 }
    }

    pub fn position(&self, point: Point, colour: usize) -> Position {
        let s = 2 * point.u as usize + colour - self.origin.0;
        let col = (s + 2 * point.v as usize + colour - self.origin.1) / 2;
        Position { row: s - col, col }
    }

    /// The byte that holds `corner`, and those at the same `v` in the next bands.
    #[inline]
    pub fn bytes<const BANDS: usize>(&self, corner: Point) -> [usize; BANDS] {
        let band = corner.u as usize / 8;
        let starts = &self.starts[band..band + BANDS];
        let mut bytes = [0; BANDS];
        for (byte, start) in bytes.iter_mut().zip(starts) {
            *byte = start.wrapping_add(corner.v) as usize;
        }
        bytes
    }

    #[inline]
    pub fn word(&self, corner: Point) -> Word {
        let shift = corner.u % 8;
        Word { bytes: self.bytes(corner), shift, upper: UPPER[shift as usize] }
    }
}

/// For each shift, the bits of a [`Word`] that are in its first band.
static UPPER: [u64; 8] =
    [!0, TOP_ROW * 127, TOP_ROW * 63, TOP_ROW * 31, TOP_ROW * 15, TOP_ROW * 7, TOP_ROW * 3, TOP_ROW];

/// The place of any 8x8 points, to be used as one `u64` with a byte for each `v`.
/// They straddle two bands, so each byte is the end of one and the start of another.
#[derive(Clone, Copy)]
pub struct Word {
    pub bytes: [usize; 2],
    shift: u32,
    upper: u64,
}

impl Word {
    #[inline]
    pub fn read(self, plane: &[u8]) -> u64 {
        let (first, second) = (load(plane, self.bytes[0]), load(plane, self.bytes[1]));
        ((first >> self.shift) & self.upper) | ((second << (8 - self.shift)) & !self.upper)
    }

    #[inline]
    pub fn clear(self, plane: &mut [u8], bits: u64) {
        let [first, second] = self.bytes;
        clear(plane, first, (bits & self.upper) << self.shift);
        clear(plane, second, (bits & !self.upper) >> (8 - self.shift));
    }
}
