//! An endless, seeded stream of inputs at a judge's full size.

use crate::hunt::random::{self, flipped, from_workload};
use crate::hunt::{pitfalls, Input};
use crate::workloads::dice::Dice;
use crate::{Format, Workload};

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
        Input { origin: format!("the workload `{}` at {rows}x{cols}{varied}", workload.name()), sketches }
    });
    let lines = [(1, full), (full, 1)].into_iter().map(move |size| Input {
        origin: format!("a {}x{} line", size.0, size.1),
        sketches: vec![from_workload(Workload::all()[0], size, seed, format)],
    });
    pitfalls::stretched(format, (full, full)).into_iter().chain(lines).chain(workloads)
}
