//! Hunts for an input on which a program disagrees with the oracle.

mod dice;
mod findings;
mod inputs;
mod minimise;
mod pitfalls;
mod shrink;
#[cfg(test)]
mod tests;

pub use findings::Counterexample;

use crate::process::{advice, progress_bar, Case, Launcher, Limits, Program, Trial, Verdict};
use anyhow::Result;
use indicatif::ProgressBar;
use outrun::{Format, Sketch};
use std::time::{Duration, Instant};

/// The share of the time that small inputs have to themselves, at the start.
const SMALL_HEAD_START: f64 = 0.15;

pub struct Settings {
    pub format: Format,
    pub seed: u64,
    pub duration: Duration,
    pub limits: Limits,
}

pub enum Finding {
    Passed { cases: usize, large_inputs: usize, advice: Option<String> },
    Failed(Box<Counterexample>),
}

pub fn stress(program: &Program, settings: &Settings) -> Result<Finding> {
    let bar = progress_bar(settings.duration.as_millis() as u64);
    Hunt { settings, program, launcher: Launcher::new()?, bar }.search()
}

struct Hunt<'a> {
    settings: &'a Settings,
    program: &'a Program,
    launcher: Launcher,
    bar: ProgressBar,
}

impl Hunt<'_> {
    /// The verdict on these cases, unless they are not legal.
    fn try_on(&self, sketches: &[Sketch], time: Duration) -> Result<Option<(Case, Trial)>> {
        let Some(case) = Case::of_sketches(self.settings.format, sketches) else { return Ok(None) };
        let trial = case.judge(self.launcher.run(
            self.program,
            &self.launcher.store("input", &case.input())?,
            Limits { time, ..self.settings.limits },
        )?);
        Ok(Some((case, trial)))
    }

    fn search(&self) -> Result<Finding> {
        let Settings { format, seed, duration, limits } = *self.settings;
        let (mut small, mut large) = (inputs::small(format, seed), inputs::large(format, seed));
        let (start, mut large_time) = (Instant::now(), Duration::ZERO);
        let (mut cases, mut large_inputs, mut quickest) = (0, 0, limits.time);
        let (mut worst_nanos, mut peak_bytes) = (0.0, 0);
        loop {
            // Sharing by time lets a program that is slow to start see both kinds.
            let before = start.elapsed();
            let is_large = duration.mul_f64(SMALL_HEAD_START) + large_time.mul_f64(1.5) < before;
            let Some(input) = (if is_large { large.next() } else { small.next() }) else { break };
            if let Some((case, trial)) = self.try_on(&input.sketches, limits.time)? {
                if trial.verdict != Verdict::Accepted {
                    self.bar.set_message(format!("{} on {}; shrinking", trial.verdict, input.origin));
                    let found = Counterexample {
                        origin: input.origin.clone(),
                        found_cells: case.cells(),
                        passed: cases,
                        advice: advice::on_failure(self.program, format, &trial, cases == 0),
                        case,
                        trial,
                    };
                    // A mistake in the set-up shows on any input, so there is nothing to shrink.
                    let is_set_up = found.advice.is_some() && cases == 0;
                    let found =
                        if is_set_up { found } else { self.minimise(input.sketches, found, quickest)? };
                    return Ok(Finding::Failed(Box::new(found)));
                }
                cases += case.grids.len();
                let usage = trial.outcome.usage;
                quickest = quickest.min(Duration::from_nanos(usage.wall_nanos as u64));
                (worst_nanos, peak_bytes) =
                    (usage.wall_nanos.max(worst_nanos), usage.peak_bytes.max(peak_bytes));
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
        Ok(Finding::Passed { cases, large_inputs, advice: advice::on_pass(format, worst_nanos, peak_bytes) })
    }
}
