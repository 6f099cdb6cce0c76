//! The grid as words, for solvers that move many cells at once.

use crate::grid::layout::{load, Cells, MARGIN};
use crate::Grid;

/// A set of a grid's cells, for [`Grid::row_words`] and [`Grid::block_words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// Where [`Grid::is_floor`] holds, which includes the runner's and the hazards' cells.
    Floor,
    /// The cells of [`Grid::hazards`].
    Hazards,
    /// The cells of [`Grid::exits`].
    Exits,
}

impl Grid {
    /// `cols.div_ceil(64)` words a row; column `c` is bit `c % 64`, and spare bits are 0.
    pub fn row_words(&self, layer: Layer) -> Vec<u64> {
        let (width, across) = ((self.cols + 63) / 64, self.layout.blocks_across());
        let mut words = vec![0; (self.rows + 7) / 8 * 8 * width];
        let mut put = |band: usize, word: usize, blocks: [u64; 8]| {
            let rows = &mut words[8 * band * width + word..][..7 * width + 1];
            as_rows(blocks).iter().enumerate().for_each(|(row, &bits)| rows[row * width] = bits);
        };
        if let Some(mut list) = self.list(layer) {
            while let Some(first) = list.first() {
                let (band, word) = (first.block / across - 1, (first.block % across - 1) / 8);
                let (start, mut blocks) = ((band + 1) * across + 1 + 8 * word, [0; 8]);
                let end = (start + 8).min((band + 2) * across);
                let (run, rest) = list.split_at(list.iter().take_while(|cells| cells.block < end).count());
                run.iter().for_each(|cells| blocks[(cells.block - start) % 8] = cells.bits);
                put(band, word, blocks);
                list = rest;
            }
        } else {
            let bands = self.floor.chunks_exact(8 * across).skip(1).take((self.rows + 7) / 8);
            for (band, bytes) in bands.enumerate() {
                for (word, columns) in bytes[MARGIN..].chunks(64).take(width).enumerate() {
                    let mut blocks = [0; 8];
                    blocks.iter_mut().zip(columns.chunks_exact(8)).for_each(|(to, from)| *to = load(from, 0));
                    put(band, word, blocks);
                }
            }
        }
        words.truncate(self.rows * width);
        words
    }

    /// A word for each block of 8x8 cells, in rows of `across = cols.div_ceil(8) + 2` words.
    /// A frame of empty blocks lies all round, so every block of the grid has its four neighbours.
    ///
    /// The cell at `row` and `col` is in word `(row / 8 + 1) * across + col / 8 + 1`, at bit
    /// `col % 8 * 8 + row % 8`. Spare bits are 0.
    pub fn block_words(&self, layer: Layer) -> Vec<u64> {
        match self.list(layer) {
            Some(list) => {
                let mut words = vec![0; self.layout.blocks()];
                list.iter().for_each(|cells| words[cells.block] = cells.bits);
                words
            }
            None => self.floor.chunks_exact(8).map(|block| load(block, 0)).collect(),
        }
    }

    /// The floor is a plane, and the rest are lists.
    fn list(&self, layer: Layer) -> Option<&[Cells]> {
        match layer {
            Layer::Floor => None,
            Layer::Hazards => Some(&self.hazards),
            Layer::Exits => Some(&self.exits),
        }
    }
}

/// Eight blocks side by side, as their eight rows.
///
/// A cell has three digits of base 8: its word, its byte and its bit. They are (block, column, row),
/// and must become (row, block, column). So the word trades places with the byte, then with the bit.
#[inline(always)]
fn as_rows(mut words: [u64; 8]) -> [u64; 8] {
    trade::<4>(&mut words, 32);
    trade::<2>(&mut words, 16);
    trade::<1>(&mut words, 8);
    trade::<4>(&mut words, 4);
    trade::<2>(&mut words, 2);
    trade::<1>(&mut words, 1);
    words
}

/// Between words that are `APART`, trades each run of `length` bits for the run beside it.
#[inline(always)]
fn trade<const APART: usize>(words: &mut [u64; 8], length: u32) {
    let lower_runs = u64::MAX / ((1 << length) + 1);
    for pair in 0..4 {
        let low = pair / APART * 2 * APART + pair % APART;
        let differ = ((words[low] >> length) ^ words[low + APART]) & lower_runs;
        words[low] ^= differ << length;
        words[low + APART] ^= differ;
    }
}
