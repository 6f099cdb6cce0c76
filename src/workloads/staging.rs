//! Puts the runner, the hazard and the doors on a terrain so that the search is
//! long by construction. Hazards placed at random usually end it in a few steps.
//!
//! The safe door is drawn as the den; formats without one make it floor.

use crate::grid::sketch::neighbours;
use crate::oracle::distances::Distances;
use crate::workloads::dice::Dice;
use crate::{Cell, Position, Sketch};

const GATE: Position = Position { row: 0, col: 1 };
const INSIDE_GATE: Position = Position { row: 1, col: 1 };
/// How much of the floor is nearer to the gate than the runner is.
const START_PERCENTILE: usize = 85;
const FALSE_DOORS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub enum Threat {
    /// This many hazards, all farther from the gate than the runner.
    Behind(usize),
    /// One hazard that only just beats the runner to the gate.
    PhotoFinish,
    /// No hazard, but a start half-way, so that the front runs both ways to the end.
    WrongWay,
}

/// Starts the runner far from a gate in the top left, and opens a few nearer
/// doors that the hazard reaches first, so that ignoring it gives a wrong answer.
pub fn chase(mut sketch: Sketch, threat: Threat, dice: &mut Dice) -> Sketch {
    connect_corners(&mut sketch);
    let (size, everywhere) = ((sketch.rows, sketch.cols), sketch.positions());
    let from = |sources: &[Position]| {
        Distances::measure(size, |at| sketch[at] == Cell::Floor, sources.iter().copied())
    };

    let depth = from(&[INSIDE_GATE]);
    let percent = if matches!(threat, Threat::WrongWay) { 50 } else { START_PERCENTILE };
    let start_depth = percentile(everywhere.clone().filter_map(|at| depth.to(at)), percent);
    let at_depth =
        |wanted: u32| everywhere.clone().filter(|&at| depth.to(at) == Some(wanted)).collect::<Vec<_>>();
    let level = at_depth(start_depth);
    let start = level[level.len() / 4 + dice.below(level.len().div_ceil(2))];
    let hazards = match threat {
        Threat::Behind(count) => {
            dice.sample(everywhere.filter(|&at| depth.to(at) > Some(start_depth)), count)
        }
        Threat::WrongWay => Vec::new(),
        Threat::PhotoFinish => {
            let rivals = level.into_iter().chain(start_depth.checked_sub(1).map_or(Vec::new(), at_depth));
            let gap = |at: &Position| at.row.abs_diff(start.row) + at.col.abs_diff(start.col);
            rivals.filter(|&at| at != start).max_by_key(gap).into_iter().collect()
        }
    };
    drop(depth);

    let (runner, hazard) = (from(&[start]), from(&hazards));
    let is_lost = |inside| match (hazard.to(inside), runner.to(inside)) {
        (Some(burns), Some(arrives)) => burns <= arrives && arrives < start_depth,
        _ => false,
    };
    // Every second cell at most, so that doors never join up into a short cut.
    let is_spaced = |at: &Position| (at.row + at.col) % 2 == 1 && *at != GATE;
    let lost_doors = sketch.positions().filter(|&at| sketch.is_border(at)).filter(is_spaced);
    let lost_doors = lost_doors.filter(|&door| neighbours(door, size.0, size.1).any(is_lost));
    for door in dice.sample(lost_doors, FALSE_DOORS) {
        sketch[door] = Cell::Floor;
    }
    hazards.into_iter().for_each(|at| sketch[at] = Cell::Hazard);
    (sketch[start], sketch[GATE]) = (Cell::Runner, Cell::Den);
    sketch
}

fn percentile(depths: impl Iterator<Item = u32>, percent: usize) -> u32 {
    let mut depths: Vec<u32> = depths.collect();
    let rank = (depths.len() as u64 * percent as u64 / 100) as usize;
    *depths.select_nth_unstable(rank).1
}

/// Searches from the gate, and knocks a wall through whenever the search is stuck
/// short of the far corner. Without this, random walls would cut a thin strip.
fn connect_corners(sketch: &mut Sketch) {
    let (rows, cols) = (sketch.rows, sketch.cols);
    let mut seen = vec![false; rows * cols];
    let mut farthest = INSIDE_GATE;
    loop {
        sketch[farthest] = Cell::Floor;
        let mut queue = std::collections::VecDeque::from([farthest]);
        while let Some(at) = queue.pop_front() {
            if at.row + at.col > farthest.row + farthest.col {
                farthest = at;
            }
            neighbours(at, rows, cols).for_each(|near| {
                if sketch[near] == Cell::Floor
                    && !std::mem::replace(&mut seen[near.row * cols + near.col], true)
                {
                    queue.push_back(near);
                }
            });
        }
        match (rows - 2 - farthest.row, cols - 2 - farthest.col) {
            (0, 0) => return,
            (down, across) if down > across => farthest.row += 1,
            _ => farthest.col += 1,
        }
    }
}

/// No walls at all: the runner in the middle, and one hazard near a corner.
pub fn open_field(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    let mut sketch = Sketch::new(rows, cols, |_| Cell::Floor);
    let start = Position { row: (rows - 1) / 2, col: (cols - 1) / 2 };
    let door = if rows.min(cols) < 3 {
        Position { row: rows - 1, col: cols - 1 }
    } else if rows <= cols {
        Position { row: rows - 1, ..start }
    } else {
        Position { col: cols - 1, ..start }
    };
    sketch[Position { row: dice.below(rows / 8 + 1), col: dice.below(cols / 8 + 1) }] = Cell::Hazard;
    sketch[door] = Cell::Den;
    sketch[start] = Cell::Runner;
    sketch
}

/// Hazard nearly everywhere, but for a walled lane along the top and the left.
pub fn firebreak(rows: usize, cols: usize, dice: &mut Dice) -> Sketch {
    let mut sketch = Sketch::new(rows, cols, |at| match at.row.min(at.col) {
        1 if at.col < cols - 1 => Cell::Floor,
        0..=2 => Cell::Wall,
        _ if dice.percent(5) => Cell::Floor,
        _ => Cell::Hazard,
    });
    sketch[Position { row: 1, col: cols - 1 }] = Cell::Hazard;
    sketch[Position { row: 1, col: cols - 2 }] = Cell::Runner;
    sketch[Position { row: rows - 1, col: 1 }] = Cell::Den;
    sketch
}
