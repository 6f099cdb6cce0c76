//! Makes a failure happen again in fresh workers, on ever smaller grids.

use crate::bench::plan::inputs::{InputText, Prepared};
use crate::bench::plan::program::{grids, Program};
use crate::bench::running::fault::{Failure, Fault, Mishap};
use crate::bench::running::referee::Referee;
use crate::bench::running::worker::{Patience, Request};
use crate::hunt::{self, inputs, Stage, Try};
use crate::{Format, Sketch, Workload};
use std::fs;
use std::io::Result;
use std::path::Path;
use std::time::{Duration, Instant};

/// When each stage of shrinking must end.
const DEADLINES: [Duration; 2] = [Duration::from_secs(12), Duration::from_secs(16)];
/// For a try at the whole input, and for the last try at a hang.
const LONG_TRY: Duration = Duration::from_secs(3);
/// A hang is shrunk under this limit, since every try that fails has to wait for it.
const SHORT_TRY: Duration = Duration::from_millis(250);
/// Not to return from a grid of this many cells within `LONG_TRY` is more than being slow.
const CLEARLY_SMALL: usize = 100_000;

pub struct Inquiry<'a> {
    pub failure: &'a Failure,
    pub program: &'a Program<'a>,
    pub referee: Referee,
    pub scratch: &'a Path,
    /// The one that the run had.
    pub limit: Duration,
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
        let (is_hang, mut case) = (self.is_hang(), self.failure.mishap.case);
        let mut is_repeatable = true;
        if !is_hang || (case.is_none() && cases.len() > 1) {
            let again = self.run_on(&original, LONG_TRY, LONG_TRY)?;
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
        let fresh = inputs::for_a_solver(Workload::DEFAULT_SEED);
        hunt::minimise(input, fresh, |smaller, stage| self.attempt(smaller, stage, &mut best))?;

        if let Some((text, cells, _)) = best.take_if(|_| is_hang) {
            let confirmed =
                if cells <= CLEARLY_SMALL { self.run_on(&text, LONG_TRY, SHORT_TRY)? } else { None };
            best = confirmed.filter(|again| self.is_wanted(again)).map(|again| (text, cells, again.fault));
        }
        Ok(match best {
            Some((text, _, fault)) => Findings { case, text, shrunk: Some(fault), is_repeatable: true },
            None => Findings { case, text: original, shrunk: None, is_repeatable },
        })
    }

    fn is_hang(&self) -> bool {
        matches!(self.failure.mishap.fault, Fault::Hang(_))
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
        best: &mut Option<(InputText, usize, Fault)>,
    ) -> Result<Try> {
        let Some(left) = DEADLINES[stage as usize].checked_sub(self.start.elapsed()) else {
            return Ok(Try::OutOfTime);
        };
        let Some(text) = text_of(input) else { return Ok(Try::Rejected) };
        let limit = if self.is_hang() { SHORT_TRY } else { left };
        // Most fresh inputs pass, and one process can try thousands. What counts is a failure in a new one.
        if stage == Stage::StartingAfresh && self.run_in_same_worker(&text, limit, Duration::ZERO)?.is_none()
        {
            return Ok(Try::Rejected);
        }
        // Every try that passes takes all of this.
        let turns = SHORT_TRY.min(4 * self.survived + Duration::from_millis(20));
        let Some(mishap) = self.run_on(&text, limit, turns)?.filter(|mishap| self.is_wanted(mishap)) else {
            return Ok(Try::Rejected);
        };
        *best = Some((text, hunt::cells(input), mishap.fault));
        Ok(Try::Fails)
    }

    /// Checks it, and if it failed while timed, takes turns for this long too.
    fn run_on(&mut self, text: &InputText, limit: Duration, turns: Duration) -> Result<Option<Mishap>> {
        self.referee.forget();
        self.run_in_same_worker(text, limit, turns)
    }

    fn run_in_same_worker(
        &mut self,
        text: &InputText,
        limit: Duration,
        turns: Duration,
    ) -> Result<Option<Mishap>> {
        // A worker reads a file again only if its name is new.
        self.tries += 1;
        let input = Prepared::new(text, self.scratch.join(format!("try{}", self.tries)))?;
        let patience = Patience::silent(limit.min(self.limit));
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
