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

/// A run that is unsettled takes all its batches again, up to this many times in all.
const MOST_PASSES: usize = 4;

/// Of the programs that did not fail on the way.
pub fn take_samples(run: &mut Run, is_settled: impl Fn(&Run, &[Timed]) -> bool) -> Result<Vec<Timed>> {
    let (batches, budget) = effort(run.options, &run.benchmarks);
    let mut timed = Vec::from_iter(run.benchmarks.iter().map(|&benchmark| (benchmark, Vec::new())));
    for pass in 0..MOST_PASSES {
        if pass > 0 {
            run.options.progress(format_args!("A slowdown is still possible, so {batches} more batches\n"));
        }
        let (referees, failures) = (Vec::new(), Vec::new());
        let mut timekeeper =
            Timekeeper { run, batches, referees, start: Instant::now(), lost: Duration::ZERO, failures };
        let samples = sample(&run.benchmarks, batches, budget, &mut timekeeper, &mut fastrand::Rng::new())?;
        timed.iter_mut().zip(samples).for_each(|((_, all), more)| all.extend(more));
        let failures = timekeeper.failures;
        drop(timekeeper.referees);
        timed.retain(|&(benchmark, _)| failures.iter().all(|it| !it.rules_out(benchmark, Version::New)));
        run.take_out(failures);
        timed.iter_mut().zip(&run.benchmarks).for_each(|((before, _), now)| *before = *now);
        if is_settled(run, &timed) {
            break;
        }
    }
    Ok(timed)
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
