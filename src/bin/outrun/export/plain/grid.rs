//! All that the library's `Grid` offers a solver, and the reading of one.

use super::submission::Format;
use outrun::{Layer, Position};

/// Eight rows share a byte for each column, so eight bytes are a block of 8x8 cells. A frame of
/// empty blocks lies all round. Bits, because a fresh page of memory costs more than filling it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    floor_bits: Vec<u8>,
    hazard_bits: Vec<u8>,
    /// Where the runner is, and then the den if there is one.
    marks: Vec<Position>,
}

impl Grid {
    pub const MAX_SIDE: usize = 1_000_000;
    pub const MAX_CELLS: usize = 16_384 * 16_384;

    pub fn read(lines: &mut impl Iterator<Item = String>, format: &Format) -> Option<Grid> {
        let header = lines.next()?;
        let mut sides = header.split_whitespace().map(str::parse::<usize>);
        let (first, second) = (sides.next()?.ok()?, sides.next()?.ok()?);
        let (rows, cols) = if format.is_width_first { (second, first) } else { (first, second) };
        rows.checked_mul(cols).filter(|cells| (1..=Grid::MAX_CELLS).contains(cells))?;
        let blank = || vec![0; ((rows + 7) / 8 + 2) * ((cols + 7) / 8 + 2) * 8];
        let mut grid = Grid { rows, cols, floor_bits: blank(), hazard_bits: blank(), marks: Vec::new() };
        let [wall, floor, hazard, runner] = [0, 1, 2, 3].map(|index| format.symbols[index]);
        // With no branch in it, and this `move`, the loop over a row becomes vector code.
        let is_mark = move |c: u8| (c != wall) & (c != floor) & (c != hazard);
        let mut marks = Vec::new();
        for row in 0..rows {
            let line = lines.next()?;
            let text = Some(line.trim().as_bytes()).filter(|text| text.len() == cols)?;
            let (start, bit, mut has_mark) = (grid.byte(row, 0), 1 << (row % 8), 0);
            let columns = grid.floor_bits[start..].iter_mut().zip(&mut grid.hazard_bits[start..]);
            for ((floors, hazards), &c) in columns.zip(text) {
                *floors |= if (c == floor) | (c == hazard) | (c == runner) { bit } else { 0 };
                *hazards |= if c == hazard { bit } else { 0 };
                has_mark |= u8::from(is_mark(c));
            }
            if has_mark != 0 {
                let marked = (0..cols).filter(|&col| is_mark(text[col]));
                marks.extend(marked.map(|col| (text[col], Position { row, col })));
            }
        }
        marks.sort_by_key(|mark| mark.0 != runner);
        grid.marks.extend(marks.iter().map(|mark| mark.1));
        marks.iter().map(|mark| &mark.0).eq(&format.symbols[3..]).then_some(grid)
    }

    fn byte(&self, row: usize, col: usize) -> usize {
        (row / 8 + 1) * ((self.cols + 7) / 8 + 2) * 8 + col + 8
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn runner(&self) -> Position {
        self.marks[0]
    }

    pub fn den(&self) -> Option<Position> {
        self.marks.get(1).copied()
    }

    pub fn is_floor(&self, Position { row, col }: Position) -> bool {
        row < self.rows && col < self.cols && self.floor_bits[self.byte(row, col)] & (1 << (row % 8)) != 0
    }

    pub fn floor_in_row(&self, row: usize) -> impl ExactSizeIterator<Item = bool> + '_ {
        assert!(row < self.rows, "a grid of {} rows has no row {}", self.rows, row);
        let bit = 1 << (row % 8);
        self.floor_bits[self.byte(row, 0)..][..self.cols].iter().map(move |column| column & bit != 0)
    }

    pub fn hazards(&self) -> impl Iterator<Item = Position> + '_ {
        let bands = self.hazard_bits.chunks(self.byte(8, 0) - self.byte(0, 0)).skip(1).enumerate();
        bands.flat_map(|(band, columns)| {
            let burning = columns[8..].iter().enumerate().filter(|&(_, &bits)| bits != 0);
            burning.flat_map(move |(col, &bits)| {
                let rows = (0..8).filter(move |row| bits & (1 << row) != 0);
                rows.map(move |row| Position { row: 8 * band + row, col })
            })
        })
    }

    /// The floor next to the den if there is one, else on the border.
    pub fn exits(&self) -> impl Iterator<Item = Position> + '_ {
        let (rows, cols) = (self.rows, self.cols);
        let step = |row| if row == 0 || row == rows - 1 { 1 } else { cols.max(2) - 1 };
        let border = (0..rows).flat_map(|row| (0..cols).step_by(step(row)).map(move |col| (row, col)));
        let cells = match self.marks.get(1) {
            None => border.collect(),
            Some(&Position { row, col }) => {
                vec![(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
            }
        };
        cells.into_iter().map(|(row, col)| Position { row, col }).filter(move |&at| self.is_floor(at))
    }

    /// A word for each block, frame included. A cell is bit `col % 8 * 8 + row % 8` of its block.
    pub fn block_words(&self, layer: Layer) -> Vec<u64> {
        match layer {
            Layer::Floor => blocks_of(&self.floor_bits).collect(),
            Layer::Hazards => blocks_of(&self.hazard_bits).collect(),
            _ => {
                let mut words = vec![0; self.floor_bits.len() / 8];
                for Position { row, col } in self.exits() {
                    words[self.byte(row, col) / 8] |= 1 << (col % 8 * 8 + row % 8);
                }
                words
            }
        }
    }

    /// Each row is `(cols + 63) / 64` words, and a cell is bit `col % 64` of its word.
    pub fn row_words(&self, layer: Layer) -> Vec<u64> {
        let (blocks, width) = (self.block_words(layer), (self.cols + 63) / 64);
        let mut words = Vec::with_capacity(self.rows * width);
        for row in 0..self.rows {
            // The product brings the lowest bit of each byte to the top byte.
            let byte_of = |block: &u64| {
                ((block >> (row % 8)) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            let word_of =
                |eight: &[u64]| eight.iter().rev().fold(0, |word, block| (word << 8) | byte_of(block));
            words.extend(blocks[self.byte(row, 0) / 8..][..(self.cols + 7) / 8].chunks(8).map(word_of));
        }
        words
    }
}

fn blocks_of(bits: &[u8]) -> impl Iterator<Item = u64> + '_ {
    bits.chunks_exact(8).map(|b| u64::from_le_bytes([b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]]))
}
