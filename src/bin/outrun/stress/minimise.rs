//! Spends a fixed time on getting the smallest counterexample.

use crate::process::{Case, Ending, Grade, Trial};
use crate::stress::{FailingCase, Hunt};
use anyhow::Result;
use outrun::internal::hunt::{self, inputs, Stage, Try};
use outrun::Sketch;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// A time-out is shrunk only to an input that takes this many times the limit.
/// One that was just over would pass on the user's next try.
const CLEARLY_TOO_SLOW: u32 = 2;
const TINY_SEARCH_TIME: Duration = Duration::from_secs(3);

impl Hunt<'_> {
    /// `quickest` is the program's best time on an input that it passed.
    pub(super) fn minimise(
        &self,
        input: Vec<Sketch>,
        mut found: FailingCase,
        quickest: Duration,
    ) -> Result<FailingCase> {
        let is_slow = found.trial.verdict == Grade::TimeLimitExceeded;
        let deadline = Instant::now() + SHRINK_TIME * if is_slow { CLEARLY_TOO_SLOW } else { 1 };
        if is_slow && self.shrink_hang(&input, &mut found, quickest, deadline)? {
            return Ok(found);
        }
        let mut give_up = None;
        let fresh = inputs::tiny(self.settings.format, self.settings.seed)
            .take_while(|_| Instant::now() < *give_up.get_or_insert(Instant::now() + TINY_SEARCH_TIME));
        hunt::minimise(input, fresh, |smaller, _| self.improve(&mut found, smaller, deadline))?;
        Ok(found)
    }

    /// Unless the limit is so short that nothing is gained, or so long that no time is left to confirm.
    fn shrink_hang(
        &self,
        input: &[Sketch],
        found: &mut FailingCase,
        quickest: Duration,
        deadline: Instant,
    ) -> Result<bool> {
        let (short, limit) = (quickest * 5 + Duration::from_millis(50), self.settings.limits.time);
        if short >= limit || limit > SHRINK_TIME / 4 {
            return Ok(false);
        }
        let give_up = Instant::now() + SHRINK_TIME * 2 / 5;
        hunt::minimise_runaway(input.to_vec(), |smaller, stage| match stage {
            Stage::Confirming => self.improve(found, smaller, deadline),
            _ => Ok(self.attempt(smaller, Grade::TimeLimitExceeded, short, give_up)?.0),
        })
    }

    /// Makes `sketches` the counterexample, if they fail as it does.
    fn improve(&self, found: &mut FailingCase, sketches: &[Sketch], deadline: Instant) -> Result<Try> {
        let verdict = found.trial.verdict;
        let patience = if verdict == Grade::TimeLimitExceeded { CLEARLY_TOO_SLOW } else { 1 };
        let (outcome, failure) =
            self.attempt(sketches, verdict, self.settings.limits.time * patience, deadline)?;
        if let Some(failure) = failure {
            (found.case, found.trial) = failure;
        }
        Ok(outcome)
    }

    fn attempt(
        &self,
        sketches: &[Sketch],
        wanted: Grade,
        limit: Duration,
        deadline: Instant,
    ) -> Result<(Try, Option<(Case, Trial)>)> {
        let left = deadline.saturating_duration_since(Instant::now());
        // A run that the deadline cuts short proves no time-out.
        if left.is_zero() || (left < limit && wanted == Grade::TimeLimitExceeded) {
            return Ok((Try::OutOfTime, None));
        }
        // A runaway queue ends in either of these, whichever comes first.
        let is_runaway = |trial: &Trial| {
            wanted == Grade::TimeLimitExceeded && matches!(trial.outcome.ending, Ending::OutOfMemory { .. })
        };
        let failure = self
            .try_on(sketches, limit.min(left))?
            .filter(|(_, trial)| trial.verdict == wanted || is_runaway(trial));
        Ok((if failure.is_some() { Try::Fails } else { Try::Rejected }, failure))
    }
}
