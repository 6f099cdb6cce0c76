//! Any 8x8 points of a plane, as one `u64`.
//!
//! Any `v` starts a byte, but only every eighth `u` starts a band. So the points straddle two
//! bands, and each byte of the word is the end of one byte and the start of another. With a corner at `u = 3`:
//!
//! ```text
//!     first band     7 6 5 4 3 . . .     >> 3         . . . 7 6 5 4 3
//!     second band    . . . . . a 9 8     << 5         a 9 8 . . . . .
//! ```

use crate::grid::layout::{clear, load, TOP_ROW};
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::lattice::{ByColour, Lattice, Point, Spot, EVEN, ODD};

pub(crate) const WORD_SIDE: u32 = 8;

/// For each shift, the bits of a word that are from its first band.
static FROM_FIRST: [u64; 8] =
    [!0, TOP_ROW * 127, TOP_ROW * 63, TOP_ROW * 31, TOP_ROW * 15, TOP_ROW * 7, TOP_ROW * 3, TOP_ROW];

/// Where the points are, in any plane.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    first_byte: usize,
    second_byte: usize,
    shift: u32,
    from_first: u64,
}

impl Word {
    #[inline]
    pub fn at(lattice: &Lattice, corner: Point) -> Word {
        let [first_byte, second_byte] = lattice.bytes(corner);
        let shift = corner.u % 8;
        Word { first_byte, second_byte, shift, from_first: FROM_FIRST[shift as usize] }
    }

    #[inline]
    pub fn read(self, plane: &[u8]) -> u64 {
        self.join(load(plane, self.first_byte), load(plane, self.second_byte))
    }

    /// As `read` of a plane that has only this point.
    #[inline]
    pub fn bit_of(self, spot: Spot) -> u64 {
        let load = |byte: usize| 1u64.checked_shl(spot.wrapping_sub(8 * byte as u32)).unwrap_or(0);
        self.join(load(self.first_byte), load(self.second_byte))
    }

    #[inline]
    fn join(self, first: u64, second: u64) -> u64 {
        ((first >> self.shift) & self.from_first) | ((second << (8 - self.shift)) & !self.from_first)
    }

    #[inline]
    fn clear(self, plane: &mut [u8], bits: u64) {
        clear(plane, self.first_byte, (bits & self.from_first) << self.shift);
        clear(plane, self.second_byte, (bits & !self.from_first) >> (8 - self.shift));
    }

    #[inline(always)]
    pub fn cross_off(self, board: &mut Board, bits: ByColour<u64>) {
        self.clear(board.open[EVEN], bits[EVEN]);
        self.clear(board.open[ODD], bits[ODD]);
    }

    #[inline(always)]
    pub fn has_exit_among(self, board: &Board, bits: ByColour<u64>) -> bool {
        let exits = &board.exits;
        exits.are_near(self.first_byte)
            && (self.read(exits.planes[EVEN]) & bits[EVEN]) | (self.read(exits.planes[ODD]) & bits[ODD]) != 0
    }
}
