//! Hunts for an input on which a program disagrees with the oracle.

mod findings;

pub use findings::{Failed, FailingCase};

use crate::process::{advice, progress_bar, verdict, Case, CommandLine, Launcher, Limits};
use anyhow::Result;
use outrun::internal::hunt::{self, inputs, large, stock, Budget, Input, Stage};
use outrun::{Format, Sketch};
use std::time::{Duration, Instant};

/// The share of the time that small inputs have to themselves, at the start.
const SMALL_HEAD_START: f64 = 0.15;
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// A time-out is shrunk only to an input that takes this many times the limit.
/// One that was just over would pass on the user's next try.
const CLEARLY_TOO_SLOW: u32 = 2;

pub struct Stress {
    pub program: CommandLine,
    pub format: Format,
    pub seed: u64,
    pub duration: Duration,
    pub limits: Limits,
    pub launcher: Launcher,
}

pub enum Finding {
    Passed { cases: usize, large_inputs: usize, untried_pitfalls: usize },
    Failed(Box<FailingCase>),
}

impl Stress {
    /// How long the program took on an input that it passed, or how it failed.
    fn try_on(&self, case: Case, limits: Limits) -> Result<std::result::Result<Duration, Failed>> {
        let outcome =
            self.launcher.run(&self.program, &self.launcher.store("input", &case.input())?, limits)?;
        let time = Duration::from_nanos(outcome.usage.wall_nanos as u64);
        Ok(case.judge(&outcome).map(|()| time).map_err(|failure| Failed { case, failure, outcome }))
    }

    /// Small and large inputs until the time is up. Sharing by time lets a program that is slow to start see both.
    pub fn search(&self) -> Result<Finding> {
        let Stress { format, seed, duration, .. } = *self;
        let (mut small, mut large) = (
            stock::small(format).into_iter().chain(inputs::small(format, seed)),
            stock::large(format)
                .into_iter()
                .chain(large::lap(format, seed))
                .chain(large::varied(format, seed)),
        );
        let mut untried_pitfalls = stock::all(format).filter(|input| input.pitfall.is_some()).count();
        let (bar, start) = (progress_bar(duration.as_millis() as u64), Instant::now());
        let (mut cases, mut large_inputs, mut large_time, mut quickest) =
            (0, 0, Duration::ZERO, self.limits.time);
        while cases == 0 || start.elapsed() < duration {
            let began = start.elapsed();
            let is_large = cases > 0 && duration.mul_f64(SMALL_HEAD_START) + large_time.mul_f64(1.5) < began;
            let input = if is_large { large.next() } else { small.next() }.expect("they are endless");
            let case = Case::of_sketches(format, &input.sketches).expect("they are legal");
            let limits = case.scaled(self.limits);
            match self.try_on(case, limits)? {
                Ok(time) => quickest = quickest.min(time),
                Err(first) => {
                    let origin = input.name_for(first.failure.symptom);
                    bar.set_message(format!("{} on {origin}; shrinking", verdict(Some(&first.failure))));
                    // A mistake in the set-up shows on any input, so there is nothing to shrink.
                    let is_set_up =
                        cases == 0 && advice::on_set_up(&self.program, format, &first.outcome).is_some();
                    let found_cells = first.case.cells();
                    let smaller = if is_set_up { None } else { self.minimise(input, &first, quickest)? };
                    let failed = smaller.unwrap_or(first);
                    return Ok(Finding::Failed(Box::new(FailingCase {
                        failed,
                        origin,
                        found_cells,
                        passed: cases,
                    })));
                }
            }
            cases += input.sketches.len();
            untried_pitfalls -= usize::from(input.pitfall.is_some());
            if is_large {
                (large_inputs, large_time) = (large_inputs + 1, large_time + start.elapsed() - began);
            }
            bar.set_position(start.elapsed().as_millis() as u64);
            bar.set_message(format!("{cases} cases passed"));
        }
        Ok(Finding::Passed { cases, large_inputs, untried_pitfalls })
    }

    /// `quickest` is the program's best time on an input that it passed.
    fn minimise(&self, input: Input, first: &Failed, quickest: Duration) -> Result<Option<Failed>> {
        let attempt = |smaller: &[Sketch], stage, left| -> Result<_> {
            let Some(case) = Case::of_sketches(self.format, smaller) else { return Ok(None) };
            let usual = case.scaled(self.limits).time;
            let time = match stage {
                Stage::Hasty => usual.min(quickest * 5 + Duration::from_millis(50)),
                // A run that is cut short proves no time-out.
                Stage::Confirming if left < usual * CLEARLY_TOO_SLOW => return Ok(None),
                Stage::Confirming => usual * CLEARLY_TOO_SLOW,
                Stage::Cutting | Stage::Fresh => usual.min(left),
            };
            Ok(self.try_on(case, Limits { time, ..self.limits })?.err().map(|it| (it.failure.symptom, it)))
        };
        let (symptom, fresh) = (first.failure.symptom, inputs::tiny(self.format, self.seed));
        let budget = Budget::Time(SHRINK_TIME * if symptom.is_runaway() { CLEARLY_TOO_SLOW } else { 1 });
        Ok(hunt::minimise(input.sketches, symptom, fresh, budget, attempt)?.map(|(_, smaller)| smaller))
    }
}
