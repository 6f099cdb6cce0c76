//! An endless, seeded stream of inputs at a judge's full size.

use crate::check::hunt::random::{self, flipped, from_workload};
use crate::check::hunt::{pitfalls, Input};
use crate::workloads::dice::Dice;
use crate::{Cell, Format, Sketch, Workload};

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
            sketches.extend((0..3).map(|_| random::up_to(format, (8, 8), &mut dice)));
            sketches.push(sketches[0].clone());
        }
        let varied = if lap > 0 { ", varied" } else { "" };
        Input::new(format!("the workload `{}` at {rows}x{cols}{varied}", workload.name()), sketches)
    });
    let lines = [(1, full), (full, 1)].into_iter().map(move |size| {
        let sketch = from_workload(Workload::all()[0], size, seed, format);
        Input::new(format!("a {}x{} line", size.0, size.1), vec![sketch])
    });
    pitfalls(format).chain(lines).chain(workloads)
}

/// The pitfalls that need the judge's full size.
pub fn pitfalls(format: Format) -> impl Iterator<Item = Input> {
    let side = format.max_side();
    let longest = (format.max_cases() > 1).then_some(format).into_iter().map(longest_input);
    pitfalls::stretched(format, (side, side)).into_iter().chain(longest)
}

pub fn count_of_pitfalls(format: Format) -> usize {
    pitfalls::stretched(format, (0, 0)).len() + usize::from(format.max_cases() > 1)
}

/// As many full-size grids as the judge allows. Each is one lane through rock, so that it is quick to search.
fn longest_input(format: Format) -> Input {
    let side = format.max_side();
    let lane = |length: usize| {
        Sketch::new(side, side, |at| match (side - 1 - at.row, side - 1 - at.col) {
            (1, from_door) if from_door == length => Cell::Runner,
            (1, from_door) if from_door < length => Cell::Floor,
            _ => Cell::Wall,
        })
    };
    let input = Input::new("an input of the judge's full size", (1..=format.max_cases()).map(lane).collect());
    Input { pitfall: Some("input-buffer-too-small"), ..input }
}
