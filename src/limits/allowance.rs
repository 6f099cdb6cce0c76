//! The time, the memory and the stack that a solver gets, in `check` and in the benchmark alike.

use crate::check::hunt::Symptom;
use crate::environment::{number, parsed, seconds};
use crate::limits::Limits;
use std::io::Result;
use std::time::Duration;

pub const TIME_VARIABLE: &str = "OUTRUN_TIME_LIMIT";
pub const MEMORY_VARIABLE: &str = "OUTRUN_MEMORY_LIMIT";
/// All the memory that CSES allows. Only the pages that a solver touches cost anything.
const STACK_MEGABYTES: u64 = 512;

/// The limits that the user gave.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    seconds: Option<f64>,
    megabytes: Option<u64>,
}

impl Allowance {
    pub fn from_environment() -> Result<Allowance> {
        let megabytes = |text: &str| number(text, |&it| it > 0, "expected whole megabytes, from 1");
        Ok(Allowance {
            seconds: parsed(TIME_VARIABLE, seconds)?,
            megabytes: parsed(MEMORY_VARIABLE, megabytes)?,
        })
    }

    /// For an input of these `cells`, of which its `largest` grid has so many. Unless the limits were given,
    /// they are hundreds of times what a plain solver needs.
    pub fn limits(self, cells: u64, largest: u64) -> Limits {
        Limits {
            wall: self
                .seconds
                .map_or(Duration::from_secs(15 + 45 * cells / 1_000_000), Duration::from_secs_f64),
            megabytes: self.megabytes.unwrap_or(1024.max(1024 * largest / 1_000_000)),
            ..Limits::NONE
        }
    }

    /// Runs `work` on a large stack. It stays on this thread, so a solver need not be `Sync`.
    pub fn with_stack<T>(self, work: impl FnOnce() -> T) -> T {
        // At most half of the memory, so that endless recursion is not taken for a leak.
        let megabytes =
            self.megabytes.map_or(STACK_MEGABYTES, |limit| limit.div_ceil(2).min(STACK_MEGABYTES));
        stacker::grow((megabytes << 20) as usize, work)
    }
}

/// How to raise the limit that gives this symptom.
pub fn advice(symptom: Symptom) -> Option<String> {
    match symptom {
        Symptom::OutOfTime => {
            Some(format!("If it is only slow, raise the limit with {TIME_VARIABLE}=SECONDS."))
        }
        Symptom::OutOfMemory => {
            Some(format!("If it really needs more, raise the limit with {MEMORY_VARIABLE}=MB."))
        }
        _ => None,
    }
}
