//! Two endless, seeded streams of legal inputs: small ones and large ones.

use crate::stress::dice::Dice;
use crate::stress::pitfalls;
use outrun::oracle::Timeline;
use outrun::{Cell, Format, Position, Sketch, Workload};

/// The cases of one input, and where they came from.
pub struct Input {
    pub origin: String,
    pub sketches: Vec<Sketch>,
}

pub fn cells(sketches: &[Sketch]) -> usize {
    sketches.iter().map(|sketch| sketch.rows() * sketch.cols()).sum()
}

fn pitfall((name, sketch): (String, Sketch)) -> Input {
    Input { origin: format!("the stock case `{name}`"), sketches: vec![sketch] }
}

/// The small pitfalls, then random grids from tiny upward.
pub fn small(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed);
    let random = (0..).map(move |index: usize| {
        // Mostly tiny even late on, since that is where most mistakes show.
        let largest = if dice.percent(60) { 6 } else { dice.pick(&[9, 14, 24, 70]) };
        let side = largest.min(2 + index / 12).min(format.max_side());
        let count = if format.max_cases() > 1 { dice.pick(&[1, 2, 3, 10, format.max_cases()]) } else { 1 };
        let sketches = (0..count).map(|_| random_sketch(format, (side, side), &mut dice)).collect();
        Input { origin: format!("random input {}", index + 1), sketches }
    });
    pitfalls::small(format).into_iter().map(pitfall).chain(random)
}

/// Single grids of at most 30 cells.
pub fn tiny(format: Format, seed: u64) -> impl Iterator<Item = Vec<Sketch>> {
    let mut dice = Dice::new(!seed);
    std::iter::repeat_with(move || {
        let size = dice.pick(&[(5, 6), (6, 5), (5, 6), (6, 5), (4, 7), (7, 4), (3, 10), (10, 3)]);
        vec![random_sketch(format, size, &mut dice)]
    })
}

/// The large pitfalls, the workloads at full size, then variations on those.
pub fn large(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let (mut dice, full) = (Dice::new(seed), format.max_side());
    let workloads = Workload::all().iter().cycle().enumerate().map(move |(index, &workload)| {
        let lap = index / Workload::all().len();
        let mut side = || {
            if lap < 2 {
                full
            } else {
                let some = 2 + dice.below(full - 1);
                dice.pick(&[full, some, some, 3])
            }
        };
        let (rows, cols) = (side(), side());
        let mut sketch = from_workload(workload, (rows, cols), seed.wrapping_add(lap as u64), format);
        if lap > 0 {
            let keeps_hazard = lap > 1 && dice.percent(75);
            sketch = flipped(&sketch, &mut dice, keeps_hazard);
        }
        let mut sketches = vec![sketch];
        if format.max_cases() > 1 && index % 2 == 1 {
            // Whatever the large case leaves behind meets these.
            sketches.extend((0..3).map(|_| random_sketch(format, (8, 8), &mut dice)));
            sketches.push(sketches[0].clone());
        }
        let varied = if lap > 0 { ", varied" } else { "" };
        Input { origin: format!("the workload `{}` at {rows}x{cols}{varied}", workload.name()), sketches }
    });
    let lines = [(1, full), (full, 1)].into_iter().map(move |size| Input {
        origin: format!("a {}x{} line", size.0, size.1),
        sketches: vec![from_workload(Workload::all()[0], size, seed, format)],
    });
    pitfalls::large(format).into_iter().map(pitfall).chain(lines).chain(workloads)
}

fn from_workload(workload: Workload, (rows, cols): (usize, usize), seed: u64, format: Format) -> Sketch {
    Sketch::of(&workload.generate(rows, cols, seed, format).expect("there is room for a runner and a den"))
}

/// The workloads all run up and to the left; a mistake may lie the other way.
fn flipped(sketch: &Sketch, dice: &mut Dice, keeps_hazard: bool) -> Sketch {
    let (upside_down, mirrored) = (dice.percent(50), dice.percent(50));
    Sketch::new(sketch.rows(), sketch.cols(), |Position { row, col }| {
        let row = if upside_down { sketch.rows() - 1 - row } else { row };
        let col = if mirrored { sketch.cols() - 1 - col } else { col };
        Some(sketch[Position { row, col }])
            .filter(|&cell| keeps_hazard || cell != Cell::Hazard)
            .unwrap_or(Cell::Floor)
    })
}

fn random_sketch(format: Format, (most_rows, most_cols): (usize, usize), dice: &mut Dice) -> Sketch {
    let mut side = |most: usize| 1 + dice.below(most).max(dice.below(most)).max(dice.below(most));
    let (rows, cols) = (side(most_rows), side(most_cols));
    let cols = cols.max(if format.has_den() && rows == 1 { 2 } else { 1 });
    if rows.min(cols) > 4 && dice.percent(20) {
        let sketch =
            from_workload(dice.pick(Workload::all()), (rows, cols), dice.below(1 << 30) as u64, format);
        return flipped(&sketch, dice, true);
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
fn add_close_call(sketch: &mut Sketch, dice: &mut Dice) {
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
