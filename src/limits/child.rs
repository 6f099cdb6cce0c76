//! Looks at another process: a benchmark's worker, or a user's program.
//!
//! Memory is sampled, not capped with `RLIMIT_AS`, which is Unix's alone and under which Java, Go and Node do not start.

use crate::limits::{Limits, SAMPLE_EVERY};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const KEPT_ERROR_BYTES: usize = 16 << 10;

/// Copies a process's standard error to `echo`, and hands over the end of it once it closes.
pub fn end_of(
    mut errors: impl Read + Send + 'static,
    mut echo: impl Write + Send + 'static,
) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut kept, mut chunk) = (Vec::new(), vec![0; 64 << 10]);
        while let Ok(count @ 1..) = errors.read(&mut chunk) {
            _ = echo.write_all(&chunk[..count]);
            kept.extend(&chunk[..count]);
            kept.drain(..kept.len().saturating_sub(KEPT_ERROR_BYTES));
        }
        sender.send(String::from_utf8_lossy(&kept).into_owned())
    });
    receiver
}

/// These processes, with their parents, their resident memory, and whatever `more` asks for.
pub fn sample(which: ProcessesToUpdate, more: ProcessRefreshKind) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(which, true, more.without_tasks().with_memory());
    system
}

/// One process's resident memory. Off Linux a sample lists all the machine's processes, so they go by the clock.
pub struct Gauge {
    process: Pid,
    sampled_at: Instant,
    bytes: u64,
}

impl Gauge {
    pub fn of(process: u32) -> Gauge {
        Gauge { process: Pid::from_u32(process), sampled_at: Instant::now(), bytes: 0 }
    }

    /// Past half the limit every reading is fresh, so that a leak is blamed on the turn that it came in.
    pub fn read(&mut self, limits: Limits) -> u64 {
        if self.sampled_at.elapsed() >= SAMPLE_EVERY || self.bytes >> 20 >= limits.megabytes / 2 {
            let system = sample(ProcessesToUpdate::Some(&[self.process]), ProcessRefreshKind::nothing());
            self.bytes = system.process(self.process).map_or(0, |process| process.memory());
            self.sampled_at = Instant::now();
        }
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recent_sample_serves_until_memory_runs_short() {
        let later = Instant::now() + std::time::Duration::from_secs(3600);
        let mut gauge = Gauge { sampled_at: later, bytes: 1 << 50, ..Gauge::of(std::process::id()) };
        assert_eq!(gauge.read(Limits::NONE), 1 << 50);
        assert!(gauge.read(Limits { megabytes: 1024, ..Limits::NONE }) < 1 << 50);
    }
}
