//! Hunts for an input on which a program disagrees with the oracle.

mod findings;

pub use findings::{Failed, Passed};

use crate::export::Order;
use crate::process::{advice, progress_bar, verdict, Case, CommandLine, Ending, Launcher, Outcome, Rules};
use crate::race;
use anyhow::Result;
use indicatif::ProgressBar;
use outrun::internal::hunt::{self, inputs, large, stock, Budget, Failure, FailureReport, Input, Stage};
use outrun::internal::limits::{Breach, Limits};
use outrun::internal::text::count;
use outrun::Sketch;
use std::time::{Duration, Instant};

/// The share of the random hunt that goes to large inputs.
const LARGE_SHARE: f64 = 0.3;
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// A time-out is shrunk only to an input that takes this many times the limit.
/// One that was just over would pass on the user's next try.
const CLEARLY_TOO_SLOW: u32 = 2;

pub enum Subject {
    Command(String),
    /// A name or a file, to be exported and built.
    Solver(String),
}

pub struct Stress {
    pub subject: Subject,
    pub rules: Rules,
    pub seed: u64,
    /// How long the random hunt goes on, after the inputs that are always finished.
    pub random_time: Duration,
}

pub enum Finding {
    Passed(Passed),
    Failed(Box<Failed>),
}

impl Stress {
    pub fn search(&self) -> Result<Finding> {
        let (launcher, problem) = (Launcher::new()?, self.rules.problem);
        let program = match &self.subject {
            Subject::Command(command) => CommandLine::parse(command)?,
            Subject::Solver(solver) => {
                let order = Order::new(problem);
                let source = order.export(Some(solver))?.source;
                race::compile(&launcher, "export", &source, order.command(solver))?
            }
        };
        let (bar, passed) = (progress_bar(1), Passed::default());
        let mut hunt = Hunt { stress: self, launcher, program, bar, passed, quickest: Duration::MAX };
        let found = hunt.first_failure()?;
        hunt.launcher.finish()?;
        Ok(found.map_or(Finding::Passed(hunt.passed), |found| Finding::Failed(Box::new(found))))
    }
}

/// A search that is under way.
struct Hunt<'a> {
    stress: &'a Stress,
    launcher: Launcher,
    program: CommandLine,
    bar: ProgressBar,
    passed: Passed,
    /// The least wall time of a run that passed.
    quickest: Duration,
}

impl Hunt<'_> {
    fn first_failure(&mut self) -> Result<Option<Failed>> {
        let (format, seed) = (self.stress.rules.problem.format, self.stress.seed);
        if let found @ Some(_) = self.try_all("the small stock cases", stock::small(format).into_iter())? {
            return Ok(found);
        }
        if let found @ Some(_) = self.try_all("the large stock cases", stock::large(format).into_iter())? {
            return Ok(found);
        }
        self.passed.stock = self.passed.inputs;
        if let found @ Some(_) = self.try_all("the workloads", large::lap(format, seed))? {
            return Ok(found);
        }
        self.passed.workloads = self.passed.inputs - self.passed.stock;

        // Sharing by time lets a program that is slow to start see both sizes.
        let (mut small, mut large) = (inputs::small(format, seed), large::varied(format, seed));
        let (start, mut large_time) = (Instant::now(), Duration::ZERO);
        self.bar.set_length(self.stress.random_time.as_millis() as u64);
        while start.elapsed() < self.stress.random_time {
            let began = start.elapsed();
            self.bar.set_position(began.as_millis() as u64);
            self.bar.set_message(format!("random inputs: {} passed", self.passed.random()));
            let is_large = self.passed.random() > 0 && large_time < began.mul_f64(LARGE_SHARE);
            let input = if is_large { large.next() } else { small.next() }.expect("they are endless");
            if let found @ Some(_) = self.try_on(input)? {
                return Ok(found);
            }
            if is_large {
                large_time += start.elapsed() - began;
            }
        }
        Ok(None)
    }

    /// However long that takes.
    fn try_all(
        &mut self,
        what: &str,
        inputs: impl ExactSizeIterator<Item = Input>,
    ) -> Result<Option<Failed>> {
        let count = inputs.len();
        self.bar.set_length(count as u64);
        for (index, input) in inputs.enumerate() {
            self.bar.set_position(index as u64);
            self.bar.set_message(format!("{what}: {} of {count}", index + 1));
            if let found @ Some(_) = self.try_on(input)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Counts a pass, or shrinks a failure.
    fn try_on(&mut self, input: Input) -> Result<Option<Failed>> {
        let format = self.stress.rules.problem.format;
        let case = Case::of_sketches(self.stress.rules.problem, &input.sketches).expect("they are legal");
        let limits = self.stress.rules.on(&case);
        let outcome = self.run(&case, limits)?;
        let Err(failure) = case.judge(&outcome) else {
            self.quickest = self.quickest.min(Duration::from_nanos(outcome.usage.wall_nanos as u64));
            self.passed.slowest.note(&input.origin, outcome.cpu_time(), limits);
            self.passed.inputs += 1;
            self.passed.cases += input.sketches.len();
            return Ok(None);
        };
        let (Subject::Command(who) | Subject::Solver(who)) = &self.stress.subject;
        let (rules, mut report) = (self.stress.rules, FailureReport::on(who, &input, failure));
        self.bar.set_message(format!("{} on {}; shrinking", verdict(Some(&report.failure)), report.place));
        // A mistake in the set-up shows on any input, so there is nothing to shrink.
        let is_set_up =
            self.passed.inputs == 0 && advice::on_set_up(&self.program, format, &outcome).is_some();
        let smaller = if is_set_up { None } else { self.minimise(input, &report.failure)? };
        report.on_smaller = smaller.as_ref().map(|(failure, ..)| failure.clone());
        let (case, outcome) = smaller.map_or((case, outcome), |(_, case, outcome)| (case, outcome));
        report.advice.push(format!("It passed {} before that. {rules}", count(self.passed.cases, "case")));
        report.outputs = Some([case.expected.clone(), String::from_utf8_lossy(&outcome.output).into_owned()]);
        advice::add_to(&mut report, &self.program, rules.problem.judge, &case, outcome);
        report.input = Some((format, case.grids));
        Ok(Some(Failed { program: self.program.clone(), report }))
    }

    fn run(&self, case: &Case, limits: Limits) -> Result<Outcome> {
        let input = self.launcher.store("input", &case.input())?;
        self.launcher.run(&self.program, &input, self.stress.rules.problem.judge, limits)
    }

    fn minimise(&self, input: Input, first: &Failure) -> Result<Option<(Failure, Case, Outcome)>> {
        let (rules, format) = (self.stress.rules, self.stress.rules.problem.format);
        let attempt = |smaller: &[Sketch], stage, left: Duration| -> Result<_> {
            let Some(case) = Case::of_sketches(rules.problem, smaller) else { return Ok(None) };
            let usual = rules.on(&case);
            let hasty = self.quickest.saturating_mul(5).saturating_add(Duration::from_millis(50));
            let limits = match stage {
                Stage::Hasty => Limits { wall: hasty.min(usual.cpu), ..usual },
                Stage::Confirming => Limits { cpu: usual.cpu * CLEARLY_TOO_SLOW, ..usual },
                Stage::Cutting | Stage::Fresh => usual,
            };
            let outcome = self.run(&case, Limits { wall: limits.wall.min(left), ..limits })?;
            // A run that is cut short proves no time-out.
            if stage != Stage::Hasty
                && matches!(outcome.ending, Ending::Breached(Breach::Wall(wall)) if wall < usual.wall)
            {
                return Ok(None);
            }
            Ok(case.judge(&outcome).err().map(|failure| (failure.symptom, (failure, case, outcome))))
        };
        let (symptom, fresh) = (first.symptom, inputs::tiny(format, self.stress.seed));
        let budget = Budget::Time(SHRINK_TIME * if symptom.is_runaway() { CLEARLY_TOO_SLOW } else { 1 });
        Ok(hunt::minimise(input.sketches, symptom, fresh, budget, attempt)?.map(|(_, smaller)| smaller))
    }
}
