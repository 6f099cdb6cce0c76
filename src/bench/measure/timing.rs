//! Times turns in worker processes, and shows the progress.

use crate::bench::analysis::load::Load;
use crate::bench::analysis::samples::{Batch, Turn};
use crate::bench::measure::dropout::Dropout;
use crate::bench::measure::run::Run;
use crate::bench::measure::schedule::{sample, Effort, End, Timer};
use crate::bench::plan::selection::{Benchmark, Version};
use crate::bench::worker::process::Echo;
use crate::bench::worker::runner::{Runner, Taken};
use std::io::Result;
use std::time::{Duration, Instant};

/// On a quiet machine, a turn's wall time stays below this many times its CPU time.
const QUIET_LOAD: f64 = 1.15;
/// A turn that had to wait for a processor is taken again, up to this many times in all.
const MOST_TRIES: usize = 3;

struct Workers<'a> {
    run: &'a Run<'a>,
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

/// What the timing came to.
#[derive(Default)]
pub struct Session {
    /// Of the programs that did not fail on the way.
    pub timed: Vec<Timed>,
    /// How long it took, and why it ended.
    pub account: String,
    /// If the machine was busy.
    pub warning: Option<String>,
}

pub fn take_samples(run: &mut Run) -> Result<Session> {
    let (runners, dropouts, loads) = (Vec::new(), Vec::new(), vec![Load::default(); run.plan.programs.len()]);
    let mut workers = Workers { run, runners, start: Instant::now(), lost: Duration::ZERO, dropouts, loads };
    let effort = Effort::of(run.options, &run.benchmarks);
    let (samples, end) = sample(&run.benchmarks, effort, &mut workers, &mut fastrand::Rng::new())?;
    let (batches, seconds) = (samples[0].len(), workers.elapsed().as_secs_f64());
    let Workers { runners, dropouts, loads, .. } = workers;
    drop(runners);

    let is_left = |benchmark: &Benchmark| dropouts.iter().all(|it| !it.rules_out(*benchmark, Version::New));
    let left = run.benchmarks.iter().zip(samples).filter_map(|(it, batches)| is_left(it).then_some(batches));
    let left = Vec::from_iter(left);
    run.take_out(dropouts);
    let reason = match end {
        End::AsAsked => String::new(),
        End::Narrow => ", until the intervals were narrow".to_owned(),
        End::Capped(cap) => format!(". Some intervals were still wide at the cap of {} s", cap.as_secs_f64()),
    };
    Ok(Session {
        timed: run.benchmarks.iter().copied().zip(left).collect(),
        account: format!("Timed {batches} batches in {seconds:.1} s{reason}."),
        warning: Load::warning(loads, QUIET_LOAD),
    })
}

impl Timer for Workers<'_> {
    fn start_batch(&mut self, batch: usize) -> Result<()> {
        let text = format!("Timing batch {}, {} s in", batch + 1, self.elapsed().as_secs());
        self.run.options.progress(if batch == 0 { "Timing" } else { &text }, batch == 0);
        self.runners.clear();
        for (version, executable) in self.run.executables.iter().enumerate() {
            // Where a file's pages lie in memory is a steady bias too, so each batch runs fresh copies.
            let copy = self.run.scratch.copy_of(executable, &format!("worker{version}"))?;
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
        let mut tries = 0;
        loop {
            let start = Instant::now();
            match self.run.with_wait(benchmark, version, |wait| runner.run(&request, input, program, wait))? {
                Ok(Taken { was_paused: true, .. }) => self.lost += start.elapsed(),
                Ok(Taken { turn, load, .. }) => {
                    self.loads[benchmark.program] = self.loads[benchmark.program] + load;
                    tries += 1;
                    if !load.is_over(QUIET_LOAD) || tries == MOST_TRIES {
                        return Ok(Some(turn));
                    }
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
