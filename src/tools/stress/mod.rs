//! Hunts for an input on which a program disagrees with the oracle.

mod findings;
mod inputs;
mod minimise;
mod pitfalls;
mod shrink;
#[cfg(test)]
mod tests;

pub use findings::Counterexample;

use crate::grid::sketch::Sketch;
use crate::tools::process::{progress_bar, Case, Program, Runner, Trial, Verdict};
use crate::Format;
use anyhow::Result;
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

/// The share of the time that small inputs have to themselves, at the start.
const SMALL_HEAD_START: f64 = 0.15;

pub struct Settings {
    pub format: Format,
    pub seed: u64,
    pub duration: Duration,
    pub time_limit: Duration,
}

pub enum Finding {
    Passed { cases: usize, large_inputs: usize },
    Failed(Box<Counterexample>),
}

pub fn stress(program: &Program, settings: &Settings) -> Result<Finding> {
    let bar = progress_bar(settings.duration.as_millis() as u64);
    Hunt { settings, program, runner: Runner::new()?, bar }.search()
}

struct Hunt<'a> {
    settings: &'a Settings,
    program: &'a Program,
    runner: Runner,
    bar: ProgressBar,
}

impl Hunt<'_> {
    /// The verdict on these cases, unless they are not legal.
    fn try_on(&self, sketches: &[Sketch], limit: Duration) -> Result<Option<(Case, Trial)>> {
        let Some(case) = Case::of_sketches(self.settings.format, sketches) else { return Ok(None) };
        let trial =
            case.judge(self.runner.run(self.program, &self.runner.store("input", &case.input())?, limit)?);
        Ok(Some((case, trial)))
    }

    fn search(&self) -> Result<Finding> {
        let Settings { format, seed, duration, time_limit } = *self.settings;
        let (mut small, mut large) = (inputs::small(format, seed), inputs::large(format, seed));
        let (start, mut large_time) = (Instant::now(), Duration::ZERO);
        let (mut cases, mut large_inputs, mut quickest) = (0, 0, time_limit);
        loop {
            // Sharing by time lets a program that is slow to start see both kinds.
            let before = start.elapsed();
            let is_large = duration.mul_f64(SMALL_HEAD_START) + large_time.mul_f64(1.5) < before;
            let Some(input) = (if is_large { large.next() } else { small.next() }) else { break };
            if let Some((case, trial)) = self.try_on(&input.sketches, time_limit)? {
                if trial.verdict != Verdict::Accepted {
                    self.bar.set_message(format!("{} on {}; shrinking", trial.verdict, input.origin));
                    let found = Counterexample {
                        origin: input.origin.clone(),
                        found_cells: case.cells(),
                        passed: cases,
                        case,
                        trial,
                    };
                    return Ok(Finding::Failed(Box::new(self.minimise(input.sketches, found, quickest)?)));
                }
                cases += case.grids.len();
                quickest = quickest.min(Duration::from_nanos(trial.outcome.usage.wall_nanos as u64));
            }
            if is_large {
                large_time += start.elapsed() - before;
                large_inputs += 1;
            }
            self.bar.set_position(start.elapsed().as_millis() as u64);
            self.bar.set_message(format!("{cases} cases passed"));
            if start.elapsed() >= duration {
                break;
            }
        }
        Ok(Finding::Passed { cases, large_inputs })
    }
}
