//! Hunts for an input on which a program disagrees with the oracle.

mod findings;
mod inputs;
mod pitfalls;
mod shrink;
#[cfg(test)]
mod tests;

pub use findings::Counterexample;

use self::inputs::Input;
use self::shrink::{shrink, Try};
use crate::grid::sketch::Sketch;
use crate::tools::process::{progress_bar, Case, Outcome, Program, Runner, Trial, Verdict};
use crate::Format;
use anyhow::Result;
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// A counterexample larger than this is worth trading for a fresh, tiny one.
const TINY_CELLS: usize = 30;
const TINY_SEARCH_TIME: Duration = Duration::from_secs(3);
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
    let runner = Runner::new()?;
    let run = |case: &Case, limit| runner.run(program, &runner.store("input", &case.input())?, limit);
    Hunt { settings, run, bar: progress_bar(settings.duration.as_millis() as u64) }.search()
}

struct Hunt<'a, R> {
    settings: &'a Settings,
    run: R,
    bar: ProgressBar,
}

impl<R: FnMut(&Case, Duration) -> Result<Outcome>> Hunt<'_, R> {
    /// The verdict on these cases, unless they are not legal.
    fn try_on(&mut self, sketches: &[Sketch], limit: Duration) -> Result<Option<(Case, Trial)>> {
        let format = self.settings.format;
        let Some(grids) = sketches.iter().map(|sketch| sketch.to_grid(format.alphabet)).collect() else {
            return Ok(None);
        };
        let case = Case::new(format, grids);
        let trial = case.judge((self.run)(&case, limit)?);
        Ok(Some((case, trial)))
    }

    fn search(&mut self) -> Result<Finding> {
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
                        found_cells: input.cells(),
                        passed: cases,
                        case,
                        trial,
                    };
                    return Ok(Finding::Failed(Box::new(self.minimise(input, found, quickest)?)));
                }
                cases += case.grids.len();
                quickest = quickest.min(Duration::from_nanos(trial.outcome.wall_nanos as u64));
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

    fn minimise(
        &mut self,
        input: Input,
        mut found: Counterexample,
        quickest: Duration,
    ) -> Result<Counterexample> {
        let (deadline, limit) = (Instant::now() + SHRINK_TIME, self.settings.time_limit);
        // Waiting out the whole limit each time would leave a hang only a few
        // tries. So shrink under a short one, and then confirm under the real one.
        let short = quickest * 5 + Duration::from_millis(50);
        if found.trial.verdict == Verdict::TimeLimitExceeded && short < limit && limit < SHRINK_TIME / 3 {
            let guess = shrink(input.sketches.clone(), |smaller| {
                Ok(self.attempt(smaller, Verdict::TimeLimitExceeded, short, deadline - SHRINK_TIME / 2)?.0)
            })?;
            if self.improve(&mut found, &guess, deadline)? == Try::StillFails {
                return Ok(found);
            }
        }

        let mut best = shrink(input.sketches, |smaller| self.improve(&mut found, smaller, deadline))?;
        if best.iter().map(|sketch| sketch.rows * sketch.cols).sum::<usize>() > TINY_CELLS {
            let give_up = deadline.min(Instant::now() + TINY_SEARCH_TIME);
            for fresh in inputs::tiny(self.settings.format, self.settings.seed) {
                match self.improve(&mut found, &fresh, give_up)? {
                    Try::Rejected => continue,
                    Try::StillFails => best = fresh,
                    Try::OutOfTime => return Ok(found),
                }
                break;
            }
            shrink(best, |smaller| self.improve(&mut found, smaller, deadline))?;
        }
        Ok(found)
    }

    /// Makes `sketches` the counterexample, if they fail as it does.
    fn improve(&mut self, found: &mut Counterexample, sketches: &[Sketch], deadline: Instant) -> Result<Try> {
        let (outcome, failure) =
            self.attempt(sketches, found.trial.verdict, self.settings.time_limit, deadline)?;
        if let Some(failure) = failure {
            (found.case, found.trial) = failure;
        }
        Ok(outcome)
    }

    fn attempt(
        &mut self,
        sketches: &[Sketch],
        wanted: Verdict,
        limit: Duration,
        deadline: Instant,
    ) -> Result<(Try, Option<(Case, Trial)>)> {
        let left = deadline.saturating_duration_since(Instant::now());
        // A run that the deadline cuts short proves no time-out.
        if left.is_zero() || (left < limit && wanted == Verdict::TimeLimitExceeded) {
            return Ok((Try::OutOfTime, None));
        }
        let failure = self.try_on(sketches, limit.min(left))?.filter(|(_, trial)| trial.verdict == wanted);
        Ok((if failure.is_some() { Try::StillFails } else { Try::Rejected }, failure))
    }
}
