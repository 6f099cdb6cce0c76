//! Ranks whole processes, started cold, as a judge sees them.

mod choice;
mod courses;
mod field;
mod lane;
mod output;

pub use choice::{best_export, best_short_export, Choice};
pub use field::compile;

use self::lane::{Lane, FLOOR_NAME};
use crate::export::Order;
use crate::judges::{Problem, JUDGE_FLAGS};
use crate::process::{progress_bar, Case, CommandLine, GivenLimits, Launcher, Rules};
use crate::text::note;
use anyhow::{ensure, Context, Result};
use outrun::bench::results::{Input, Results, Suite, Usage};
use outrun::internal::bench::{Checkout, Load};
use outrun::internal::hunt::stock;
use outrun::internal::limits::Limits;
use outrun::{Format, Workload};
use std::ops::Add;
use std::path::PathBuf;
use std::time::Duration;

const ROUNDS: usize = 31;
/// On a quiet machine, starting and reaping a process keep wall time below this many times the CPU time.
const QUIET_LOAD: f64 = 1.6;

pub struct Settings {
    pub commands: Vec<String>,
    /// Names and files. All the built-in exports, if empty.
    pub solvers: Vec<String>,
    /// All, if empty.
    pub workloads: Vec<Workload>,
    pub folder: Option<PathBuf>,
    pub problem: Option<Problem>,
    pub fast_reader: bool,
    pub limits: GivenLimits,
    /// Whether it is to be left for `outrun report`.
    pub is_recorded: bool,
}

pub struct Race {
    rules: Rules,
    export_order: Order,
    lanes: Vec<Lane>,
    /// Of the programs that never failed.
    results: Results,
}

pub fn race(settings: &Settings) -> Result<Race> {
    let asked = settings.problem;
    if settings.is_recorded {
        checkout()?;
        ensure!(
            asked.is_none_or(|it| it.format != Format::UVA11624),
            "UVa takes no Rust, so its races are not recorded"
        );
    }
    let launcher = Launcher::new()?;
    let folder =
        settings.folder.as_ref().map(|folder| courses::of_folder(&launcher, folder, asked)).transpose()?;
    let bar = progress_bar(1).with_message("preparing the inputs");
    bar.tick();
    let courses = match folder {
        Some(courses) => courses,
        None => {
            courses::of_workloads(&launcher, asked.unwrap_or(Format::BOJ4179.into()), &settings.workloads)?
        }
    };
    let problem = settings.problem.unwrap_or(courses[0].case.format.into());
    let rules = Rules { problem, given: settings.limits };
    let export_order = Order { fast_reader: settings.fast_reader, ..Order::new(problem) };
    let exports = field::exports(export_order, &settings.solvers)?;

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
        launcher.run(
            &program,
            &courses[0].path,
            problem.judge,
            Limits { wall: Duration::ZERO, ..rules.least() },
        )?;
        lanes.push(Lane::new(name, program, None, courses.len()));
    }
    bar.set_message("building the exports");
    lanes.splice(0..0, field::build(&launcher, export_order, exports, courses.len())?);

    if settings.folder.is_none() {
        bar.set_message("judging on the stock cases");
        for input in stock::all(problem.format) {
            let case = Case::of_sketches(problem, &input.sketches).expect("they are legal");
            let path = launcher.store("stock", &case.input())?;
            lanes.iter_mut().try_for_each(|lane| lane.try_on(&launcher, &input, &case, &path, rules))?;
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
                lanes[lane].time(&launcher, index, course, rules)?;
            }
            bar.inc(1);
        }
    }
    drop(bar);
    launcher.finish()?;

    let inputs = courses.iter().enumerate().map(|(index, course)| {
        let timings = lanes.iter().filter_map(|lane| lane.timing(index));
        Input::new(&course.name, course.case.cells() as u64, timings.collect())
    });
    let mut results = Results::new(suite_of(problem.format), &JUDGE_FLAGS.join(" "), inputs.collect());
    results.sizes = lanes.iter().filter_map(|lane| lane.size.clone()).collect();
    let race = Race { rules, export_order, lanes, results };
    race.mention_waiting();
    Ok(race)
}

fn checkout() -> Result<Checkout> {
    Checkout::find().context("--record works only in a checkout of outrun")
}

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
        let of_run = |run: &Usage| Load { wall_nanos: run.wall_nanos, cpu_nanos: run.cpu_nanos };
        let loads =
            exports.map(|lane| lane.runs.iter().flatten().map(of_run).fold(Load::default(), Load::add));
        Load::warning(loads, QUIET_LOAD).iter().for_each(|warning| note(warning));
    }

    pub fn leave_for_report(&self) -> Result<()> {
        ensure!(self.all_passed(), "a race in which a program failed is not recorded");
        note(&format!("left {}, for `outrun report`", checkout()?.leave(&self.results)?.display()));
        Ok(())
    }
}
