//! The problem, free of any judge's format: floor, a runner, hazards and exits.

pub mod layout;
pub(crate) mod direction;
pub(crate) mod builder;
pub(crate) mod layers;
#[clippy::msrv = "1.88"] // Never exported.
pub(crate) mod sketch;

use self::layout::{Cells, Layout};

/// A place in a grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

/// One instance of the problem.
///
/// The runner and the hazard each move one cell a minute, in four directions,
/// over floor. The runner wins by reaching an *exit* strictly before the
/// hazard does, and takes one more minute to step out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) runner: Position,
    pub(crate) den: Option<Position>,
    pub(crate) layout: Layout,
    /// A bit plane of all but the walls and the den.
    pub(crate) floor: Vec<u8>,
    /// Sorted by block. A list, since a plane would be mostly untouched pages.
    pub(crate) hazards: Vec<Cells>,
    /// Sorted by block.
    pub(crate) exits: Vec<Cells>,
}

impl Grid {
    /// The most rows, and the most columns, that a grid may have.
    pub const MAX_SIDE: usize = 1_000_000;
    /// The most cells that a grid may have in all.
    pub const MAX_CELLS: usize = 16_384 * 16_384;

    /// The height, at least 1.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width, at least 1.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where the runner starts.
    pub fn runner(&self) -> Position {
        self.runner
    }

    /// The den, if the goal is to enter one and not to leave the grid.
    pub fn den(&self) -> Option<Position> {
        self.den
    }

    /// Whether anything can move there: false for walls, the den and off the grid.
    pub fn is_floor(&self, at: Position) -> bool {
        at.row < self.rows && at.col < self.cols && {
            let spot = self.layout.spot(at);
            self.floor[spot / 8] & (1 << (spot % 8)) != 0
        }
    }

    /// [`Grid::is_floor`] for a whole row, from the left, and much faster.
    ///
    /// # Panics
    /// If the grid has no such row.
    pub fn floor_in_row(&self, row: usize) -> impl ExactSizeIterator<Item = bool> + '_ {
        assert!(row < self.rows, "a grid of {} rows has no row {}", self.rows, row);
        let spot = self.layout.spot(Position { row, col: 0 });
        let bit = 1 << (spot % 8);
        self.floor[spot / 8..][..self.cols].iter().map(move |column| column & bit != 0)
    }

    /// Where the hazard starts, in no particular order.
    pub fn hazards(&self) -> impl Iterator<Item = Position> + '_ {
        self.positions(&self.hazards)
    }

    /// The floor from which one more step finishes, in no particular order:
    /// next to the den if there is one, else on the border.
    pub fn exits(&self) -> impl Iterator<Item = Position> + '_ {
        self.positions(&self.exits)
    }

    fn positions<'a>(&'a self, list: &'a [Cells]) -> impl Iterator<Item = Position> + 'a {
        list.iter().flat_map(move |cells| {
            // One division for the block, not one for each of its cells.
            let corner = self.layout.position(cells.block * 64);
            cells
                .spots()
                .map(move |spot| Position { row: corner.row + spot % 8, col: corner.col + spot / 8 % 8 })
        })
    }

    /// Whether a grid of this size is within the limits.
    pub(crate) fn allows(rows: usize, cols: usize) -> bool {
        let sides = 1..=Grid::MAX_SIDE;
        sides.contains(&rows) && sides.contains(&cols) && rows <= Grid::MAX_CELLS / cols
    }
}
