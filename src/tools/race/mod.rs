//! Ranks whole processes, started cold, as a judge sees them.

mod field;
mod output;

use self::field::{Course, Entrant, Origin, JUDGE_FLAGS};
use crate::solvers::DEFAULT;
use crate::tools::export;
use crate::tools::process::{progress_bar, Ending, Program, Runner, Verdict};
use crate::tools::results::checkout::Checkout;
use crate::tools::results::ranking::{standings, Standing};
use crate::tools::results::{Input, Machine, Results, Spread, Suite, Timing, Usage};
use crate::workloads::dice::Dice;
use crate::Format;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

const ROUNDS: usize = 31;
/// A slow program stops being timed on an input once it has had both of these.
const ENOUGH_RUNS: usize = 3;
const ENOUGH_NANOS: f64 = 1e9;

pub struct Race {
    format: Format,
    lanes: Vec<Lane>,
    /// Of the programs that never failed.
    results: Results,
}

/// An entrant, and how it has done.
struct Lane {
    entrant: Entrant,
    failure: Option<Failure>,
    /// For each course.
    runs: Vec<Vec<Usage>>,
    /// For each course, the last output accepted, which need not be checked again.
    accepted: Vec<Option<Vec<u8>>>,
}

struct Failure {
    verdict: Verdict,
    input: String,
    reason: String,
}

pub fn race(
    commands: &[String],
    folder: Option<&Path>,
    format: Option<Format>,
    time_limit: Duration,
) -> Result<Race> {
    let runner = Runner::new()?;
    let bar = progress_bar(1).with_message("preparing the inputs");
    bar.tick();
    let courses = match folder {
        Some(folder) => field::folder_courses(folder, format)?,
        None => field::workload_courses(&runner, format.unwrap_or(Format::BOJ4179))?,
    };
    let format = courses[0].case.format;

    let mut lanes: Vec<Lane> = Vec::new();
    for command in commands {
        // A name stands for one program, even if a command is given twice or is `tiles`.
        let mut name = command.clone();
        while lanes.iter().any(|lane| lane.entrant.name == name) || crate::solver(&name).is_some() {
            name.push('\'');
        }
        let entrant = Entrant { name, origin: Origin::User, program: Program::parse(command)? };
        let mut lane = Lane::new(entrant, courses.len());
        // Find a missing command before the wait for the compiler.
        lane.run(&runner, 0, &courses[0], time_limit)?;
        lanes.push(lane);
    }
    bar.set_message("building the exports");
    lanes.splice(
        0..0,
        field::build_entrants(&runner, format)?.into_iter().map(|built| Lane::new(built, courses.len())),
    );

    bar.set_length((ROUNDS * courses.len()) as u64);
    let (mut order, mut dice) = (Vec::from_iter(0..lanes.len()), Dice::new(0));
    for round in 0..ROUNDS {
        for (index, course) in courses.iter().enumerate() {
            bar.set_message(format!("round {} of {ROUNDS}", round + 1));
            // A program's time depends on what ran just before it, so the order must not repeat.
            dice.shuffle(&mut order);
            for &lane in &order {
                lanes[lane].run(&runner, index, course, time_limit)?;
            }
            bar.inc(1);
        }
    }

    let inputs = courses.iter().enumerate().map(|(index, course)| Input {
        name: course.name.clone(),
        cells: course.case.cells() as u64,
        mean_front: None,
        timings: lanes.iter().filter_map(|lane| lane.timing(index)).collect(),
    });
    let results = Results::new(Suite::Race, Machine::this(&JUDGE_FLAGS.join(" ")), inputs.collect());
    let race = Race { format, lanes, results };
    if let Some(checkout) = Checkout::find() {
        // Only the report needs this, so a read-only checkout is no reason to fail.
        _ = checkout.leave(&race.results, folder.is_none() && format == Format::BOJ4179 && race.all_passed());
    }
    Ok(race)
}

/// The export that ranks best. Within the noise, the default keeps its place.
pub fn best_export(race: &Results) -> Option<&str> {
    let is_export = |standing: &Standing| export::exportable().any(|name| name == standing.program);
    let exports = standings(race).into_iter().filter(is_export);
    exports
        .min_by_key(|standing| (standing.rank, standing.program != DEFAULT.name()))
        .map(|best| best.program)
}

impl Race {
    pub fn all_passed(&self) -> bool {
        self.lanes.iter().all(|lane| lane.failure.is_none())
    }
}

impl Lane {
    fn new(entrant: Entrant, courses: usize) -> Lane {
        Lane { entrant, failure: None, runs: vec![Vec::new(); courses], accepted: vec![None; courses] }
    }

    fn run(&mut self, runner: &Runner, index: usize, course: &Course, time_limit: Duration) -> Result<()> {
        let runs = &mut self.runs[index];
        let spent: f64 = runs.iter().map(|run| run.wall_nanos).sum();
        if self.failure.is_some()
            || runs.len() == ROUNDS
            || (runs.len() >= ENOUGH_RUNS && spent > ENOUGH_NANOS)
        {
            return Ok(());
        }
        let outcome = runner.run(&self.entrant.program, &course.path, time_limit)?;
        runs.push(outcome.usage);
        let is_known_good =
            outcome.ending == Ending::Exited(0) && self.accepted[index].as_ref() == Some(&outcome.output);
        if self.entrant.origin != Origin::Floor && !is_known_good {
            let trial = course.case.judge(outcome);
            match trial.verdict {
                Verdict::Accepted => self.accepted[index] = Some(trial.outcome.output),
                verdict => {
                    self.failure = Some(Failure { verdict, input: course.name.clone(), reason: trial.reason })
                }
            }
        }
        Ok(())
    }

    fn timing(&self, index: usize) -> Option<Timing> {
        self.failure.is_none().then(|| Timing {
            program: self.entrant.name.clone(),
            yardstick: self.entrant.origin == Origin::Floor,
            nanos: Spread::of(self.runs[index].iter().map(|run| run.wall_nanos)),
            process: Some(Usage::of(&self.runs[index])),
        })
    }
}
