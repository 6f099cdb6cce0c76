//! Times turns in worker processes, and shows the progress.

use crate::bench::analysis::load::Load;
use crate::bench::analysis::samples::{Batch, Turn};
use crate::bench::console::while_trying;
use crate::bench::measure::dropout::Dropout;
use crate::bench::measure::run::Run;
use crate::bench::measure::schedule::{sample, Timer};
use crate::bench::plan::selection::{effort, Benchmark, Version};
use crate::bench::worker::process::Echo;
use crate::bench::worker::runner::{Runner, Taken};
use std::fs;
use std::io::{stderr, IsTerminal, Result};
use std::time::{Duration, Instant};

struct Workers<'a> {
    run: &'a Run<'a>,
    batches: usize,
    /// By version.
    runners: Vec<Runner>,
    start: Instant,
    /// Spent paused, or waiting for programs that then failed, which must not cost the others their turns.
    lost: Duration,
    dropouts: Vec<Dropout>,
    loads: Vec<Load>,
}

/// A benchmark, and its turns in each batch.
pub type Timed = (Benchmark, Vec<Batch>);

/// A run that is unsettled takes all its batches again, up to this many times in all.
const MOST_PASSES: usize = 4;

/// Of the programs that did not fail on the way.
pub fn take_samples(run: &mut Run, is_settled: impl Fn(&Run, &[Timed]) -> bool) -> Result<Vec<Timed>> {
    if run.benchmarks.is_empty() {
        return Ok(Vec::new());
    }
    let (batches, budget) = effort(run.options, &run.benchmarks);
    let mut timed = Vec::from_iter(run.benchmarks.iter().map(|&benchmark| (benchmark, Vec::new())));
    for pass in 0..MOST_PASSES {
        if pass > 0 {
            run.options.progress(format_args!("A slowdown is still possible, so {batches} more batches\n"));
        }
        let (runners, dropouts) = (Vec::new(), Vec::new());
        let mut workers = Workers {
            run,
            batches,
            runners,
            start: Instant::now(),
            lost: Duration::ZERO,
            dropouts,
            loads: run.loads.clone(),
        };
        let samples = sample(&run.benchmarks, batches, budget, &mut workers, &mut fastrand::Rng::new())?;
        timed.iter_mut().zip(samples).for_each(|((_, all), more)| all.extend(more));
        let (dropouts, loads) = (workers.dropouts, workers.loads);
        drop(workers.runners);
        run.loads = loads;
        timed.retain(|&(benchmark, _)| dropouts.iter().all(|it| !it.rules_out(benchmark, Version::New)));
        run.take_out(dropouts);
        timed.iter_mut().zip(&run.benchmarks).for_each(|((before, _), now)| *before = *now);
        if is_settled(run, &timed) {
            break;
        }
    }
    Ok(timed)
}

impl Timer for Workers<'_> {
    fn start_batch(&mut self, batch: usize) -> Result<()> {
        let (number, all, seconds) = (batch + 1, self.batches, self.start.elapsed().as_secs());
        let line_end = if stderr().is_terminal() && number < all { '\r' } else { '\n' };
        self.run.options.progress(format_args!("Timing batch {number} of {all}, {seconds} s in{line_end}"));
        self.runners.clear();
        for (version, executable) in self.run.executables.iter().enumerate() {
            // Where a file's pages lie in memory is a steady bias too, so each batch runs fresh copies.
            let copy =
                self.run.scratch.path().join(format!("worker{version}{}", std::env::consts::EXE_SUFFIX));
            _ = fs::remove_file(&copy);
            fs::copy(executable, &copy).map_err(while_trying(format!("copy {}", executable.display())))?;
            self.runners.push(Runner::new(copy, Echo::Errors));
        }
        Ok(())
    }

    fn turn(&mut self, benchmark: Benchmark, version: Version) -> Result<Option<Turn>> {
        if self.dropouts.iter().any(|dropout| dropout.rules_out(benchmark, version)) {
            return Ok(None);
        }
        let (input, program) = (self.run.input(benchmark), &self.run.plan.programs[benchmark.program]);
        let (request, runner) = (input.request(program.name), &mut self.runners[version as usize]);
        loop {
            let start = Instant::now();
            match self.run.with_wait(benchmark, version, |wait| runner.run(&request, input, program, wait))? {
                Ok(Taken { was_paused: true, .. }) => self.lost += start.elapsed(),
                Ok(Taken { turn, load, .. }) => {
                    self.loads[benchmark.program] = self.loads[benchmark.program] + load;
                    return Ok(Some(turn));
                }
                Err(failure) => {
                    let dropout = Dropout { benchmark, version, was_timed: true, failure };
                    dropout.announce(self.run);
                    self.dropouts.push(dropout);
                    self.lost += start.elapsed();
                    return Ok(None);
                }
            }
        }
    }

    fn elapsed(&self) -> Duration {
        self.start.elapsed() - self.lost
    }
}
