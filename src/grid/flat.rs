//! The grid as one flat array with a frame of wall, for searches that go a
//! cell at a time: a cell's neighbours are at `+-1` and `+-width`.

use crate::grid::layout::MARGIN;
use crate::{Grid, Position};

/// Numbers the cells row by row. The size limits keep every index in a `u32`.
#[derive(Clone, Copy)]
pub struct Flat {
    pub width: usize,
}

impl Flat {
    pub fn new(grid: &Grid) -> Flat {
        // One column of wall serves both ends of a row. An odd width makes an
        // index's parity its colour on a chessboard, and spreads a column over
        // the cache's sets.
        Flat { width: (grid.cols() + 1) | 1 }
    }

    pub fn index(self, at: Position) -> usize {
        (at.row + 1) * self.width + at.col
    }

    pub fn position(self, index: usize) -> Position {
        Position { row: index / self.width - 1, col: index % self.width }
    }

    /// Up, left, right, down.
    #[inline]
    pub fn neighbours(self, index: usize) -> [usize; 4] {
        [index - self.width, index - 1, index + 1, index + self.width]
    }

    /// The array, with `value(is_floor)` in each cell.
    pub fn cells<T>(self, grid: &Grid, value: impl Fn(bool) -> T) -> Vec<T> {
        let mut cells = Vec::with_capacity((grid.rows() + 2) * self.width);
        for row in MARGIN - 1..=MARGIN + grid.rows() {
            let band = &grid.floor[row / 8 * grid.layout.band_bytes + MARGIN..][..self.width];
            let bit = 1 << (row % 8);
            cells.extend(band.iter().map(|column| value(column & bit != 0)));
        }
        cells
    }
}
