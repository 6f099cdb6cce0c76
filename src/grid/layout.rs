//! Where each cell lives in a bit plane.
//!
//! A plane is a stack of *bands*, 8 rows tall. A band has one byte per column
//! and one bit per row, so 8 consecutive bytes are a *block* of 8x8 cells:
//!
//! ```text
//!            byte 0  1  2 ..  7 |  8 ..
//!   row 0     bit 0  8 16 .. 56 | 64 ..      A cell's *spot* is its bit number
//!   row 1         1  9 17 .. 57 | 65 ..      in the plane: spot / 8 is its
//!    ..                         |            byte, spot / 64 its block.
//!   row 7         7 15 23 .. 63 | 71 ..
//! ```
//!
//! A row of text drops into its band with one vector compare per 32 cells, and
//! a block is one plain load. A margin of wall surrounds the
//! grid, so no search has to test for the edge.

use crate::Position;

/// Cells of wall on every side: one block.
pub(crate) const MARGIN: usize = 8;

pub(crate) const TOP_ROW: u64 = 0x0101_0101_0101_0101;
pub(crate) const BOTTOM_ROW: u64 = TOP_ROW << 7;

/// Some of the cells of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub block: usize,
    pub bits: u64,
}

impl Cells {
    pub fn at(spot: usize) -> Cells {
        Cells { block: spot / 64, bits: 1 << (spot % 64) }
    }

    pub fn spots(self) -> impl Iterator<Item = usize> {
        ones(self.bits).map(move |bit| self.block * 64 + bit as usize)
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The shape of a grid's planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Bytes in a band, a multiple of 8.
    pub band_bytes: usize,
    pub bands: usize,
}

impl Layout {
    pub fn new(rows: usize, cols: usize) -> Layout {
        Layout { band_bytes: (cols + 7) / 8 * 8 + 2 * MARGIN, bands: (rows + 7 + 2 * MARGIN) / 8 }
    }

    pub fn blocks_across(self) -> usize {
        self.band_bytes / 8
    }

    pub fn blocks(self) -> usize {
        self.bands * self.blocks_across()
    }

    pub fn spot(self, at: Position) -> usize {
        let (row, col) = (at.row + MARGIN, at.col + MARGIN);
        (row / 8 * self.band_bytes + col) * 8 + row % 8
    }

    pub fn position(self, spot: usize) -> Position {
        let (band, col) = (spot / 8 / self.band_bytes, spot / 8 % self.band_bytes);
        Position { row: band * 8 + spot % 8 - MARGIN, col: col - MARGIN }
    }

    /// Everything one step from `cells`, in block order.
    #[inline]
    pub fn around(self, cells: Cells) -> [Cells; 5] {
        let Cells { block, bits } = cells;
        let inside = (bits << 8) | (bits >> 8) | ((bits & !BOTTOM_ROW) << 1) | ((bits & !TOP_ROW) >> 1);
        [
            Cells { block: block - self.blocks_across(), bits: (bits & TOP_ROW) << 7 },
            Cells { block: block - 1, bits: bits << 56 },
            Cells { block, bits: inside },
            Cells { block: block + 1, bits: bits >> 56 },
            Cells { block: block + self.blocks_across(), bits: (bits & BOTTOM_ROW) >> 7 },
        ]
    }
}

/// The 8x8 cells whose first column is `plane[byte]`.
#[inline]
pub(crate) fn load(plane: &[u8], byte: usize) -> u64 {
    let mut columns = [0; 8];
    columns.copy_from_slice(&plane[byte..byte + 8]);
    u64::from_le_bytes(columns)
}

/// Sets `bits` in the 8x8 cells whose first column is `plane[byte]`.
#[inline]
pub(crate) fn set(plane: &mut [u8], byte: usize, bits: u64) {
    let word = load(plane, byte) | bits;
    plane[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
}

/// Clears them.
#[inline]
pub(crate) fn clear(plane: &mut [u8], byte: usize, bits: u64) {
    let word = load(plane, byte) & !bits;
    plane[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
}
