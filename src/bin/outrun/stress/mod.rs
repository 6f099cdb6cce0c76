//! Hunts for an input on which a program disagrees with the oracle.

mod findings;
mod minimise;
#[cfg(test)]
mod tests;

pub use findings::FailingCase;

use crate::process::{advice, progress_bar, Case, CommandLine, Grade, Launcher, Limits, Trial};
use anyhow::Result;
use indicatif::ProgressBar;
use outrun::internal::hunt::{self, inputs, large, pitfalls, Input, Try};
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
    Passed { cases: usize, large_inputs: usize, untried_pitfalls: usize },
    Failed(Box<FailingCase>),
}

pub fn stress(program: &CommandLine, settings: &Settings) -> Result<Finding> {
    let bar = progress_bar(settings.duration.as_millis() as u64);
    Hunt { settings, program, launcher: Launcher::new()?, bar }.search()
}

struct Hunt<'a> {
    settings: &'a Settings,
    program: &'a CommandLine,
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
            case.scaled(Limits { time, ..self.settings.limits }),
        )?);
        Ok(Some((case, trial)))
    }

    fn search(&self) -> Result<Finding> {
        let Settings { format, limits, .. } = *self.settings;
        let (start, mut failure) = (Instant::now(), None);
        let (mut cases, mut large_inputs, mut quickest) = (0, 0, limits.time);
        let mut untried_pitfalls = pitfalls::small(format).len() + large::count_of_pitfalls(format);
        let inputs = shared_by_time(self.settings, &mut large_inputs);
        let inputs = inputs.inspect(|input| untried_pitfalls -= usize::from(input.pitfall.is_some()));
        let found = hunt::search(inputs, |sketches| {
            let Some((case, trial)) = self.try_on(sketches, limits.time)? else {
                return Ok(Try::Rejected);
            };
            if trial.verdict != Grade::Accepted {
                failure = Some((case, trial));
                return Ok(Try::Fails);
            }
            cases += case.grids.len();
            quickest = quickest.min(Duration::from_nanos(trial.outcome.usage.wall_nanos as u64));
            self.bar.set_position(start.elapsed().as_millis() as u64);
            self.bar.set_message(format!("{cases} cases passed"));
            anyhow::Ok(Try::Rejected)
        })?;
        let Some((input, (case, trial))) = found.zip(failure) else {
            return Ok(Finding::Passed { cases, large_inputs, untried_pitfalls });
        };

        let (origin, sketches) = (input.name_for(trial.symptom), input.sketches);
        self.bar.set_message(format!("{} on {origin}; shrinking", trial.verdict));
        let advice = advice::on_failure(self.program, format, &trial);
        // A mistake in the set-up shows on any input, so there is nothing to shrink.
        let is_set_up = advice.is_some() && cases == 0;
        let found = FailingCase { origin, found_cells: case.cells(), passed: cases, advice, case, trial };
        let mut found = if is_set_up { found } else { self.minimise(sketches, found, quickest)? };
        found.advice = found.advice.or_else(|| advice::on_limit(&found.trial));
        Ok(Finding::Failed(Box::new(found)))
    }
}

/// Small and large inputs until the time is up. Sharing by time lets a program that is slow to start see both.
fn shared_by_time<'a>(settings: &Settings, large_inputs: &'a mut usize) -> impl Iterator<Item = Input> + 'a {
    let Settings { format, seed, duration, .. } = *settings;
    let (mut small, mut large) = (inputs::small(format, seed), large::large(format, seed));
    let first = small.next();
    let (start, mut large_time, mut large_began) = (Instant::now(), Duration::ZERO, None);
    first.into_iter().chain(std::iter::from_fn(move || {
        let now = start.elapsed();
        large_time += large_began.take().map_or(Duration::ZERO, |began| now - began);
        if now >= duration {
            None
        } else if duration.mul_f64(SMALL_HEAD_START) + large_time.mul_f64(1.5) < now {
            (large_began, *large_inputs) = (Some(now), *large_inputs + 1);
            large.next()
        } else {
            small.next()
        }
    }))
}
