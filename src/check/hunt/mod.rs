//! Finding an input on which something fails, and making that input small.
//!
//! [`check`](crate::check()), the benchmark, `outrun race` and `outrun stress` share the [`stock`] cases. They
//! differ in how they try an input: by a call, in a worker, or on the user's program.

mod capacity;
mod failure;
pub mod inputs;
pub mod large;
mod minimise;
mod mistakes;
mod pitfalls;
pub(crate) mod random;
mod shrink;
pub mod stock;

pub use failure::{Failure, Symptom};
pub use minimise::{cells, minimise, Budget, Stage};
pub use mistakes::{Mistake, MISTAKES};

use crate::Sketch;

/// The cases of one input, and where they came from.
pub struct Input {
    pub origin: String,
    /// The mistake that it was made to catch, by its name in [`MISTAKES`].
    pub pitfall: Option<&'static str>,
    pub sketches: Vec<Sketch>,
}

impl Input {
    pub fn new(origin: impl Into<String>, sketches: Vec<Sketch>) -> Input {
        Input { origin: origin.into(), pitfall: None, sketches }
    }

    fn stock(pitfall: Option<&'static str>, sketch: Sketch) -> Input {
        let origin = format!("a stock case of {}x{}", sketch.rows(), sketch.cols());
        Input { origin, pitfall, sketches: vec![sketch] }
    }

    /// The mistake that it was made to catch, if that would fail just so.
    fn mistake(&self, symptom: Symptom) -> Option<&'static Mistake> {
        MISTAKES.iter().find(|it| self.pitfall == Some(it.name) && it.symptoms.contains(&symptom))
    }

    /// What to call it, once something has failed on it.
    pub fn name_for(&self, symptom: Symptom) -> String {
        self.mistake(symptom).map_or(self.origin.clone(), |it| format!("the stock case `{}`", it.name))
    }

    /// A line that explains the mistake, whenever [`name_for`](Input::name_for) names one.
    pub fn hint_for(&self, symptom: Symptom) -> Option<String> {
        self.mistake(symptom).map(|it| format!("The usual cause: {}", it.explanation))
    }
}
