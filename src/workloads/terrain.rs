//! Walls and floor inside a walled border, at least 3x3.

use crate::workloads::dice::Dice;
use crate::{Cell, Position, Sketch};

#[derive(Clone, Copy, Debug)]
pub enum Terrain {
    /// This percentage of walls, at random.
    Scatter(usize),
    Rooms,
    /// A maze that branches everywhere.
    BushyMaze,
    /// A depth-first maze, with this percentage of its walls then removed.
    WindingMaze(usize),
    SnakeRows,
    SnakeCols,
    /// Bands of open floor and bands of snake, in turn.
    Mixed,
    /// One corridor with no branch, which winds like a depth-first maze.
    Labyrinth,
    /// A snake along the diagonals, which turns at every step.
    Stairs,
    /// A depth-first maze with corridors two cells wide.
    WideMaze,
    /// A snake that is folded into straight runs of about this many cells.
    Folds(usize),
    /// A snake of rooms of this height and length, each with a door to the next in its middle row.
    Beads(usize, usize),
}

impl Terrain {
    pub fn draw(self, rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
        match self {
            Terrain::Scatter(walls) => walled(rows, cols, |_| dice.percent(walls)),
            Terrain::Rooms => rooms(rows, cols, dice),
            Terrain::BushyMaze => maze(rows, cols, dice, |live, dice| dice.below(live)),
            Terrain::WindingMaze(loops) => braid(maze(rows, cols, dice, |live, _| live - 1), loops, dice),
            Terrain::SnakeRows => walled(rows, cols, |at| is_snake_wall(at.row, at.col, cols)),
            Terrain::SnakeCols => walled(rows, cols, |at| is_snake_wall(at.col, at.row, rows)),
            Terrain::Labyrinth => labyrinth(rows, cols, dice),
            Terrain::Stairs => stairs(rows, cols),
            Terrain::WideMaze => wide_maze(rows, cols, dice),
            Terrain::Folds(run) => folds(rows, cols, run),
            Terrain::Beads(height, length) => beads(rows, cols, height, length),
            Terrain::Mixed => {
                let band = (rows / 8).max(4);
                walled(rows, cols, |at| at.row % band >= band * 3 / 4 && is_snake_wall(at.row, at.col, cols))
            }
        }
    }
}

fn walled(rows: usize, cols: usize, mut is_wall: impl FnMut(Position) -> bool) -> Sketch {
    Sketch::new(rows, cols, |at| {
        let is_inside = (1..rows - 1).contains(&at.row) && (1..cols - 1).contains(&at.col);
        if is_inside && !is_wall(at) {
            Cell::Floor
        } else {
            Cell::Wall
        }
    })
}

/// Every second line is a wall, with a gap at one end and then at the other.
fn is_snake_wall(line: usize, along: usize, length: usize) -> bool {
    match line % 4 {
        0 => along != 1,
        2 => along != length - 2,
        _ => false,
    }
}

fn rooms(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    let side = 16 + dice.below(17);
    let mut sketch = walled(rows, cols, |at| at.row.is_multiple_of(side) || at.col.is_multiple_of(side));
    for top in (0..rows - 2).step_by(side) {
        for left in (0..cols - 2).step_by(side) {
            let row = top + 1 + dice.below((side - 1).min(rows - 2 - top));
            let col = left + 1 + dice.below((side - 1).min(cols - 2 - left));
            for door in [Position { row, col: left }, Position { row: top, col }] {
                if !sketch.is_border(door) {
                    sketch[door] = Cell::Floor;
                }
            }
        }
    }
    sketch
}

/// Grows a tree over the odd rows and columns. `choose` picks which of the
/// live cells grows next, and so gives the maze its texture.
fn maze(rows: usize, cols: usize, dice: &mut Dice, choose: fn(usize, &mut Dice) -> usize) -> Sketch {
    let mut sketch = Sketch::new(rows, cols, |_| Cell::Wall);
    let root = Position { row: 1, col: 1 };
    sketch[root] = Cell::Floor;
    let (mut live, mut options) = (vec![root], Vec::new());
    while !live.is_empty() {
        let index = choose(live.len(), dice);
        let Position { row, col } = live[index];
        let two_away =
            [(row.wrapping_sub(2), col), (row, col.wrapping_sub(2)), (row, col + 2), (row + 2, col)];
        options.clear();
        options.extend(two_away.map(|(row, col)| Position { row, col }));
        options.retain(|&to| to.row < rows - 1 && to.col < cols - 1 && sketch[to] == Cell::Wall);
        if options.is_empty() {
            live.swap_remove(index);
        } else {
            let to = dice.pick(&options);
            sketch[Position { row: (row + to.row) / 2, col: (col + to.col) / 2 }] = Cell::Floor;
            sketch[to] = Cell::Floor;
            live.push(to);
        }
    }
    sketch
}

fn braid(mut maze: Sketch, percent: usize, dice: &mut Dice) -> Sketch {
    for at in maze.positions().filter(|at| (at.row + at.col) % 2 == 1) {
        if !maze.is_border(at) && dice.percent(percent) {
            maze[at] = Cell::Floor;
        }
    }
    maze
}

/// Follows the left wall of a maze whose every cell is 2x2 cells of this one.
/// That passes each of them once, and stops short of closing the loop.
fn labyrinth(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    let (tall, wide) = ((rows - 1) / 4, (cols - 1) / 4);
    if tall.min(wide) == 0 {
        return Terrain::SnakeRows.draw(rows, cols, dice);
    }
    let tree = maze(2 * tall + 1, 2 * wide + 1, dice, |live, _| live - 1);
    let is_tree = |row: usize, col: usize| {
        row < tree.rows && col < tree.cols && tree[Position { row, col }] == Cell::Floor
    };
    walled(rows, cols, |Position { row, col }| {
        // The tree's cell at (2i + 1, 2j + 1) has its corners at rows 4i + 1 and 4i + 3, and likewise columns.
        let corner = |index: usize| index / 4 * 2 + 1;
        let is_floor = match (row % 2, col % 2) {
            (1, 1) => is_tree(corner(row), corner(col)),
            (0, 0) => false,
            // Between two cells, the wall leads across if they are joined. Within one, it leads along unless it is cut.
            (1, _) if col % 4 == 0 => is_tree(corner(row), col / 2),
            (1, _) => is_tree(corner(row), corner(col)) && !is_tree(row.div_ceil(2) / 2 * 2, corner(col)),
            _ if row % 4 == 0 => is_tree(row / 2, corner(col)),
            _ => is_tree(corner(row), corner(col)) && !is_tree(corner(row), col.div_ceil(2) / 2 * 2),
        };
        !is_floor || (row, col) == (2, 1)
    })
}

/// Every third diagonal is a wall, with a gap at one end and then at the other.
fn stairs(rows: usize, cols: usize) -> Sketch {
    walled(rows, cols, |Position { row, col }| {
        let is_gap =
            if (row + col) % 2 == 0 { row == 1 || col == cols - 2 } else { col == 1 || row == rows - 2 };
        (row + col) % 3 == 1 && !is_gap
    })
}

fn wide_maze(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    // Each line of floor is drawn twice.
    let narrow = |index: usize| index / 3 * 2 + usize::from(!index.is_multiple_of(3));
    let plan = maze((narrow(rows - 2) | 1) + 2, (narrow(cols - 2) | 1) + 2, dice, |live, _| live - 1);
    walled(rows, cols, |at| plan[Position { row: narrow(at.row), col: narrow(at.col) }] == Cell::Wall)
}

/// Bands of upright snake, each joined to the next at one end and then at the other.
fn folds(rows: usize, cols: usize, run: usize) -> Sketch {
    // An odd number of runs, so that a band is entered at its top and left at its bottom.
    let (run, last) = (run.min(rows - 2), (cols - 3) / 4 * 4 + 1);
    walled(rows, cols, |Position { row, col }| {
        let (band, down) = (row / (run + 1), row % (run + 1));
        let along = if band % 2 == 0 { col } else { (last + 1).saturating_sub(col) };
        let is_floor = match (down, along % 4) {
            (0, _) => along == 1,
            (_, 1 | 3) => true,
            (_, turn) => down == if turn == 2 { run } else { 1 },
        };
        !(is_floor && col <= last)
    })
}

fn beads(rows: usize, cols: usize, height: usize, length: usize) -> Sketch {
    walled(rows, cols, |Position { row, col }| match row % (height + 1) {
        0 => is_snake_wall(row / (height + 1) * 2, col, cols),
        down => col.is_multiple_of(length + 1) && down != height.div_ceil(2) && col != cols - 2,
    })
}
