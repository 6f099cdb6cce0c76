//! Ends the process when a call to a solver does not return.
//!
//! Nothing can stop the thread that the solver is on, and that is the test's own. So a second thread
//! says what the solver was given, and exits.

use std::io::{stderr, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::Mutex;
use std::time::Duration;
use std::{process, thread};

const TICK: Duration = Duration::from_millis(50);
/// That of a test that fails.
const EXIT_STATUS: i32 = 101;

#[derive(Default)]
pub struct Watchdog(Mutex<Option<Call>>);

struct Call {
    /// It counts ticks and reads no clock, so that a pause in a debugger is not held against the solver.
    ticks_left: u128,
    last_words: Box<dyn FnOnce() -> String + Send>,
}

impl Watchdog {
    /// Runs `work`, which has a watchdog until it ends.
    pub fn during<T>(work: impl FnOnce(&Watchdog) -> T) -> T {
        let watchdog = &Watchdog::default();
        thread::scope(|scope| {
            let (_at_work, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    watchdog.tick();
                }
            });
            work(watchdog)
        })
    }

    /// Runs `call`, which must not unwind. If it outlasts the `limit`, the process ends with these words.
    pub fn limit<T>(
        &self,
        limit: Duration,
        last_words: impl FnOnce() -> String + Send + 'static,
        call: impl FnOnce() -> T,
    ) -> T {
        let watch = |call| *self.0.lock().expect("no holder panics") = call;
        // The first tick may come at once.
        let ticks_left = limit.as_nanos().div_ceil(TICK.as_nanos());
        watch(Some(Call { ticks_left, last_words: Box::new(last_words) }));
        let outcome = call();
        watch(None);
        outcome
    }

    fn tick(&self) {
        let mut watched = self.0.lock().expect("no holder panics");
        if let Some(overdue) = watched.take_if(|call| call.ticks_left == 0) {
            // Straight to the stream, since what a test harness has captured dies with the process.
            _ = stderr().write_all((overdue.last_words)().as_bytes());
            process::exit(EXIT_STATUS);
        } else if let Some(call) = watched.as_mut() {
            call.ticks_left -= 1;
        }
    }
}
