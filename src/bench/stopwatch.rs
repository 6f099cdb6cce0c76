//! Times turns in worker processes, and shows the progress.

use crate::bench::sampling::{Benchmark, Side, Stopwatch};
use crate::bench::worker::{Request, Worker};
use std::fs;
use std::io::{stderr, IsTerminal, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub struct Workers<'a, R> {
    /// The new executable, then the old one if there is one.
    executables: Vec<PathBuf>,
    scratch: &'a Path,
    batches: usize,
    request: R,
    running: Vec<Worker>,
    start: Instant,
}

impl<'a, R: Fn(Benchmark) -> Request> Workers<'a, R> {
    pub fn new(executables: Vec<PathBuf>, scratch: &'a Path, batches: usize, request: R) -> Self {
        Workers { executables, scratch, batches, request, running: Vec::new(), start: Instant::now() }
    }
}

impl<R: Fn(Benchmark) -> Request> Stopwatch for Workers<'_, R> {
    fn start_batch(&mut self, batch: usize) -> Result<()> {
        let line_end = if stderr().is_terminal() && batch + 1 < self.batches { '\r' } else { '\n' };
        eprint!(
            "Timing batch {} of {}, {} s in{line_end}",
            batch + 1,
            self.batches,
            self.elapsed().as_secs()
        );
        self.running.clear();
        for (side, executable) in self.executables.iter().enumerate() {
            // Where a file's pages lie in memory is a steady bias too, so each batch runs fresh copies.
            let copy = self.scratch.join(format!("worker{side}{}", std::env::consts::EXE_SUFFIX));
            _ = fs::remove_file(&copy);
            fs::copy(executable, &copy)?;
            self.running.push(Worker::start(&mut Command::new(copy))?);
        }
        Ok(())
    }

    fn turn(&mut self, benchmark: Benchmark, side: Side) -> Result<f64> {
        self.running[side as usize].ask(&(self.request)(benchmark))
    }

    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }
}
