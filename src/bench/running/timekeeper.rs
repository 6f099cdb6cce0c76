//! Times turns in worker processes, and shows the progress.

use crate::bench::console::{complain, while_trying};
use crate::bench::judging::{Batch, Turn};
use crate::bench::plan::{effort, Benchmark, Version};
use crate::bench::running::fault::Failure;
use crate::bench::running::referee::Referee;
use crate::bench::running::run::Run;
use crate::bench::running::stopwatch::{sample, Stopwatch};
use crate::bench::running::worker::Echo;
use std::fs;
use std::io::{stderr, IsTerminal, Result};
use std::time::{Duration, Instant};

struct Timekeeper<'a> {
    run: &'a Run<'a>,
    batches: usize,
    /// By version.
    referees: Vec<Referee>,
    start: Instant,
    /// Spent waiting for programs that then failed, which must not cost the others their turns.
    lost: Duration,
    failures: Vec<Failure>,
}

/// A benchmark, and its turns in each batch.
pub type Timed = (Benchmark, Vec<Batch>);

/// Of the programs that did not fail on the way.
pub fn take_samples(run: &mut Run) -> Result<Vec<Timed>> {
    let (batches, budget) = effort(run.options, &run.benchmarks);
    let (referees, failures) = (Vec::new(), Vec::new());
    let mut timekeeper =
        Timekeeper { run, batches, referees, start: Instant::now(), lost: Duration::ZERO, failures };
    let mut samples = sample(&run.benchmarks, batches, budget, &mut timekeeper, &mut fastrand::Rng::new())?;
    let failures = timekeeper.failures;
    drop(timekeeper.referees);
    let mut is_out =
        run.benchmarks.iter().map(|&each| failures.iter().any(|it| it.rules_out(each, Version::New)));
    samples.retain(|_| is_out.next() == Some(false));
    run.take_out(failures);
    Ok(run.benchmarks.iter().copied().zip(samples).collect())
}

impl Stopwatch for Timekeeper<'_> {
    fn start_batch(&mut self, batch: usize) -> Result<()> {
        let (number, all, seconds) = (batch + 1, self.batches, self.start.elapsed().as_secs());
        let line_end = if stderr().is_terminal() && number < all { '\r' } else { '\n' };
        self.run.options.progress(format_args!("Timing batch {number} of {all}, {seconds} s in{line_end}"));
        self.referees.clear();
        for (version, executable) in self.run.executables.iter().enumerate() {
            // Where a file's pages lie in memory is a steady bias too, so each batch runs fresh copies.
            let copy =
                self.run.scratch.path().join(format!("worker{version}{}", std::env::consts::EXE_SUFFIX));
            _ = fs::remove_file(&copy);
            fs::copy(executable, &copy).map_err(while_trying(format!("copy {}", executable.display())))?;
            self.referees.push(Referee::new(copy, Echo::Errors));
        }
        Ok(())
    }

    fn turn(&mut self, benchmark: Benchmark, version: Version) -> Result<Option<Turn>> {
        if self.failures.iter().any(|failure| failure.rules_out(benchmark, version)) {
            return Ok(None);
        }
        let (input, program) = (self.run.input(benchmark), &self.run.plan.programs[benchmark.program]);
        let (referee, start) = (&mut self.referees[version as usize], Instant::now());
        let ruling = self.run.patiently(benchmark, version, |patience| {
            referee.play(&input.request(program.name), input, program, patience)
        })?;
        Ok(ruling
            .map_err(|mishap| {
                let failure = Failure { benchmark, version, was_timed: true, mishap };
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
