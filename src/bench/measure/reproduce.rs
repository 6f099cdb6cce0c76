//! Makes a failure happen again in fresh workers, on ever smaller grids.

use crate::bench::measure::dropout::Dropout;
use crate::bench::measure::run::Run;
use crate::bench::plan::inputs::{InputText, Prepared};
use crate::bench::plan::program::grids;
use crate::bench::worker::process::{Echo, Wait};
use crate::bench::worker::protocol::Request;
use crate::bench::worker::runner::Runner;
use crate::check::hunt::{self, inputs, Budget, Failure, Stage, Symptom};
use crate::limits::Limits;
use crate::{Sketch, Workload};
use std::fs;
use std::io::Result;
use std::time::{Duration, Instant};

const BUDGET: Budget = Budget::Time(Duration::from_secs(16));
/// For a try at the whole input, and for the last try at a runaway.
const LONG_TRY: Limits = Limits { wall: Duration::from_secs(3), megabytes: 256, ..Limits::NONE };
const HASTY_TRY: Limits = Limits { wall: Duration::from_millis(250), megabytes: 48, ..Limits::NONE };
/// To go past `LONG_TRY` on a grid of this many cells is more than being slow or large.
const CLEARLY_SMALL: usize = 100_000;

pub struct Reproducer<'a> {
    run: &'a Run<'a>,
    dropout: &'a Dropout,
    runner: Runner,
    tries: usize,
    /// How long it took turns before the latest failure.
    survived: Duration,
}

pub struct Reproduction {
    /// Of the original input.
    pub case: Option<usize>,
    /// The input to save.
    pub text: InputText,
    /// If that is smaller than the original: how it fails on it, and under what limits.
    pub shrunk: Option<(Failure, Limits)>,
    /// False if the input alone, in a fresh process, is known not to fail.
    pub is_repeatable: bool,
}

impl<'a> Reproducer<'a> {
    pub fn new(run: &'a Run<'a>, dropout: &'a Dropout) -> Self {
        let runner = Runner::new(run.executable(dropout.version).to_owned(), Echo::Nothing);
        Reproducer { run, dropout, runner, tries: 0, survived: Duration::ZERO }
    }

    pub fn shrink(mut self, text: InputText) -> Result<Reproduction> {
        let Failure { symptom, mut case, .. } = self.dropout.failure;
        let mut cases = Vec::from_iter(grids(&text.bytes[..], text.format).map(|grid| Sketch::of(&grid)));
        let mut is_repeatable = true;
        if !symptom.is_runaway() || (case.is_none() && cases.len() > 1) {
            let again = self.run_on(&text, self.limits_of(LONG_TRY), LONG_TRY.wall)?;
            is_repeatable = again.is_some();
            case = case.or(again.filter(|again| again.symptom.is_like(symptom)).and_then(|again| again.case));
        }
        cases.truncate(case.map_or(usize::MAX, |case| case + 1));
        let fresh = inputs::for_a_solver(Workload::DEFAULT_SEED);
        let smaller = hunt::minimise(cases, symptom, fresh, BUDGET, |input, stage, left| {
            self.attempt(input, stage, left)
        })?;
        Ok(match smaller.and_then(|(input, found)| InputText::of(&input).zip(Some(found))) {
            Some((text, found)) => Reproduction { case, text, shrunk: Some(found), is_repeatable: true },
            None => Reproduction { case, text, shrunk: None, is_repeatable },
        })
    }

    /// Memory is cut down only where it is what ran out, and then needs time to fill.
    fn limits_of(&self, a_try: Limits) -> Limits {
        let usual = self.run.input(self.dropout.benchmark).limits(&self.run.options.settings);
        let (wall, megabytes) = match self.dropout.failure.symptom {
            Symptom::OutOfMemory => (a_try.wall + Duration::from_secs(1), a_try.megabytes),
            _ => (a_try.wall, u64::MAX),
        };
        Limits { wall: wall.min(usual.wall), megabytes: megabytes.min(usual.megabytes), ..usual }
    }

    fn attempt(
        &mut self,
        input: &[Sketch],
        stage: Stage,
        left: Duration,
    ) -> Result<Option<(Symptom, (Failure, Limits))>> {
        let Some(text) = InputText::of(input) else { return Ok(None) };
        let limits = self.limits_of(match stage {
            Stage::Confirming if hunt::cells(input) > CLEARLY_SMALL => return Ok(None),
            Stage::Confirming => LONG_TRY,
            Stage::Hasty => HASTY_TRY,
            Stage::Cutting | Stage::Fresh => Limits { wall: left, ..Limits::NONE },
        });
        // One process can try thousands of those. What counts is a failure in a new one.
        if stage == Stage::Fresh && self.run_on(&text, limits, Duration::ZERO)?.is_none() {
            return Ok(None);
        }
        self.runner.forget();
        // Every try that passes takes all of this.
        let turns = HASTY_TRY.wall.min(4 * self.survived + Duration::from_millis(20));
        Ok(self.run_on(&text, limits, turns)?.map(|failure| (failure.symptom, (failure, limits))))
    }

    /// Checks it, and if it failed while timed, takes turns for this long too.
    fn run_on(&mut self, text: &InputText, limits: Limits, turns: Duration) -> Result<Option<Failure>> {
        // A worker reads a file again only if its name is new.
        self.tries += 1;
        let input = Prepared::new(text, self.run.scratch.path().join(format!("try{}", self.tries)))?;
        let (program, wait) = (&self.run.plan.programs[self.dropout.benchmark.program], Wait::silent(limits));
        let mut failure = self.runner.check(&input, program, &wait)?.err();
        let request = Request { wants_cases: input.answers.len() > 1, ..input.request(program.name) };
        let start = Instant::now();
        while self.dropout.was_timed && failure.is_none() && start.elapsed() < turns {
            let survived = start.elapsed();
            failure = self.runner.run(&request, &input, program, &wait)?.err();
            self.survived = if failure.is_some() { survived } else { self.survived };
        }
        _ = fs::remove_file(input.file);
        Ok(failure)
    }
}
