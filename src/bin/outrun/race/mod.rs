//! Ranks whole processes, started cold, as a judge sees them.

mod choice;
mod courses;
mod field;
mod output;

pub use choice::{best_export, best_short_export, Choice};

use self::courses::Course;
use self::field::Origin;
use crate::judges::{GivenLimits, Problem};
use crate::process::{advice, progress_bar, Case, CommandLine, Ending, Grade, Launcher, Limits, Trial};
use crate::rustc::JUDGE_FLAGS;
use crate::text::note;
use anyhow::Result;
use outrun::bench::results::{Input, Results, Size, Suite, Timing, Usage};
use outrun::bench::Checkout;
use outrun::internal::hunt::{large, pitfalls};
use outrun::{Format, Workload};
use std::path::PathBuf;
use std::time::Duration;

const ROUNDS: usize = 31;
/// A slow program stops being timed on an input once it has had both of these.
const ENOUGH_RUNS: usize = 3;
const ENOUGH_NANOS: f64 = 1e9;
/// On a quiet machine, starting and reaping a process keep wall time below this many times the CPU time.
const BUSY: f64 = 1.6;

pub struct Settings {
    pub commands: Vec<String>,
    /// Names and files. All the built-in exports, if empty.
    pub solvers: Vec<String>,
    /// All, if empty.
    pub workloads: Vec<Workload>,
    pub folder: Option<PathBuf>,
    pub problem: Option<Problem>,
    pub limits: GivenLimits,
}

pub struct Race {
    problem: Problem,
    limits: Limits,
    /// A sentence.
    whose_limits: String,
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
    /// Its text, where that is nowhere else to be had and is short.
    grid: Option<Vec<u8>>,
    trial: Trial,
    advice: Option<String>,
}

pub fn race(settings: &Settings) -> Result<Race> {
    let launcher = Launcher::new()?;
    let asked = settings.problem.map(|problem| problem.format);
    let folder =
        settings.folder.as_ref().map(|folder| courses::of_folder(&launcher, folder, asked)).transpose()?;
    let bar = progress_bar(1).with_message("preparing the inputs");
    bar.tick();
    let courses = match folder {
        Some(courses) => courses,
        None => courses::of_workloads(&launcher, asked.unwrap_or(Format::BOJ4179), &settings.workloads)?,
    };
    let problem = settings.problem.unwrap_or(courses[0].case.format.into());
    let (limits, whose_limits) = problem.limits(settings.limits);
    let limits_on = |case: &Case| if settings.folder.is_some() { limits } else { case.scaled(limits) };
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
        let program = CommandLine::parse(command)?;
        // Find a missing command before the wait for the compiler.
        launcher.run(&program, &courses[0].path, Limits { time: Duration::ZERO, ..limits })?;
        lanes.push(Lane::new((name, Origin::User, program), courses.len()));
    }
    bar.set_message("building the exports");
    let built = field::build(&launcher, problem, exports)?;
    lanes.splice(0..0, built.into_iter().map(|built| Lane::new(built, courses.len())));

    if settings.folder.is_none() {
        bar.set_message("judging on the pitfalls");
        for input in pitfalls::small(problem.format).into_iter().chain(large::pitfalls(problem.format)) {
            let case = Case::of_sketches(problem.format, &input.sketches).expect("the pitfalls are legal");
            let path = launcher.store("pitfall", &case.input())?;
            for lane in lanes.iter_mut().filter(|lane| lane.origin != Origin::Floor && lane.failure.is_none())
            {
                let trial = case.judge(launcher.run(&lane.program, &path, limits_on(&case))?);
                if trial.verdict != Grade::Accepted {
                    let grid = (case.cells() < 100).then(|| case.input());
                    lane.fail(input.name_for(trial.symptom), grid, case.format, trial);
                }
            }
        }
    }

    bar.set_length((ROUNDS * courses.len()) as u64);
    let mut order = Vec::from_iter(0..lanes.len());
    for round in 0..ROUNDS {
        for (index, course) in courses.iter().enumerate() {
            bar.set_message(format!("round {} of {ROUNDS}", round + 1));
            // A program's time depends on what ran just before it, so the order must not repeat.
            fastrand::shuffle(&mut order);
            for &lane in &order {
                lanes[lane].run(&launcher, index, course, limits_on(&course.case))?;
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
    let race = Race { problem, limits, whose_limits, lanes, results };
    race.mention_waiting();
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

    /// The exports never sleep, so wall time beyond their CPU time is the machine's doing.
    fn mention_waiting(&self) {
        let exports = self.lanes.iter().filter(|lane| lane.size().is_some());
        let runs = exports.flat_map(|lane| lane.runs.iter().flatten());
        let (wall, cpu) =
            runs.fold((0.0, 0.0), |(wall, cpu), run| (wall + run.wall_nanos, cpu + run.cpu_nanos));
        if wall > BUSY * cpu {
            note(&format!(
                "warning: the exports' wall time was {:.1} times their CPU time. Race again with nothing else running",
                wall / cpu
            ));
        }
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
        if self.failure.is_some() || (runs.len() >= ENOUGH_RUNS && spent > ENOUGH_NANOS) {
            return Ok(());
        }
        let outcome = launcher.run(&self.program, &course.path, limits)?;
        runs.push(outcome.usage);
        let is_known_good =
            outcome.ending == Ending::Exited(0) && self.accepted[index].as_ref() == Some(&outcome.output);
        if self.origin != Origin::Floor && !is_known_good {
            let trial = course.case.judge(outcome);
            if trial.verdict == Grade::Accepted {
                self.accepted[index] = Some(trial.outcome.output);
            } else {
                self.fail(course.name.clone(), None, course.case.format, trial);
            }
        }
        Ok(())
    }

    fn fail(&mut self, input: String, grid: Option<Vec<u8>>, format: Format, trial: Trial) {
        let advice = advice::on_failure(&self.program, format, &trial).or_else(|| advice::on_limit(&trial));
        self.failure = Some(Failure { input, grid, trial, advice });
    }

    fn timing(&self, index: usize) -> Option<Timing> {
        Timing::of_runs(&self.name, self.origin == Origin::Floor, &self.runs[index])
            .filter(|_| self.failure.is_none())
    }

    fn size(&self) -> Option<&Size> {
        match &self.origin {
            Origin::Export(size) => Some(size),
            _ => None,
        }
    }
}
