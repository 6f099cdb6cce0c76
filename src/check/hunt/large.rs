//! The workloads at a judge's full size, and seeded variations on them.

use crate::check::hunt::random::{self, flipped, from_workload};
use crate::check::hunt::Input;
use crate::workloads::dice::Dice;
use crate::{Format, Sketch, Workload};

/// Each workload once.
pub fn lap(format: Format, seed: u64) -> impl ExactSizeIterator<Item = Input> {
    let (mut dice, side) = (Dice::new(seed), format.max_side());
    Workload::all().iter().enumerate().map(move |(index, &workload)| {
        let sketch = from_workload(workload, (side, side), seed, format);
        let origin = format!("the workload `{}` at {side}x{side}", workload.name());
        Input::new(origin, with_company(sketch, index, format, &mut dice))
    })
}

/// Further laps without end: facing other ways, first without the hazard, and then at other sizes.
pub fn varied(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let (mut dice, full) = (Dice::new(!seed), format.max_side());
    Workload::all().iter().cycle().enumerate().map(move |(index, &workload)| {
        let lap = 1 + index / Workload::all().len();
        let mut side = || {
            let some = 2 + dice.below(full - 1);
            dice.pick(&[full, some, some, 3][..if lap == 1 { 1 } else { 4 }])
        };
        let (rows, cols) = (side(), side());
        let sketch = from_workload(workload, (rows, cols), seed.wrapping_add(lap as u64), format);
        let keeps_hazard = lap > 1 && dice.percent(75);
        let sketch = flipped(&sketch, &mut dice, keeps_hazard);
        let origin = format!("the workload `{}` at {rows}x{cols}, varied", workload.name());
        Input::new(origin, with_company(sketch, index, format, &mut dice))
    })
}

/// Where an input has many cases, every second one goes on with some that meet whatever the large case left behind.
fn with_company(sketch: Sketch, index: usize, format: Format, dice: &mut Dice) -> Vec<Sketch> {
    let mut sketches = vec![sketch];
    if format.max_cases() > 1 && index % 2 == 1 {
        sketches.extend((0..3).map(|_| random::up_to(format, (8, 8), dice)));
        sketches.push(sketches[0].clone());
    }
    sketches
}
