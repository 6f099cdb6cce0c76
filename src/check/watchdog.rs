//! Ends the process when a call to a solver goes past a limit.
//!
//! Nothing can stop the thread that the solver is on, and that is the test's own. So a second thread
//! says what the solver was given, and exits.

use crate::limits::{watch, Breach, Limits, Stopwatch, Used};
use std::io::{stderr, Write};
use std::sync::{mpsc, Mutex};
use std::{process, thread};

/// That of a test that fails.
const EXIT_STATUS: i32 = 101;

#[derive(Default)]
pub struct Watchdog(Mutex<Option<Call>>);

struct Call {
    limits: Limits,
    clock: Stopwatch,
    last_words: Box<dyn Fn(Breach) -> String + Send>,
}

impl Watchdog {
    /// Runs `work`, which has a watchdog until it ends.
    pub fn during<T>(work: impl FnOnce(&Watchdog) -> T) -> T {
        // What earlier tests have left is not the solver's.
        let (watchdog, bytes_before) = (&Watchdog::default(), resident_bytes());
        thread::scope(|scope| {
            let (_at_work, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                if let Err(last_words) = watch(&ended, || watchdog.inspect(bytes_before)) {
                    // Straight to the stream, since what a test harness has captured dies with the process.
                    _ = stderr().write_all(last_words.as_bytes());
                    process::exit(EXIT_STATUS);
                }
            });
            work(watchdog)
        })
    }

    /// Runs `call`, which must not unwind. If it goes past the `limits`, the process ends with these words.
    pub fn limit<T>(
        &self,
        limits: Limits,
        last_words: impl Fn(Breach) -> String + Send + 'static,
        call: impl FnOnce() -> T,
    ) -> T {
        let set = |call| *self.0.lock().expect("no holder panics") = call;
        set(Some(Call { limits, clock: Stopwatch::start(), last_words: Box::new(last_words) }));
        let outcome = call();
        set(None);
        outcome
    }

    fn inspect(&self, bytes_before: u64) -> Result<(), String> {
        let Some(call) = &mut *self.0.lock().expect("no holder panics") else { return Ok(()) };
        let (wall, bytes) = (call.clock.read(), resident_bytes().saturating_sub(bytes_before));
        call.limits.check(Used { wall, bytes, ..Used::default() }).map_err(&call.last_words)
    }
}

fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}
