//! Makes a failure happen again in fresh workers, on ever smaller grids.

use crate::bench::plan::{grids, InputText, Prepared, Program};
use crate::bench::running::fault::{Failure, Fault, Mishap};
use crate::bench::running::referee::Referee;
use crate::bench::running::worker::{Patience, Request};
use crate::check::hunt::{self, inputs, Stage, Try};
use crate::limits::{Breach, Limits};
use crate::{Format, Sketch, Workload};
use std::fs;
use std::io::Result;
use std::path::Path;
use std::time::{Duration, Instant};

/// When each stage of shrinking must end.
const DEADLINES: [Duration; 3] = [Duration::from_secs(12), Duration::from_secs(16), Duration::from_secs(18)];
/// For a try at the whole input, and for the last try at a runaway.
const LONG_TRY: Limits = Limits { time: Duration::from_secs(3), megabytes: 256 };
/// A runaway is shrunk under these, since every try that fails has to wait for one of them.
const SHORT_TRY: Limits = Limits { time: Duration::from_millis(250), megabytes: 48 };
/// To go past `LONG_TRY` on a grid of this many cells is more than being slow or large.
const CLEARLY_SMALL: usize = 100_000;

pub struct Inquiry<'a> {
    pub failure: &'a Failure,
    pub program: &'a Program<'a>,
    pub referee: Referee,
    pub scratch: &'a Path,
    /// Those that the run had.
    pub limits: Limits,
    pub start: Instant,
    pub tries: usize,
    /// How long it took turns before the latest mishap.
    pub survived: Duration,
}

pub struct Findings {
    pub case: Option<usize>,
    /// The input to save.
    pub text: InputText,
    /// What it does on that, if it is smaller than the original.
    pub shrunk: Option<Fault>,
    /// False if the input alone, in a fresh process, is known not to do it.
    pub is_repeatable: bool,
}

impl Inquiry<'_> {
    pub fn hold(mut self, original: InputText) -> Result<Findings> {
        let cases = Vec::from_iter(grids(&original.bytes[..], original.format).map(|grid| Sketch::of(&grid)));
        let (is_runaway, mut case) = (self.breach().is_some(), self.failure.mishap.case);
        let mut is_repeatable = true;
        if !is_runaway || (case.is_none() && cases.len() > 1) {
            let again = self.run_on(&original, self.limits_of(LONG_TRY), LONG_TRY.time)?;
            is_repeatable = again.is_some();
            case = case.or(again.filter(|again| self.is_wanted(again)).and_then(|again| again.case));
        }
        if case.is_none() && cases.len() > 1 && is_repeatable {
            case = self.first_to_fail_alone(&cases)?;
        }

        // Earlier cases stay only if the fault needs them.
        let mut best = None;
        let mut input = cases[..case.map_or(cases.len(), |case| case + 1)].to_vec();
        if input.len() > 1
            && self.attempt(&input[input.len() - 1..], Stage::Cutting, &mut best)? == Try::Fails
        {
            input.drain(..input.len() - 1);
        }
        let attempt = |smaller: &[Sketch], stage| self.attempt(smaller, stage, &mut best);
        if !is_runaway {
            hunt::minimise(input, inputs::for_a_solver(Workload::DEFAULT_SEED), attempt)?;
        } else if !hunt::minimise_runaway(input, attempt)? {
            best = None;
        }
        Ok(match best {
            Some((text, fault)) => Findings { case, text, shrunk: Some(fault), is_repeatable: true },
            None => Findings { case, text: original, shrunk: None, is_repeatable },
        })
    }

    fn breach(&self) -> Option<Breach> {
        let Fault::Runaway(breach) = self.failure.mishap.fault else { return None };
        Some(breach)
    }

    /// Memory is cut down only where it is what ran out, and then needs time to fill.
    fn limits_of(&self, a_try: Limits) -> Limits {
        self.limits.within(match self.breach() {
            Some(Breach::Megabytes(_)) => Limits { time: a_try.time + Duration::from_secs(1), ..a_try },
            _ => Limits { time: a_try.time, ..Limits::NONE },
        })
    }

    fn is_wanted(&self, mishap: &Mishap) -> bool {
        mishap.fault.is_like(&self.failure.mishap.fault)
    }

    fn first_to_fail_alone(&mut self, cases: &[Sketch]) -> Result<Option<usize>> {
        for (index, case) in cases.chunks(1).enumerate() {
            match self.attempt(case, Stage::Cutting, &mut None)? {
                Try::Fails => return Ok(Some(index)),
                Try::Rejected => {}
                Try::OutOfTime => break,
            }
        }
        Ok(None)
    }

    fn attempt(
        &mut self,
        input: &[Sketch],
        stage: Stage,
        best: &mut Option<(InputText, Fault)>,
    ) -> Result<Try> {
        let Some(left) = DEADLINES[stage as usize].checked_sub(self.start.elapsed()) else {
            return Ok(Try::OutOfTime);
        };
        let Some(text) = text_of(input) else { return Ok(Try::Rejected) };
        let limits = self.limits_of(match (stage, self.breach()) {
            (Stage::Confirming, _) if hunt::cells(input) > CLEARLY_SMALL => return Ok(Try::Rejected),
            (Stage::Confirming, _) => LONG_TRY,
            (_, Some(_)) => SHORT_TRY,
            (_, None) => Limits { time: left, ..Limits::NONE },
        });
        // Most fresh inputs pass, and one process can try thousands. What counts is a failure in a new one.
        if stage == Stage::StartingAfresh && self.run_on(&text, limits, Duration::ZERO)?.is_none() {
            return Ok(Try::Rejected);
        }
        self.referee.forget();
        // Every try that passes takes all of this.
        let turns = SHORT_TRY.time.min(4 * self.survived + Duration::from_millis(20));
        let Some(mishap) = self.run_on(&text, limits, turns)?.filter(|mishap| self.is_wanted(mishap)) else {
            return Ok(Try::Rejected);
        };
        *best = Some((text, mishap.fault));
        Ok(Try::Fails)
    }

    /// Checks it, and if it failed while timed, takes turns for this long too.
    fn run_on(&mut self, text: &InputText, limits: Limits, turns: Duration) -> Result<Option<Mishap>> {
        // A worker reads a file again only if its name is new.
        self.tries += 1;
        let input = Prepared::new(text, self.scratch.join(format!("try{}", self.tries)))?;
        let patience = Patience::silent(limits);
        let mut mishap = self.referee.check(&input, self.program, &patience)?.err();
        let request = Request { wants_cases: input.answers.len() > 1, ..input.request(self.program.name) };
        let start = Instant::now();
        while self.failure.was_timed && mishap.is_none() && start.elapsed() < turns {
            let survived = start.elapsed();
            mishap = self.referee.play(&request, &input, self.program, &patience)?.err();
            self.survived = if mishap.is_some() { survived } else { self.survived };
        }
        _ = fs::remove_file(input.file);
        Ok(mishap)
    }
}

/// `None` if the sketches are no legal input.
fn text_of(sketches: &[Sketch]) -> Option<InputText> {
    let grids: Vec<_> = sketches.iter().map(|sketch| sketch.to_grid().ok()).collect::<Option<_>>()?;
    let format = if grids.len() > 1 { Format::UVA11624 } else { Format::fitting(&grids[0]) };
    let mut bytes = Vec::new();
    format.write(&grids, &mut bytes).ok().map(|()| InputText { bytes, format })
}
