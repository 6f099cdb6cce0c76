//! The time and the stack that a solver gets, in `check` and in the benchmark alike.

use std::env;
use std::time::Duration;

/// All the memory that CSES allows. Only the pages that a solver touches cost anything.
pub const STACK_MEGABYTES: u64 = 512;

/// Runs `work` on a stack of this size. It stays on this thread, so a solver need not be `Sync`.
pub fn with_stack<T>(megabytes: u64, work: impl FnOnce() -> T) -> T {
    stacker::grow((megabytes << 20) as usize, work)
}

/// How long one run may take.
#[derive(Clone, Copy, Default)]
pub struct TimeLimit(Option<Duration>);

impl TimeLimit {
    pub const VARIABLE: &str = "OUTRUN_TIME_LIMIT";

    pub fn from_environment() -> Result<TimeLimit, String> {
        let value = env::var_os(Self::VARIABLE).filter(|value| !value.is_empty());
        let parse =
            |text: &str| seconds(text).map_err(|cause| format!("{} is `{text}`: {cause}", Self::VARIABLE));
        let given = value.map(|value| parse(&value.to_string_lossy())).transpose()?;
        Ok(TimeLimit(given.map(Duration::from_secs_f64)))
    }

    /// Unless it was given, hundreds of times what a plain solver needs.
    pub fn for_cells(self, cells: u64) -> Duration {
        self.0.unwrap_or(Duration::from_secs(15 + 45 * cells / 1_000_000))
    }
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (1e-6..=1e6).contains(seconds));
    seconds.ok_or("expected seconds, from 0.000001 to 1000000")
}
