//! Finding an input on which something fails, and making that input small.
//!
//! [`check`](crate::check()), the benchmark and `outrun stress` differ only in how they
//! try an input: by a call, in a worker, or on the user's program.

mod failure;
pub mod inputs;
pub mod large;
mod minimise;
pub mod pitfalls;
pub(crate) mod random;
mod shrink;

pub use failure::{Failure, Symptom};
pub use minimise::{cells, minimise, Budget, Stage};

use crate::Sketch;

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
