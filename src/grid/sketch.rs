//! A grid that can be edited a cell at a time.

use crate::format::read::outside_limits;
use crate::grid::builder::{Alphabet, Builder, Flaw};
use crate::{Direction, Format, Grid, Position};
use std::fmt;
use std::ops::{Index, IndexMut};

/// What is in a cell at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing passes.
    Wall,
    /// Empty floor.
    Floor,
    /// Floor with the runner on it.
    Runner,
    /// Floor with the fire, the water or a monster on it.
    Hazard,
    /// The goal. A grid without one is left by its border.
    Den,
}

impl Cell {
    pub(crate) fn symbol(self, Alphabet { wall, floor, runner, hazard, den }: Alphabet) -> u8 {
        [wall, floor, runner, hazard, den.unwrap_or(floor)][self as usize]
    }
}

/// A grid to draw on, indexed by [`Position`]. Indexing outside it panics.
///
/// ```
/// # use outrun::{Cell, Position, Sketch};
/// let mut sketch = Sketch::new(5, 5, |_| Cell::Floor);
/// sketch[Position { row: 2, col: 2 }] = Cell::Runner;
/// assert_eq!(outrun::solve(&sketch.to_grid()?).unwrap().minutes, 3);
/// # Ok::<(), outrun::SketchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    cells: Vec<Cell>,
}

/// Why a [`Sketch`] is not a grid. Its `Display` names the cause, and counts rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SketchError(String);

/// Every position of a grid, row by row.
pub(crate) fn positions(rows: usize, cols: usize) -> impl Iterator<Item = Position> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Position { row, col }))
}

/// The positions next to `at` in a grid of this size.
pub(crate) fn neighbours(at: Position, rows: usize, cols: usize) -> impl Iterator<Item = Position> {
    Direction::ALL.map(|way| way.apply(at)).into_iter().filter(move |near| near.row < rows && near.col < cols)
}

impl Sketch {
    /// Asks `cell` for each position, row by row.
    ///
    /// A size outside the limits gets no cells: [`Sketch::to_grid`] names the cause, and indexing panics.
    pub fn new(rows: usize, cols: usize, mut cell: impl FnMut(Position) -> Cell) -> Sketch {
        if !Grid::allows(rows, cols) {
            return Sketch { rows, cols, cells: Vec::new() };
        }
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(Position { row, col })));
        }
        Sketch { rows, cols, cells }
    }

    /// A copy of `grid`.
    pub fn of(grid: &Grid) -> Sketch {
        let ground = |at| if grid.is_floor(at) { Cell::Floor } else { Cell::Wall };
        let mut sketch = Sketch::new(grid.rows(), grid.cols(), ground);
        grid.hazards().for_each(|at| sketch[at] = Cell::Hazard);
        grid.den().into_iter().for_each(|at| sketch[at] = Cell::Den);
        sketch[grid.runner()] = Cell::Runner;
        sketch
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every position, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        positions(self.rows, self.cols)
    }

    /// Whether `at` is in the first or last row or column.
    pub fn is_border(&self, at: Position) -> bool {
        at.row == 0 || at.col == 0 || at.row + 1 == self.rows || at.col + 1 == self.cols
    }

    /// The grid. It needs one runner, at most one den, and a size within the limits.
    pub fn to_grid(&self) -> Result<Grid, SketchError> {
        let format = if self.cells.contains(&Cell::Den) { Format::BOJ3055 } else { Format::BOJ4179 };
        self.to_grid_in(format)
    }

    /// Where the format has no den, the den is floor.
    pub(crate) fn to_grid_in(&self, Format { alphabet, .. }: Format) -> Result<Grid, SketchError> {
        let Sketch { rows, cols, .. } = *self;
        if !Grid::allows(rows, cols) {
            return Err(SketchError(format!("a {rows}x{cols} grid is {}", outside_limits())));
        }
        let role = |symbol| if symbol == alphabet.runner { "runner" } else { "den" };
        let mut builder = Builder::new(rows, cols);
        for (row, line) in self.lines(alphabet).enumerate() {
            builder.push_row(&line, alphabet).map_err(|(Flaw::Second { col } | Flaw::Unknown { col })| {
                SketchError(format!("a second {} at row {}, column {}", role(line[col]), row + 1, col + 1))
            })?;
        }
        builder.finish(alphabet).map_err(|symbol| SketchError(format!("the grid has no {}", role(symbol))))
    }

    pub(crate) fn lines(&self, alphabet: Alphabet) -> impl Iterator<Item = Vec<u8>> + '_ {
        self.cells.chunks(self.cols).map(move |row| row.iter().map(|cell| cell.symbol(alphabet)).collect())
    }

    fn offset(&self, at: Position) -> usize {
        assert!(at.row < self.rows && at.col < self.cols, "{at:?} is outside the sketch");
        assert!(!self.cells.is_empty(), "the sketch is {}", outside_limits());
        at.row * self.cols + at.col
    }
}

impl Index<Position> for Sketch {
    type Output = Cell;

    fn index(&self, at: Position) -> &Cell {
        &self.cells[self.offset(at)]
    }
}

impl IndexMut<Position> for Sketch {
    fn index_mut(&mut self, at: Position) -> &mut Cell {
        let offset = self.offset(at);
        &mut self.cells[offset]
    }
}

impl fmt::Display for SketchError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SketchError {}
