//! Finding an input on which something fails, and making that input small.
//!
//! [`check`](crate::check()), the benchmark and `outrun stress` differ only in their
//! `attempt`: a call, a worker or the user's program. Each keeps the latest
//! failure itself, since only it knows what one looks like.

pub mod inputs;
#[cfg(feature = "cli")]
pub mod large;
pub mod pitfalls;
pub(crate) mod random;
mod shrink;
mod symptom;

pub use shrink::shrink;
pub use symptom::Symptom;

use crate::Sketch;

/// A failing input of more cells than this is worth trading for a fresh one.
const TINY_CELLS: usize = 30;

/// The cases of one input, and where they came from.
pub struct Input {
    pub origin: String,
    /// The mistake that it was made to catch, as `data/pitfalls` names it.
    pub pitfall: Option<&'static str>,
    pub sketches: Vec<Sketch>,
}

impl Input {
    pub fn new(origin: impl Into<String>, sketches: Vec<Sketch>) -> Input {
        Input { origin: origin.into(), pitfall: None, sketches }
    }

    /// What to call it, once something has failed on it. A pitfall is named only if its mistake would fail just so.
    pub fn name_for(&self, symptom: Symptom) -> String {
        match self.pitfall.filter(|mistake| pitfalls::symptoms(mistake).contains(&symptom)) {
            Some(mistake) => format!("the stock case `{mistake}`"),
            None => self.origin.clone(),
        }
    }
}

/// What an attempt on an input found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Try {
    Fails,
    /// It passes, fails in another way than the one wanted, or is not a legal input.
    Rejected,
    /// The attempt was not made, and no more are wanted in this stage.
    OutOfTime,
}

/// What an attempt of [`minimise`] is part of. Each needs a share of the time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Cutting,
    StartingAfresh,
    /// Only for a runaway: a try under the full limits.
    #[cfg(feature = "bench")]
    Confirming,
}

pub fn cells(sketches: &[Sketch]) -> usize {
    sketches.iter().map(|sketch| sketch.rows() * sketch.cols()).sum()
}

/// The first of the `inputs` that fails.
pub fn search<E>(
    inputs: impl Iterator<Item = Input>,
    mut attempt: impl FnMut(&[Sketch]) -> Result<Try, E>,
) -> Result<Option<Input>, E> {
    for input in inputs {
        match attempt(&input.sketches)? {
            Try::Fails => return Ok(Some(input)),
            Try::Rejected => {}
            Try::OutOfTime => break,
        }
    }
    Ok(None)
}

/// Attempts ever smaller inputs, so that the last one to fail is the smallest.
///
/// Cutting lines out of a maze breaks it, long before it is as small as the fault
/// allows. So if the result is still large, this searches the `fresh` inputs too.
pub fn minimise<E>(
    failing: Vec<Sketch>,
    fresh: impl Iterator<Item = Input>,
    mut attempt: impl FnMut(&[Sketch], Stage) -> Result<Try, E>,
) -> Result<(), E> {
    let best = cells(&shrink(failing, |smaller| attempt(smaller, Stage::Cutting))?);
    if best > TINY_CELLS {
        let mut attempt = |input: &[Sketch]| attempt(input, Stage::StartingAfresh);
        if let Some(found) = search(fresh.filter(|input| cells(&input.sketches) < best), &mut attempt)? {
            shrink(found.sketches, attempt)?;
        }
    }
    Ok(())
}

/// The same for a run that goes past a limit. Tells whether it found a smaller input that does.
///
/// Waiting out the whole limit each time would leave only a few tries. So the attempts at cutting are to use a
/// low one. The smallest input may only just pass that, so if it is not confirmed, one some way back is tried.
#[cfg(feature = "bench")]
pub fn minimise_runaway<E>(
    failing: Vec<Sketch>,
    mut attempt: impl FnMut(&[Sketch], Stage) -> Result<Try, E>,
) -> Result<bool, E> {
    let mut steps = Vec::new();
    let smallest = shrink(failing, |smaller| {
        let found = attempt(smaller, Stage::Cutting)?;
        steps.extend((found == Try::Fails).then(|| smaller.to_vec()));
        Ok(found)
    })?;
    let larger = steps.into_iter().rfind(|step| cells(step) >= 8 * cells(&smallest));
    let guesses = [smallest].into_iter().chain(larger).map(|sketches| Input::new("", sketches));
    Ok(search(guesses, |guess| attempt(guess, Stage::Confirming))?.is_some())
}
