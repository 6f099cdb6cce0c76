//! Stock cases that drive one quantity to about the most that the judge's grid allows, and whose answer it decides.
//!
//! A solver can hold too few of the hazard's steps, of the hazards, of the exits, and of either side's front.
//! The runner's steps have their case in [`stock`](super::stock).

use crate::check::hunt::stock::{door, quarter_turns};
use crate::check::hunt::Input;
use crate::grid::sketch::neighbours;
use crate::oracle::distances::Distances;
use crate::workloads::dice::Dice;
use crate::workloads::terrain::Terrain;
use crate::{Cell, Direction, Format, Position, Sketch};

pub fn all(format: Format) -> Vec<Input> {
    // Each cell of floor is then beside exactly one fire, so four fifths of the grid catch fire at once.
    let knights_moves = |at: Position| (at.row + 2 * at.col).is_multiple_of(5);
    let mut inputs = vec![
        Input::stock(Some("fire-stopped-early"), far_fire(format)),
        Input::stock(Some("too-few-fires-kept"), crowd(format, |_| true)),
        Input::stock(Some("fire-queue-too-small"), crowd(format, knights_moves)),
    ];
    // Which corner comes first, and which last, depends on the solver.
    let turned = |name, sketch| quarter_turns(sketch).map(move |it| Input::stock(Some(name), it));
    inputs.extend(turned("runner-queue-too-small", tree(format)));
    if !format.has_den() {
        inputs.extend(turned("too-few-exits-kept", border_of_exits(format)));
    }
    inputs
}

/// The runner and the fire start from the two ends of the longest corridor, and tie at a door in its middle.
/// A fire decides nothing from a cell that the runner reaches first, so each can have only half of the corridor.
fn far_fire(format: Format) -> Sketch {
    let side = format.max_side();
    let mut sketch = Terrain::Stairs.draw(side, side, &mut Dice::new(0));
    let row = (1..side).rfind(|&row| sketch[Position { row, col: 1 }] == Cell::Floor).expect("it has floor");
    let middle = Position { row, col: 0 };
    let from_door = Distances::measure((side, side), |at| sketch[at] == Cell::Floor, [middle]);
    let ends = [1, side - 2].map(|line| from_door.to(Position { row: line, col: line }));
    let steps = ends[0].min(ends[1]);
    let starts = Vec::from_iter(sketch.positions().filter(|&at| from_door.to(at) == steps));
    sketch[starts[0]] = Cell::Hazard;
    sketch[starts[starts.len() - 1]] = Cell::Runner;
    sketch[middle] = door(format);
    sketch
}

/// Two lanes lead round a walled yard of fires. Only the first fire cuts off one, and only the last the other.
///
/// ```text
///     # # # # # # # # . # #
///     # . . . . . . . . # #      With a den, the outer wall is left out,
///     # . # . # # # # # . .      and the den is the corner between the two lanes.
///     # . # F # F F F # . #
///     # . # # F F F F # . #
///     # . # F F F F F # . #
///     # . # F F F F # # . #
///     # . # F F F # F # . #
///     # . # # # # # . # . #
///     # J . . . . . . . . #
///     # # # # # # # # # # #
/// ```
fn crowd(format: Format, is_fire: fn(Position) -> bool) -> Sketch {
    let side = format.max_side();
    let near = usize::from(!format.has_den());
    let far = side - 1 - near;
    let mut sketch = Sketch::new(side, side, |at| match depth(at, side).checked_sub(near) {
        None | Some(1) => Cell::Wall,
        Some(2..) if is_fire(at) => Cell::Hazard,
        _ => Cell::Floor,
    });
    for (row, col, cell) in
        [(2, 2, Cell::Hazard), (1, 2, Cell::Floor), (2, 3, Cell::Wall), (3, 2, Cell::Wall)]
    {
        sketch[Position { row: near + row, col: near + col }] = cell;
        sketch[Position { row: far - row, col: far - col }] = cell;
    }
    sketch[Position { row: far, col: near }] = Cell::Runner;
    if format.has_den() {
        sketch[Position { row: near, col: far }] = Cell::Den;
    } else {
        sketch[Position { row: near, col: far }] = Cell::Wall;
        sketch[Position { row: 0, col: far - 1 }] = Cell::Floor;
        sketch[Position { row: 2, col: far + 1 }] = Cell::Floor;
    }
    sketch
}

/// Corridors that fork as an H, with a smaller H on each tip, so that the runner reaches all the last tips at once.
/// Each of those opens into a small room. The door is at the far end of the room in the top left corner.
fn tree(format: Format) -> Sketch {
    // Of the sizes tried, this makes the widest front.
    const LAST_ARM: usize = 4;
    let side = format.max_side();
    let mut sketch = Sketch::new(side, side, |_| Cell::Wall);
    let mut arm = side.next_power_of_two() / 4;
    let root = Position { row: 2 * arm, col: 2 * arm };
    let mut tips = vec![root];
    while arm >= LAST_ARM {
        for ways in [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]] {
            let forks = tips.into_iter().flat_map(|tip| ways.map(|way| (tip, way)));
            tips = forks.filter_map(|(tip, way)| dig(&mut sketch, tip, way, arm)).collect();
        }
        arm /= 2;
    }
    for _ in 0..LAST_ARM {
        tips = widen(&mut sketch, &tips);
    }
    sketch[root] = Cell::Runner;
    sketch[Position { row: 0, col: LAST_ARM }] = door(format);
    sketch
}

/// Makes a straight corridor and returns the cell after it, unless that is on the border or beyond.
fn dig(sketch: &mut Sketch, from: Position, way: Direction, length: usize) -> Option<Position> {
    let mut cells = std::iter::successors(Some(from), |&at| Some(way.apply(at)));
    let corridor = Vec::from_iter(cells.by_ref().take(length));
    let tip = cells.next().filter(|tip| tip.row.max(tip.col) < sketch.rows() - 1)?;
    corridor.into_iter().for_each(|at| sketch[at] = Cell::Floor);
    Some(tip)
}

/// Makes floor of the `tips`, and returns the cells beside them that would make no short cut.
fn widen(sketch: &mut Sketch, tips: &[Position]) -> Vec<Position> {
    let side = sketch.rows();
    let is_in_rock = |&at: &Position| {
        !sketch.is_border(at) && neighbours(at, side, side).chain([at]).all(|it| sketch[it] == Cell::Wall)
    };
    let next = tips.iter().flat_map(|&tip| neighbours(tip, side, side)).filter(is_in_rock).collect();
    tips.iter().for_each(|&tip| sketch[tip] = Cell::Floor);
    next
}

/// Every cell of the border is an exit. The runner is beside one that is next to a corner, and rock fills the rest.
fn border_of_exits(format: Format) -> Sketch {
    let side = format.max_side();
    let mut sketch =
        Sketch::new(side, side, |at| if depth(at, side) == 0 { Cell::Floor } else { Cell::Wall });
    sketch[Position { row: 1, col: 2 }] = Cell::Runner;
    sketch
}

/// How far `at` is from the border of a square grid.
fn depth(at: Position, side: usize) -> usize {
    at.row.min(at.col).min(side - 1 - at.row.max(at.col))
}
