//! Seeded grids that reach the solvers' rarer paths.

use crate::check::hunt::random;
use crate::solvers::tests::format_for;
use crate::workloads::dice::Dice;
use crate::workloads::terrain::Terrain;
use crate::{Cell, Direction, Format, Grid, Position, Sketch, Workload};

/// A random grid with more hazards, up to one for each of its cells.
pub fn crowded_grid(rows: usize, cols: usize, seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let mut sketch = random::of_size(format_for(dice.percent(40)), (rows, cols), dice);
    let (count, reach) = (rows * cols / dice.pick(&[300, 30, 10, 1]), dice.pick(&[rows, rows / 2]));
    for _ in 0..count {
        let cell = &mut sketch[Position { row: dice.below(reach), col: dice.below(cols) }];
        if *cell == Cell::Floor {
            *cell = Cell::Hazard;
        }
    }
    sketch.to_grid().unwrap()
}

/// Long corridors cut through rock: straight, wide or with a pattern. They cross, merge and run past exits.
pub fn corridor_grid(seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    // Wide corridors are sprinted only once the search is well under way.
    let (side, widest) = dice.pick(&[(170, 1), (170, 2), (420, 4), (420, 7)]);
    let (rows, cols, has_den) = (20 + dice.below(side), 20 + dice.below(side), dice.percent(40));
    let mut sketch = Sketch::new(rows, cols, |_| Cell::Wall);
    let mut dug = vec![Position { row: rows / 2, col: cols / 2 }];
    for _ in 0..2 + dice.below(12) {
        let mut at = if dice.percent(70) { dug[dug.len() - 1] } else { dice.pick(&dug) };
        let pattern = Vec::from_iter((0..dice.pick(&[1, 1, 1, 2, 3, 6])).map(|_| dice.pick(&Direction::ALL)));
        let width = 1 + dice.below(widest);
        for direction in pattern.iter().cycle().take(dice.below(2 * side / 3)) {
            at = Some(direction.apply(at)).filter(|next| next.row < rows && next.col < cols).unwrap_or(at);
            dug.push(at);
            for row in at.row..rows.min(at.row + width) {
                (at.col..cols.min(at.col + width))
                    .for_each(|col| sketch[Position { row, col }] = Cell::Floor);
            }
        }
    }
    sketch[dug[0]] = Cell::Floor;
    (0..dice.below(4)).for_each(|_| sketch[dice.pick(&dug)] = Cell::Hazard);
    let (start, den) = (dice.pick(&dug), dice.pick(&dug));
    (sketch[den], sketch[start]) = (Cell::Den, Cell::Runner);
    sketch.to_grid_in(format_for(has_den && den != start)).unwrap()
}

/// Any workload's terrain, with its sources placed anew and some walls, the border's included, knocked through.
pub fn reshuffled_workload(seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let (rows, cols) = (3 + dice.below(140), 3 + dice.below(140));
    let terrain = dice.pick(Workload::all()).generate(rows, cols, seed, Format::BOJ4179).unwrap();
    let mut sketch =
        Sketch::new(rows, cols, |at| if terrain.is_floor(at) { Cell::Floor } else { Cell::Wall });
    let (holes, hazards, dens) = (dice.pick(&[0, 2, 10, 60]), dice.pick(&[0, 1, 2, 9]), dice.below(2));
    dice.sample(sketch.positions(), holes).into_iter().for_each(|at| sketch[at] = Cell::Floor);
    let floor = Vec::from_iter(sketch.positions().filter(|&at| sketch[at] == Cell::Floor));
    for cell in [vec![Cell::Hazard; hazards], vec![Cell::Den; dens], vec![Cell::Runner]].concat() {
        sketch[dice.pick(&floor)] = cell;
    }
    sketch.to_grid().unwrap()
}

/// One long corridor with hazards anywhere in it, so that a few walkers go in step until they meet.
/// A few holes make loops, on which the runner meets itself.
pub fn shared_corridor(seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let (rows, cols) = (20 + dice.below(70), 20 + dice.below(70));
    let workload = Workload::named(dice.pick(&["stairs", "labyrinth", "folds"])).unwrap();
    let terrain = workload.generate(rows, cols, seed, Format::BOJ4179).unwrap();
    share(Sketch::new(rows, cols, |at| if terrain.is_floor(at) { Cell::Floor } else { Cell::Wall }), dice)
}

/// The same in small rooms or diagonal lanes, where a walker is on several points at once.
pub fn swelling_corridor(seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let (rows, cols, period) = (20 + dice.below(70), 20 + dice.below(70), 4 + dice.below(4));
    let lanes = Sketch::new(rows, cols, |at| {
        let is_border = at.row % (rows - 1) == 0 || at.col % (cols - 1) == 0;
        let diagonal = if seed.is_multiple_of(2) { at.row + at.col } else { at.row + cols - at.col };
        let is_gap = at.row == [1, rows - 2][diagonal / period % 2];
        if is_border || (diagonal % period == 0 && !is_gap) {
            Cell::Wall
        } else {
            Cell::Floor
        }
    });
    let beads = Terrain::Beads(2 + dice.below(3), 1 + dice.below(9)).draw(rows, cols, dice);
    share(if dice.percent(50) { lanes } else { beads }, dice)
}

fn share(mut sketch: Sketch, dice: &mut Dice) -> Grid {
    let floor = Vec::from_iter(sketch.positions().filter(|&at| sketch[at] == Cell::Floor));
    let (holes, cuts, hazards) = (dice.below(3), dice.below(3), dice.below(4));
    dice.sample(sketch.positions(), holes).into_iter().for_each(|at| sketch[at] = Cell::Floor);
    for cell in [
        vec![Cell::Wall; cuts],
        vec![Cell::Hazard; hazards],
        vec![Cell::Den; dice.below(2)],
        vec![Cell::Runner],
    ]
    .concat()
    {
        sketch[dice.pick(&floor)] = cell;
    }
    sketch.to_grid().unwrap()
}

/// A corridor that winds to and fro, with lanes of any width, stray walls and holes, and hazards anywhere.
pub fn wide_snake(seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let (period, length, is_upright) = (2 + dice.below(7), 30 + dice.below(200), dice.percent(50));
    let breadth = period * (2 + dice.below(7)) + 1;
    let (rows, cols) = if is_upright { (length, breadth) } else { (breadth, length) };
    let mut sketch = Sketch::new(rows, cols, |at| {
        let (across, along) = if is_upright { (at.col, at.row) } else { (at.row, at.col) };
        let is_gap = across > 0 && along == [1, length - 2][across / period % 2];
        let is_wall = along == 0 || along == length - 1 || (across % period == 0 && !is_gap);
        if is_wall {
            Cell::Wall
        } else {
            Cell::Floor
        }
    });
    let inside = |dice: &mut Dice| Position { row: 1 + dice.below(rows - 2), col: 1 + dice.below(cols - 2) };
    for cell in [Cell::Wall, Cell::Floor, Cell::Hazard] {
        (0..dice.below(3)).for_each(|_| sketch[inside(dice)] = cell);
    }
    let start = if dice.percent(50) { inside(dice) } else { Position { row: 1, col: 1 } };
    sketch[start] = Cell::Runner;
    sketch.to_grid().unwrap()
}
