//! Single grids, made by chance.

use crate::oracle::Timeline;
use crate::workloads::dice::Dice;
use crate::{Cell, Format, Position, Sketch, Workload};

pub fn from_workload(workload: Workload, (rows, cols): (usize, usize), seed: u64, format: Format) -> Sketch {
    Sketch::of(&workload.generate(rows, cols, seed, format).expect("there is room for a runner and a den"))
}

/// The workloads all run up and to the left; a mistake may lie the other way.
pub fn flipped(sketch: &Sketch, dice: &mut Dice, keeps_hazard: bool) -> Sketch {
    let (upside_down, mirrored) = (dice.percent(50), dice.percent(50));
    Sketch::new(sketch.rows(), sketch.cols(), |Position { row, col }| {
        let row = if upside_down { sketch.rows() - 1 - row } else { row };
        let col = if mirrored { sketch.cols() - 1 - col } else { col };
        Some(sketch[Position { row, col }])
            .filter(|&cell| keeps_hazard || cell != Cell::Hazard)
            .unwrap_or(Cell::Floor)
    })
}

/// A grid of at most this size, and more often near it than far below.
pub fn up_to(format: Format, (most_rows, most_cols): (usize, usize), dice: &mut Dice) -> Sketch {
    let mut side = |most: usize| 1 + dice.below(most).max(dice.below(most)).max(dice.below(most));
    of_size(format, (side(most_rows), side(most_cols)), dice)
}

/// A workload, whose search crosses most of the grid, facing any way.
pub fn chase(format: Format, size: (usize, usize), dice: &mut Dice) -> Sketch {
    let sketch = from_workload(dice.pick(Workload::all()), size, dice.below(1 << 30) as u64, format);
    flipped(&sketch, dice, true)
}

pub fn of_size(format: Format, (rows, cols): (usize, usize), dice: &mut Dice) -> Sketch {
    let cols = cols.max(if format.has_den() && rows == 1 { 2 } else { 1 });
    if rows.min(cols) > 4 && dice.percent(20) {
        return chase(format, (rows, cols), dice);
    }

    let (walls, border_walls) = (dice.pick(&[0, 10, 20, 35]), dice.pick(&[0, 30, 60, 80, 90]));
    let mut sketch = Sketch::new(rows, cols, |_| Cell::Floor);
    for at in sketch.positions() {
        if dice.percent(if sketch.is_border(at) && !format.has_den() { border_walls } else { walls }) {
            sketch[at] = Cell::Wall;
        }
    }
    let hazards = dice.pick(&[0, 0, 1, 1, 1, 2, 2, 3, rows * cols / 5]);
    for at in dice.sample(sketch.positions(), hazards) {
        sketch[at] = Cell::Hazard;
    }
    // A start on the border ends the search at once, so it has to be rare.
    let is_inside = rows.min(cols) > 2 && !format.has_den() && dice.percent(90);
    let start = dice.sample(sketch.positions().filter(|&at| !(is_inside && sketch.is_border(at))), 1)[0];
    sketch[start] = Cell::Runner;
    for at in dice.sample(sketch.positions().filter(|&at| at != start), usize::from(format.has_den())) {
        sketch[at] = Cell::Den;
    }
    if dice.percent(40) {
        add_close_call(&mut sketch, dice);
    }
    sketch
}

/// Adds a hazard that reaches the best exit within a minute of the runner.
pub fn add_close_call(sketch: &mut Sketch, dice: &mut Dice) {
    let Ok(grid) = sketch.to_grid() else { return };
    let Some(escape) = Timeline::of(&grid).escape() else { return };
    // The distances from the exit are the arrival times of a runner who starts there, alone.
    let mut alone =
        Sketch::new(grid.rows(), grid.cols(), |at| if grid.is_floor(at) { Cell::Floor } else { Cell::Wall });
    alone[escape.exit] = Cell::Runner;
    let Ok(alone) = alone.to_grid() else { return };
    let from_exit = Timeline::of(&alone);
    let distance = (escape.minutes - 1 + dice.below(3) as u32).saturating_sub(1);
    let places = sketch
        .positions()
        .filter(|&at| sketch[at] == Cell::Floor && from_exit.safe_arrival(at) == Some(distance));
    for at in dice.sample(places, 1) {
        sketch[at] = Cell::Hazard;
    }
}
