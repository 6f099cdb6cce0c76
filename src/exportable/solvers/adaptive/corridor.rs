//! A straight corridor, one cell wide, measured and taken eight cells at a time.
//!
//! Eight cells along a row are one bit of 8 bytes, and eight down a column are
//! 8 bits of 2 bytes. Either way a few word operations show whether they are
//! open and shut in on both sides.

use crate::exportable::grid::layout::{clear, load, TOP_ROW};
use crate::exportable::solvers::flood::Flood;

/// Cells in a stride.
pub const STRIDE: u32 = 8;

#[derive(Clone, Copy, Default)]
pub struct Corridor {
    /// The cell of the front from which it leads.
    spot: usize,
    /// The first byte that the first stride touches.
    first: usize,
    /// Bytes from one stride to the next.
    step: isize,
    /// For a column, a stride's bits in two bands; 0 for a row.
    column_bits: u16,
}

impl Corridor {
    /// The way on from `spot`, if there is exactly one.
    pub fn from(flood: &Flood, spot: usize) -> Option<Corridor> {
        let (open, band) = (&flood.open, flood.layout.band_bytes);
        let (byte, row) = (spot / 8, spot % 8);
        let at = |byte: usize| u32::from(open[byte]);
        let column = at(byte - band) | (at(byte) << 8) | (at(byte + band) << 16);
        let ways = [column >> 7, column >> 9, at(byte - 1), at(byte + 1)].map(|bits| (bits >> row) & 1);
        let (first, step, column_bits) = match ways {
            [1, 0, 0, 0] => (byte - band, -(band as isize), 0xFF << row),
            [0, 1, 0, 0] => (byte, band as isize, 0x1FE << row),
            [0, 0, 1, 0] => (byte - 8, -8, 0),
            [0, 0, 0, 1] => (byte + 1, 8, 0),
            _ => return None,
        };
        Some(Corridor { spot, first, step, column_bits })
    }

    /// How many strides, up to `limit`, lead straight on past no opening or exit.
    pub fn length(self, flood: &Flood, limit: usize) -> usize {
        let (open, band, row) = (&flood.open[..], flood.layout.band_bytes, self.spot % 8);
        if self.column_bits == 0 {
            let (above, below) = (if row == 0 { band } else { 0 }, if row == 7 { band } else { 0 });
            let [bits_above, bits, bits_below] = [7, 0, 1].map(|offset| TOP_ROW << ((row + offset) % 8));
            self.count_strides(limit, move |at| {
                let openings = (load(open, at - above) & bits_above) | (load(open, at + below) & bits_below);
                openings | (bits & !load(open, at)) == 0
                    && !(flood.has_exit(at / 8) | flood.has_exit((at + 7) / 8))
            })
        } else {
            let shut_in = move |at: usize| {
                let near = &open[at - 1..at + 2];
                u16::from(near[1] & !(near[0] | near[2]))
            };
            self.count_strides(limit, move |at| {
                let cells = shut_in(at) | (shut_in(at + band) << 8);
                self.column_bits & !cells == 0 && !(flood.has_exit(at / 8) | flood.has_exit((at + band) / 8))
            })
        }
    }

    #[inline(always)]
    fn count_strides(self, limit: usize, is_clear: impl Fn(usize) -> bool) -> usize {
        let (mut count, mut at) = (0, self.first);
        while count < limit && is_clear(at) {
            count += 1;
            at = at.wrapping_add(self.step as usize);
        }
        count
    }

    /// Takes that many strides, and returns the spot where they end.
    pub fn take(self, flood: &mut Flood, strides: usize) -> usize {
        let (open, band) = (&mut flood.open[..], flood.layout.band_bytes);
        if self.column_bits == 0 {
            self.strides(strides).for_each(|at| clear(open, at, TOP_ROW << (self.spot % 8)));
        } else {
            let [upper, lower] = (!self.column_bits).to_le_bytes();
            for at in self.strides(strides) {
                open[at] &= upper;
                open[at + band] &= lower;
            }
        }
        (self.spot as isize + self.step * 8 * strides as isize) as usize
    }

    fn strides(self, count: usize) -> impl Iterator<Item = usize> {
        (0..count as isize).map(move |index| (self.first as isize + index * self.step) as usize)
    }
}
