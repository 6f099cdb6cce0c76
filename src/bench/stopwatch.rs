//! Times turns in worker processes, and shows the progress.

use crate::bench::failure::Failure;
use crate::bench::plan::Run;
use crate::bench::referee::Referee;
use crate::bench::sampling::{Benchmark, Side, Stopwatch, Turn};
use crate::bench::worker::Echo;
use crate::bench::{complain, while_trying};
use std::fs;
use std::io::{stderr, IsTerminal, Result};
use std::time::{Duration, Instant};

pub struct Workers<'a> {
    run: &'a Run<'a>,
    batches: usize,
    /// By side.
    referees: Vec<Referee>,
    start: Instant,
    /// Spent waiting for programs that then failed, which must not cost the others their turns.
    lost: Duration,
    failures: Vec<Failure>,
}

impl<'a> Workers<'a> {
    pub fn new(run: &'a Run<'a>, batches: usize) -> Self {
        let (start, lost) = (Instant::now(), Duration::ZERO);
        Workers { run, batches, referees: Vec::new(), start, lost, failures: Vec::new() }
    }

    pub fn into_failures(self) -> Vec<Failure> {
        self.failures
    }
}

impl Stopwatch for Workers<'_> {
    fn start_batch(&mut self, batch: usize) -> Result<()> {
        let (number, all, seconds) = (batch + 1, self.batches, self.start.elapsed().as_secs());
        let line_end = if stderr().is_terminal() && number < all { '\r' } else { '\n' };
        self.run.options.progress(format_args!("Timing batch {number} of {all}, {seconds} s in{line_end}"));
        self.referees.clear();
        for (side, executable) in self.run.executables.iter().enumerate() {
            // Where a file's pages lie in memory is a steady bias too, so each batch runs fresh copies.
            let copy = self.run.scratch.path().join(format!("worker{side}{}", std::env::consts::EXE_SUFFIX));
            _ = fs::remove_file(&copy);
            fs::copy(executable, &copy).map_err(while_trying(format!("copy {}", executable.display())))?;
            self.referees.push(Referee::new(copy, Echo::Errors));
        }
        Ok(())
    }

    fn turn(&mut self, benchmark: Benchmark, side: Side) -> Result<Option<Turn>> {
        if self.failures.iter().any(|failure| failure.rules_out(benchmark, side)) {
            return Ok(None);
        }
        let (input, program) = (self.run.input(benchmark), &self.run.plan.programs[benchmark.program]);
        let (referee, start) = (&mut self.referees[side as usize], Instant::now());
        let ruling = self.run.patiently(benchmark, side, |patience| {
            referee.play(&input.request(program.name), input, program, patience)
        })?;
        Ok(ruling
            .map_err(|mishap| {
                let failure = Failure { benchmark, side, was_timed: true, mishap };
                complain(&failure.headline(self.run));
                self.failures.push(failure);
                self.lost += start.elapsed();
            })
            .ok())
    }

    fn elapsed(&self) -> Duration {
        self.start.elapsed() - self.lost
    }
}
