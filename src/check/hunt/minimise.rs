//! From a failing input to the smallest that can be found within a budget.

use crate::check::hunt::shrink::{shrink, Try};
use crate::check::hunt::{Input, Symptom};
use crate::Sketch;
use std::time::{Duration, Instant};

/// A failing input of more cells than this is worth trading for a fresh one.
const TINY_CELLS: usize = 30;

pub enum Budget {
    /// Of all the inputs tried. With a count and not a time, the result repeats.
    Cells(usize),
    Time(Duration),
}

/// What an attempt is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// A smaller form of an input that fails.
    Cutting,
    /// An input that has nothing to do with that one. Nearly all of these pass.
    Fresh,
    /// A smaller form of a runaway's input. Every try that fails waits for a limit, so these are to use low ones.
    Hasty,
    /// One that is to run away beyond doubt.
    Confirming,
}

pub fn cells(sketches: &[Sketch]) -> usize {
    sketches.iter().map(|sketch| sketch.rows() * sketch.cols()).sum()
}

/// The smallest input that was found to fail as the `failing` one does, and what `attempt` said of it.
///
/// `attempt` gets the time that is left too. It returns `None` for an input that passes, or is not legal.
pub fn minimise<F, E>(
    failing: Vec<Sketch>,
    symptom: Symptom,
    fresh: impl Iterator<Item = Input>,
    budget: Budget,
    mut attempt: impl FnMut(&[Sketch], Stage, Duration) -> Result<Option<(Symptom, F)>, E>,
) -> Result<Option<(Vec<Sketch>, F)>, E> {
    let (start, mut spent, mut best) = (Instant::now(), 0, None);
    // Each step may go on until its percentage of the budget is spent.
    let mut try_until = |percent: u32, stage: Stage, input: &[Sketch]| {
        let left = match budget {
            Budget::Cells(most) => (spent < most / 100 * percent as usize).then_some(Duration::MAX),
            Budget::Time(most) => (most * percent / 100).checked_sub(start.elapsed()),
        };
        let Some(left) = left else { return Ok(Try::OutOfTime) };
        spent += cells(input);
        let Some((_, found)) = attempt(input, stage, left)?.filter(|found| found.0.is_like(symptom)) else {
            return Ok(Try::Rejected);
        };
        if stage != Stage::Hasty {
            best = Some((input.to_vec(), found));
        }
        Ok(Try::Fails)
    };

    if symptom.is_runaway() {
        let mut steps = Vec::new();
        let smallest = shrink(failing.clone(), |smaller| {
            try_until(40, Stage::Hasty, smaller)
                .inspect(|&found| steps.extend((found == Try::Fails).then(|| smaller.to_vec())))
        })?;
        // The smallest may only just pass the low limit, so one some way back is tried too.
        let larger = steps.into_iter().rfind(|step| cells(step) >= 8 * cells(&smallest));
        for guess in [smallest].into_iter().chain(larger) {
            if try_until(100, Stage::Confirming, &guess)? == Try::Fails {
                return Ok(best);
            }
        }
        shrink(failing, |smaller| try_until(100, Stage::Confirming, smaller))?;
        return Ok(best);
    }

    // Cutting lines out of a maze breaks it, long before it is as small as the mistake allows.
    let least = cells(&shrink(failing, |smaller| try_until(55, Stage::Cutting, smaller))?);
    for Input { sketches, .. } in
        fresh.take_while(|_| least > TINY_CELLS).filter(|it| cells(&it.sketches) < least)
    {
        match try_until(85, Stage::Fresh, &sketches)? {
            Try::Rejected => continue,
            Try::Fails => _ = shrink(sketches, |smaller| try_until(100, Stage::Cutting, smaller))?,
            Try::OutOfTime => {}
        }
        break;
    }
    Ok(best)
}
