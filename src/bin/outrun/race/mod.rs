//! Ranks whole processes, started cold, as a judge sees them.

mod choice;
mod courses;
mod field;
mod output;

pub use choice::{best_export, best_short_export, Choice};

use self::courses::Course;
use self::field::Origin;
use crate::export::Problem;
use crate::process::{advice, progress_bar, CommandLine, Ending, Grade, Launcher, Limits, Trial};
use crate::rustc::JUDGE_FLAGS;
use crate::text::note;
use anyhow::Result;
use outrun::bench::results::{Input, Results, Size, Suite, Timing, Usage};
use outrun::bench::Checkout;
use outrun::{Format, Workload};
use std::path::PathBuf;

const ROUNDS: usize = 31;
/// A slow program stops being timed on an input once it has had both of these.
const ENOUGH_RUNS: usize = 3;
const ENOUGH_NANOS: f64 = 1e9;

pub struct Settings {
    pub commands: Vec<String>,
    /// Names and files. All the built-in exports, if empty.
    pub solvers: Vec<String>,
    /// All, if empty.
    pub workloads: Vec<Workload>,
    pub folder: Option<PathBuf>,
    pub problem: Option<Problem>,
    pub limits: Limits,
}

pub struct Race {
    problem: Problem,
    lanes: Vec<Lane>,
    /// Of the programs that never failed.
    results: Results,
}

/// A program, and how it has done.
struct Lane {
    name: String,
    origin: Origin,
    program: CommandLine,
    failure: Option<Failure>,
    /// For each course.
    runs: Vec<Vec<Usage>>,
    /// For each course, the last output accepted, which need not be checked again.
    accepted: Vec<Option<Vec<u8>>>,
}

struct Failure {
    input: String,
    trial: Trial,
    advice: Option<String>,
}

pub fn race(settings: &Settings) -> Result<Race> {
    let (launcher, limits) = (Launcher::new()?, settings.limits);
    let asked = settings.problem.map(|problem| problem.format);
    let folder = settings.folder.as_ref().map(|folder| courses::of_folder(folder, asked)).transpose()?;
    let bar = progress_bar(1).with_message("preparing the inputs");
    bar.tick();
    let courses = match folder {
        Some(courses) => courses,
        None => courses::of_workloads(&launcher, asked.unwrap_or(Format::BOJ4179), &settings.workloads)?,
    };
    let problem = settings.problem.unwrap_or(courses[0].case.format.into());
    let exports = field::exports(problem, &settings.solvers)?;

    let mut lanes: Vec<Lane> = Vec::new();
    for command in &settings.commands {
        // A name stands for one program, even if a command is given twice or is `tiles`.
        let mut name = command.clone();
        while lanes.iter().any(|lane| lane.name == name)
            || outrun::solver(&name).is_some()
            || settings.solvers.contains(&name)
        {
            name.push('\'');
        }
        let mut lane = Lane::new((name, Origin::User, CommandLine::parse(command)?), courses.len());
        // Find a missing command before the wait for the compiler.
        lane.run(&launcher, 0, &courses[0], limits)?;
        lanes.push(lane);
    }
    bar.set_message("building the exports");
    let built = field::build(&launcher, problem, exports)?;
    lanes.splice(0..0, built.into_iter().map(|built| Lane::new(built, courses.len())));

    bar.set_length((ROUNDS * courses.len()) as u64);
    let mut order = Vec::from_iter(0..lanes.len());
    for round in 0..ROUNDS {
        for (index, course) in courses.iter().enumerate() {
            bar.set_message(format!("round {} of {ROUNDS}", round + 1));
            // A program's time depends on what ran just before it, so the order must not repeat.
            fastrand::shuffle(&mut order);
            for &lane in &order {
                lanes[lane].run(&launcher, index, course, limits)?;
            }
            bar.inc(1);
        }
    }
    drop(bar);

    let inputs = courses.iter().enumerate().map(|(index, course)| {
        let timings = lanes.iter().filter_map(|lane| lane.timing(index));
        Input::new(&course.name, course.case.cells() as u64, timings.collect())
    });
    let mut results = Results::new(suite_of(problem.format), &JUDGE_FLAGS.join(" "), inputs.collect());
    results.sizes = lanes.iter().filter_map(Lane::size).cloned().collect();
    let race = Race { problem, lanes, results };
    race.leave_for_report(settings);
    Ok(race)
}

/// UVa takes no Rust, so its races are never recorded.
pub fn suite_of(format: Format) -> Suite {
    match format {
        Format::BOJ3055 => Suite::SmallRace,
        Format::BOJ5427 => Suite::CasesRace,
        Format::CSES1194 => Suite::RouteRace,
        _ => Suite::Race,
    }
}

impl Race {
    pub fn all_passed(&self) -> bool {
        self.lanes.iter().all(|lane| lane.failure.is_none())
    }

    fn leave_for_report(&self, settings: &Settings) {
        let Some(checkout) = Checkout::find() else { return };
        let is_whole =
            settings.folder.is_none() && settings.solvers.is_empty() && settings.workloads.is_empty();
        let is_full = is_whole && self.problem.format != Format::UVA11624 && self.all_passed();
        let (waiting, mark) =
            (checkout.waiting(self.results.suite), checkout.partial_mark(self.results.suite));
        // Only the report needs this, so a read-only checkout is no reason to fail.
        match checkout.leave(&self.results, is_full) {
            Ok(()) if is_full => {
                note(&format!("left the results in {}, for `outrun report`", waiting.display()))
            }
            Ok(()) => {
                note(&format!("left {}, so that `outrun report` knows this race was partial", mark.display()))
            }
            Err(_) => {}
        }
    }
}

impl Lane {
    fn new((name, origin, program): (String, Origin, CommandLine), courses: usize) -> Lane {
        let (runs, accepted) = (vec![Vec::new(); courses], vec![None; courses]);
        Lane { name, origin, program, failure: None, runs, accepted }
    }

    fn run(&mut self, launcher: &Launcher, index: usize, course: &Course, limits: Limits) -> Result<()> {
        let runs = &mut self.runs[index];
        let spent: f64 = runs.iter().map(|run| run.wall_nanos).sum();
        if self.failure.is_some()
            || runs.len() == ROUNDS
            || (runs.len() >= ENOUGH_RUNS && spent > ENOUGH_NANOS)
        {
            return Ok(());
        }
        let is_first_run = index == 0 && runs.is_empty();
        let outcome = launcher.run(&self.program, &course.path, limits)?;
        runs.push(outcome.usage);
        let is_known_good =
            outcome.ending == Ending::Exited(0) && self.accepted[index].as_ref() == Some(&outcome.output);
        if self.origin != Origin::Floor && !is_known_good {
            let trial = course.case.judge(outcome);
            if trial.verdict == Grade::Accepted {
                self.accepted[index] = Some(trial.outcome.output);
            } else {
                let advice = advice::on_failure(&self.program, course.case.format, &trial, is_first_run);
                let advice = advice.or_else(|| advice::on_limit(&trial, limits));
                self.failure = Some(Failure { input: course.name.clone(), trial, advice });
            }
        }
        Ok(())
    }

    fn timing(&self, index: usize) -> Option<Timing> {
        Timing::of_runs(&self.name, self.origin == Origin::Floor, &self.runs[index])
            .filter(|_| self.failure.is_none())
    }

    fn size(&self) -> Option<&Size> {
        match &self.origin {
            Origin::Export(size, _) => Some(size),
            _ => None,
        }
    }
}
