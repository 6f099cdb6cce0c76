//! Ranks whole processes, started cold, as a judge sees them.

mod choice;
mod courses;
mod field;
mod lane;
mod output;

pub use choice::{best_export, best_short_export, Choice};

use self::lane::{Lane, FLOOR_NAME};
use crate::judges::{GivenLimits, Problem};
use crate::process::{progress_bar, Case, CommandLine, Launcher, Limits};
use crate::rustc::JUDGE_FLAGS;
use crate::text::note;
use anyhow::Result;
use outrun::bench::results::{Input, Results, Suite};
use outrun::internal::bench::Checkout;
use outrun::internal::hunt::stock;
use outrun::{Format, Workload};
use std::path::PathBuf;
use std::time::Duration;

const ROUNDS: usize = 31;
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
            || name == FLOOR_NAME
            || settings.solvers.contains(&name)
        {
            name.push('\'');
        }
        let program = CommandLine::parse(command)?;
        // Find a missing command before the wait for the compiler.
        launcher.run(&program, &courses[0].path, Limits { time: Duration::ZERO, ..limits })?;
        lanes.push(Lane::new(name, program, None, courses.len()));
    }
    bar.set_message("building the exports");
    lanes.splice(0..0, field::build(&launcher, problem, exports, courses.len())?);

    if settings.folder.is_none() {
        bar.set_message("judging on the pitfalls");
        for input in stock::all(problem.format) {
            let case = Case::of_sketches(problem.format, &input.sketches).expect("the pitfalls are legal");
            let path = launcher.store("pitfall", &case.input())?;
            lanes
                .iter_mut()
                .try_for_each(|lane| lane.try_on(&launcher, &input, &case, &path, limits_on(&case)))?;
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
                lanes[lane].time(&launcher, index, course, limits_on(&course.case))?;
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
    results.sizes = lanes.iter().filter_map(|lane| lane.size.clone()).collect();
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
        self.lanes.iter().all(|lane| lane.failed.is_none())
    }

    /// The exports never sleep, so wall time beyond their CPU time is the machine's doing.
    fn mention_waiting(&self) {
        let exports = self.lanes.iter().filter(|lane| lane.size.is_some());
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
        let is_whole =
            settings.folder.is_none() && settings.solvers.is_empty() && settings.workloads.is_empty();
        let is_full = is_whole && self.problem.format != Format::UVA11624 && self.all_passed();
        // Only the report needs this, so a read-only checkout is no reason to fail.
        if let Some(Ok(file)) = Checkout::find().filter(|_| is_full).map(|it| it.leave(&self.results)) {
            note(&format!("left {}, for `outrun report`", file.display()));
        }
    }
}
