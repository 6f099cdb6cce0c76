//! A grid that can be edited a cell at a time.

use crate::grid::builder::{Alphabet, Builder};
use crate::grid::{Grid, Position};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Wall,
    Floor,
    Runner,
    Hazard,
    Den,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub rows: usize,
    pub cols: usize,
    cells: Vec<Cell>,
}

/// Every position of a grid, row by row.
pub fn positions(rows: usize, cols: usize) -> impl Iterator<Item = Position> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Position { row, col }))
}

/// The positions next to `at` in a grid of this size.
pub fn neighbours(at: Position, rows: usize, cols: usize) -> impl Iterator<Item = Position> {
    let Position { row, col } = at;
    [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
        .into_iter()
        .filter(move |&(row, col)| row < rows && col < cols)
        .map(|(row, col)| Position { row, col })
}

impl Sketch {
    pub fn new(rows: usize, cols: usize, mut cell: impl FnMut(Position) -> Cell) -> Sketch {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(Position { row, col })));
        }
        Sketch { rows, cols, cells }
    }

    pub fn of(grid: &Grid) -> Sketch {
        let ground = |at| if grid.is_floor(at) { Cell::Floor } else { Cell::Wall };
        let mut sketch = Sketch::new(grid.rows(), grid.cols(), ground);
        grid.hazards().for_each(|at| sketch[at] = Cell::Hazard);
        grid.den().into_iter().for_each(|at| sketch[at] = Cell::Den);
        sketch[grid.runner()] = Cell::Runner;
        sketch
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        positions(self.rows, self.cols)
    }

    pub fn is_border(&self, at: Position) -> bool {
        at.row == 0 || at.col == 0 || at.row == self.rows - 1 || at.col == self.cols - 1
    }

    /// The rows as text. Where the alphabet has no den, the den is floor.
    pub fn lines(&self, alphabet: Alphabet) -> impl Iterator<Item = Vec<u8>> + '_ {
        let Alphabet { wall, floor, runner, hazard, den } = alphabet;
        let symbols = [wall, floor, runner, hazard, den.unwrap_or(floor)];
        self.cells.chunks(self.cols).map(move |row| row.iter().map(|&cell| symbols[cell as usize]).collect())
    }

    /// The grid, if it has just one runner, and one den where `alphabet` has dens.
    pub fn to_grid(&self, alphabet: Alphabet) -> Option<Grid> {
        let mut builder = Grid::allows(self.rows, self.cols).then(|| Builder::new(self.rows, self.cols))?;
        self.lines(alphabet).try_for_each(|line| builder.push_row(&line, alphabet)).ok()?;
        builder.finish(alphabet).ok()
    }
}

impl Index<Position> for Sketch {
    type Output = Cell;

    fn index(&self, at: Position) -> &Cell {
        &self.cells[at.row * self.cols + at.col]
    }
}

impl IndexMut<Position> for Sketch {
    fn index_mut(&mut self, at: Position) -> &mut Cell {
        &mut self.cells[at.row * self.cols + at.col]
    }
}
