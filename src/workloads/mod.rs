//! Named, seeded grids that keep a search busy.
//!
//! A name, size and seed must give the same grid forever: `data/workloads.tsv`
//! pins them. To change a workload, add one under a new name.

pub(crate) mod dice;
mod staging;
pub(crate) mod terrain;
#[cfg(test)]
mod tests;

use self::dice::Dice;
use self::staging::Threat::{self, Behind, PhotoFinish, WrongWay};
use self::terrain::Terrain::{self, *};
use crate::{Format, Grid};
use std::fmt;

/// A kind of grid that can be made at any size, the same on every platform.
///
/// ```
/// # use outrun::{Format, Workload};
/// let snake = Workload::named("snake-rows").unwrap();
/// let grid = snake.generate(100, 200, 1, Format::BOJ4179)?;
/// assert!(outrun::solve(&grid).unwrap().minutes > 8000);
/// # Ok::<(), outrun::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    name: &'static str,
    description: &'static str,
    scene: Scene,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Scene {
    OpenField,
    Firebreak,
    Chase(Terrain, Threat),
}

/// The kinds of ground. Solvers rank much the same on the workloads of one kind.
#[cfg(feature = "bench")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Open,
    Rough,
    Mazes,
    Corridors,
}

const fn workload(name: &'static str, scene: Scene, description: &'static str) -> Workload {
    Workload { name, description, scene, format: Format::BOJ4179 }
}

const fn chase(name: &'static str, terrain: Terrain, threat: Threat, description: &'static str) -> Workload {
    workload(name, Scene::Chase(terrain, threat), description)
}

static WORKLOADS: &[Workload] = &[
    workload("open", Scene::OpenField, "no walls; the runner in the middle, a fire near a corner"),
    chase("hall", Scatter(0), Behind(1), "one empty room with a far door"),
    chase("scatter10", Scatter(10), Behind(4), "10% random walls"),
    chase("scatter25", Scatter(25), Behind(4), "25% random walls"),
    chase("scatter38", Scatter(38), Behind(4), "38% random walls, barely connected"),
    chase("blaze", Scatter(20), Behind(5000), "20% random walls and 5,000 fires"),
    chase("doomed", Scatter(20), PhotoFinish, "20% random walls; the fire just wins the door"),
    chase("rooms", Rooms, Behind(2), "square rooms joined by narrow doors"),
    chase("maze-bushy", BushyMaze, Behind(2), "a maze of short branches"),
    chase("maze-braided", WindingMaze(10), Behind(2), "a winding maze with loops"),
    chase("maze-long", WindingMaze(0), Behind(2), "a winding maze with one long way through"),
    chase("snake-rows", SnakeRows, Behind(1), "one corridor, back and forth along the rows"),
    chase("snake-cols", SnakeCols, Behind(1), "one corridor, up and down the columns"),
    chase("mixed", Mixed, Behind(2), "open halls joined by long corridors"),
    workload("inferno", Scene::Firebreak, "nearly all fire, with one walled lane out"),
    Workload {
        format: Format::BOJ3055,
        ..chase("flood", Scatter(15), Behind(40), "15% rocks and 40 springs, timed with a den")
    },
    chase("labyrinth", Labyrinth, Behind(1), "one winding corridor with no branch"),
    chase("stairs", Stairs, Behind(1), "one corridor along the diagonals, turning at every step"),
    chase("stairs-fork", Stairs, WrongWay, "the same from half-way, so that two fronts run the whole time"),
    chase("maze-wide", WideMaze, Behind(2), "a winding maze with corridors two cells wide"),
    chase("folds", Folds(20), Behind(1), "one corridor that turns back every 20 cells"),
    chase("beads", Beads(4, 9), Behind(1), "one chain of small rooms, so that the front swells and shrinks"),
];

impl Workload {
    /// The rows and the columns that the benchmarks use, unless told otherwise.
    pub const DEFAULT_SIDE: usize = 1000;
    /// The seed that they use.
    pub const DEFAULT_SEED: u64 = 1;

    /// Every workload.
    pub fn all() -> &'static [Workload] {
        WORKLOADS
    }

    /// The workload with this name.
    pub fn named(name: &str) -> Option<Workload> {
        WORKLOADS.iter().copied().find(|workload| workload.name == name)
    }

    /// The name, such as `maze-long`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it looks like, in a line.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The format in which the benchmarks time it.
    pub fn format(&self) -> Format {
        self.format
    }

    #[cfg(feature = "bench")]
    pub(crate) fn kind(&self) -> Kind {
        let Scene::Chase(terrain, _) = self.scene else { return Kind::Open };
        match terrain {
            Scatter(0) | Rooms => Kind::Open,
            Scatter(_) => Kind::Rough,
            BushyMaze | WindingMaze(_) | WideMaze => Kind::Mazes,
            SnakeRows | SnakeCols | Mixed | Labyrinth | Stairs | Folds(_) | Beads(..) => Kind::Corridors,
        }
    }

    /// Makes the grid. If `format` has a den, the safe door becomes the den.
    ///
    /// A grid under 3 cells on a side has no inside, and is always `open`.
    pub fn generate(&self, rows: usize, cols: usize, seed: u64, format: Format) -> Result<Grid, SizeError> {
        let error = SizeError { rows, cols };
        if !Grid::allows(rows, cols) {
            return Err(error);
        }
        let dice = &mut Dice::new(seed);
        let sketch = match self.scene {
            Scene::Chase(terrain, threat) if rows.min(cols) >= 3 => {
                staging::chase(terrain.draw(rows, cols, dice), threat, dice)
            }
            Scene::Firebreak if rows.min(cols) >= 3 => staging::firebreak(rows, cols, dice),
            _ => staging::open_field(rows, cols, dice),
        };
        sketch.to_grid_in(format).map_err(|_| error)
    }
}

/// A size that is past the limits, or too small to hold a runner and a den.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeError {
    rows: usize,
    cols: usize,
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let SizeError { rows, cols } = *self;
        if Grid::allows(rows, cols) {
            write!(f, "a {rows}x{cols} grid has no room for both a runner and a den")
        } else {
            write!(f, "a {rows}x{cols} grid is {}", crate::format::read::outside_limits())
        }
    }
}

impl std::error::Error for SizeError {}
