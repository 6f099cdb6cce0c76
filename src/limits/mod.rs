//! What one run may use, and the time that counts towards that.
//!
//! `check`, the benchmark, `race` and `stress` all [`watch`] a run and hold it to [`Limits`]. They differ only in
//! how they stop it.

pub(crate) mod allowance;
#[cfg(feature = "bench")]
pub mod child;

use crate::check::hunt::{Failure, Symptom};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Longer than a fast solution runs, so that watching does not disturb it.
const SAMPLE_EVERY: Duration = Duration::from_millis(25);
/// A watcher that has not run for this long was stopped, as by Ctrl-Z or a debugger, and the run with it.
const PAUSE: Duration = Duration::from_millis(500);

/// What one run may use.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "bench", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    /// By a [`Stopwatch`].
    pub wall: Duration,
    /// Of all its threads and processes together.
    pub cpu: Duration,
    /// Of 2^20 bytes, as on the judges.
    pub megabytes: u64,
}

/// What it has used, as far as that is known.
#[derive(Clone, Copy, Default)]
pub struct Used {
    pub wall: Duration,
    pub cpu: Duration,
    pub bytes: u64,
}

/// The limit that it went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bench", derive(serde::Serialize, serde::Deserialize))]
pub enum Breach {
    Wall(Duration),
    Cpu(Duration),
    Megabytes(u64),
}

impl Limits {
    pub const NONE: Limits = Limits { wall: Duration::MAX, cpu: Duration::MAX, megabytes: u64::MAX };

    /// Memory comes first, since a search that grows without end is slow too.
    pub fn check(self, used: Used) -> Result<(), Breach> {
        match () {
            _ if used.bytes > self.megabytes.saturating_mul(1 << 20) => {
                Err(Breach::Megabytes(self.megabytes))
            }
            _ if used.cpu > self.cpu => Err(Breach::Cpu(self.cpu)),
            _ if used.wall > self.wall => Err(Breach::Wall(self.wall)),
            _ => Ok(()),
        }
    }
}

impl From<Breach> for Failure {
    fn from(breach: Breach) -> Failure {
        let (symptom, amount) = match breach {
            Breach::Wall(limit) => (Symptom::OutOfTime, format!("{} s of wall time", limit.as_secs_f64())),
            Breach::Cpu(limit) => (Symptom::OutOfTime, format!("{} s of CPU time", limit.as_secs_f64())),
            Breach::Megabytes(limit) => (Symptom::OutOfMemory, format!("{limit} MB of memory")),
        };
        Failure::new(symptom, format!("more than {amount}"))
    }
}

/// The time on the clock, less any pause. It must be read as often as [`watch`] inspects, since a long gap
/// between two readings is how it knows a pause.
pub struct Stopwatch {
    read_at: Instant,
    elapsed: Duration,
    /// If so, any time that the run took of itself is wrong.
    pub was_paused: bool,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { read_at: Instant::now(), elapsed: Duration::ZERO, was_paused: false }
    }

    pub fn read(&mut self) -> Duration {
        let gap = self.read_at.elapsed();
        self.read_at += gap;
        self.was_paused |= gap > PAUSE;
        // A little counts even then, so that a run that starves its watcher is stopped in the end.
        self.elapsed += if gap > PAUSE { SAMPLE_EVERY } else { gap };
        self.elapsed
    }
}

/// The next message, or `None` if there are no more. Until then it has the run inspected, and ends on any error.
pub fn watch<T, E>(
    messages: &Receiver<T>,
    mut inspect: impl FnMut() -> Result<(), E>,
) -> Result<Option<T>, E> {
    loop {
        match messages.recv_timeout(SAMPLE_EVERY) {
            Err(RecvTimeoutError::Timeout) => inspect()?,
            message => return Ok(message.ok()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_noticed_and_does_not_count() {
        let mut clock = Stopwatch::start();
        clock.read_at -= 2 * PAUSE;
        assert_eq!((clock.read(), clock.was_paused), (SAMPLE_EVERY, true));
    }
}
