//! The contents of a results file.

use crate::bench::console::while_trying;
use crate::bench::results::machine::Machine;
use crate::bench::results::verdicts::{Change, Criteria, Overall};
use crate::files;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::{Error, Result};
use std::path::Path;

pub(crate) const FORMAT_VERSION: u64 = 5;

/// What kind of run it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Suite {
    /// `cargo bench`: warm, from text to answer.
    Bench,
    /// `outrun race` on a large grid, or on the user's: whole processes.
    Race,
    /// `outrun race` on the 50x50 grids of `boj3055`.
    #[serde(rename = "race-small")]
    SmallRace,
    /// Time and memory as grids grow.
    Growth,
    /// Solvers with one ingredient swapped.
    Parts,
    /// Simulated instructions, branches and cache misses.
    Why,
    /// `outrun race` in `boj5427`, whose inputs start with a count of cases.
    #[serde(rename = "race-cases")]
    CasesRace,
    /// `outrun race` in `cses1194`, which wants the route.
    #[serde(rename = "race-route")]
    RouteRace,
}

impl Suite {
    /// Every suite.
    pub fn all() -> &'static [Suite] {
        use Suite::*;
        &[Bench, Race, SmallRace, Growth, Parts, Why, CasesRace, RouteRace]
    }

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["bench", "race", "race-small", "growth", "parts", "why", "race-cases", "race-route"][self as usize]
    }
}

/// One run of one suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    pub(crate) format_version: u64,
    /// What kind of run it was.
    pub suite: Suite,
    /// Where it ran.
    pub machine: Machine,
    /// The figures.
    pub inputs: Vec<Input>,
    /// The comparison with a baseline, if there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
    /// That comparison for each program over all the inputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overall: Option<Vec<Overall>>,
    /// What the intervals and verdicts are held to. `None` is 95% and 2%.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub criteria: Option<Criteria>,
    /// In a race, each export's size; in a recorded `bench` run, that of each solver's own code.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<Size>,
}

/// Every program's figures on one input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The workload's or the file's name.
    pub name: String,
    /// In all of its grids.
    pub cells: u64,
    /// Only in [`Suite::Parts`]: the cells that the runner and the hazard reach in an average level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_front: Option<u64>,
    /// Empty only in [`Suite::Why`].
    pub timings: Vec<Timing>,
    /// Only in [`Suite::Why`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<Counts>,
}

/// One program's time on one input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// The solver, variant or command.
    pub program: String,
    /// Shown for scale, and not ranked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub yardstick: bool,
    /// Of the batches, or in a race of the runs.
    pub nanos: Spread,
    /// Nanoseconds in each batch of the run that the program took part in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub batches: Vec<Option<f64>>,
    /// Where a whole process was measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub process: Option<Usage>,
}

/// The quartiles of some samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    /// How many there were.
    pub samples: usize,
    /// The lower quartile.
    pub q1: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub q3: f64,
}

/// What a whole process used. Over several runs: median times, and the highest peak.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// From its start to its end.
    pub wall_nanos: f64,
    /// User and system time.
    pub cpu_nanos: f64,
    /// Resident memory.
    pub peak_bytes: u64,
}

/// What valgrind counted in one search. All but the memory is for each cell visited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The solver.
    pub program: String,
    /// Instructions run.
    pub instructions: f64,
    /// Branches that a simple predictor gets wrong.
    pub mispredictions: f64,
    /// Misses of a 32 KB first-level data cache.
    pub cache_misses: f64,
    /// The most heap in use at once, the reader's and the grid's included. It is 0 if it was not measured,
    /// under a global allocator that does not use `malloc`.
    pub heap_bytes: u64,
}

/// How much source code a program is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Size {
    /// The solver.
    pub program: String,
    /// Its lines.
    pub lines: usize,
    /// Its bytes.
    pub bytes: usize,
    /// Whether it has any `unsafe`.
    pub has_unsafe: bool,
    /// In a race, the CPU time that the compiler took on it. Files before version 4 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compile_nanos: Option<u64>,
}

impl Size {
    /// Measures `source`.
    pub fn of(program: &str, source: &str) -> Size {
        let (lines, bytes, has_unsafe) = (source.lines().count(), source.len(), source.contains("unsafe"));
        Size { program: program.to_owned(), lines, bytes, has_unsafe, compile_nanos: None }
    }
}

impl Spread {
    /// Half the interquartile range, as a percentage of the median.
    pub fn percent(self) -> f64 {
        50.0 * (self.q3 - self.q1) / self.median
    }

    /// There must be at least one sample.
    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Spread {
        let mut sorted = Vec::from_iter(samples);
        sorted.sort_by(f64::total_cmp);
        let quartile = |quarter: usize| sorted[((sorted.len() - 1) * quarter + 2) / 4].round().max(1.0);
        Spread { samples: sorted.len(), q1: quartile(1), median: quartile(2), q3: quartile(3) }
    }
}

impl Usage {
    /// What one run used.
    pub fn new(wall_nanos: f64, cpu_nanos: f64, peak_bytes: u64) -> Usage {
        Usage { wall_nanos, cpu_nanos, peak_bytes }
    }

    pub(crate) fn of(runs: &[Usage]) -> Usage {
        Usage {
            wall_nanos: Spread::of(runs.iter().map(|run| run.wall_nanos)).median,
            cpu_nanos: Spread::of(runs.iter().map(|run| run.cpu_nanos)).median,
            peak_bytes: runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0),
        }
    }
}

impl Timing {
    /// The timing of some whole processes, or `None` if there are none.
    pub fn of_runs(program: &str, yardstick: bool, runs: &[Usage]) -> Option<Timing> {
        (!runs.is_empty()).then(|| Timing {
            program: program.to_owned(),
            yardstick,
            nanos: Spread::of(runs.iter().map(|run| run.wall_nanos)),
            batches: Vec::new(),
            process: Some(Usage::of(runs)),
        })
    }

    pub(crate) fn of_batches(program: &str, yardstick: bool, batches: Vec<Option<f64>>) -> Timing {
        let nanos = Spread::of(batches.iter().flatten().copied());
        Timing { program: program.to_owned(), yardstick, nanos, batches, process: None }
    }

    /// The nanoseconds that tables show: the mean of the batches, as criterion
    /// has it, or the median where there are none.
    pub fn typical_nanos(&self) -> f64 {
        let batches = Vec::from_iter(self.batches.iter().flatten().copied());
        if batches.is_empty() {
            self.nanos.median
        } else {
            batches.iter().sum::<f64>() / batches.len() as f64
        }
    }

    fn is_sound(&self) -> bool {
        let Spread { q1, median, q3, samples } = self.nanos;
        let are_batches_sound = self.batches.iter().flatten().all(|&nanos| nanos >= 1.0);
        samples > 0 && (1.0..=median).contains(&q1) && median <= q3 && are_batches_sound
    }
}

impl Input {
    /// An input and its timings.
    pub fn new(name: &str, cells: u64, timings: Vec<Timing>) -> Input {
        Input { name: name.to_owned(), cells, mean_front: None, timings, counts: Vec::new() }
    }

    /// One program's timing, if it ran here.
    pub fn timing(&self, program: &str) -> Option<&Timing> {
        self.timings.iter().find(|timing| timing.program == program)
    }
}

impl Results {
    /// A run on this machine, of code built with `flags`.
    pub fn new(suite: Suite, flags: &str, inputs: Vec<Input>) -> Results {
        let (format_version, machine, sizes) = (FORMAT_VERSION, Machine::this(flags), Vec::new());
        Results {
            format_version,
            suite,
            machine,
            inputs,
            changes: None,
            overall: None,
            criteria: None,
            sizes,
        }
    }

    /// Reads a results file of this or any earlier version.
    pub fn load(path: &Path) -> Result<Results> {
        let read = || {
            let text = fs::read_to_string(path)?;
            let text = text.trim_start_matches('\u{FEFF}');
            let refuse = |cause: String| Err(Error::other(cause));
            let json: serde_json::Value = serde_json::from_str(text)?;
            match json["format_version"].as_u64() {
                Some(1..=FORMAT_VERSION) => {}
                Some(other) => {
                    return refuse(format!(
                        "it has format version {other}, and this outrun reads 1 to {FORMAT_VERSION}"
                    ))
                }
                None => return refuse("it has no format_version".to_owned()),
            }
            let mut results: Results = serde_json::from_str(text)?;
            results.migrate(&json);
            let is_sound = |input: &&Input| {
                input.cells > 0
                    && input.timings.len() + input.counts.len() > 0
                    && input.timings.iter().all(Timing::is_sound)
            };
            match results.inputs.iter().find(|input| !is_sound(input)) {
                Some(input) => refuse(format!("the figures for {} are missing or impossible", input.name)),
                None if results.inputs.is_empty() => refuse("it has no inputs".to_owned()),
                None => Ok(results),
            }
        };
        read().map_err(while_trying(format!("use {}", path.display())))
    }

    /// Writes a results file. An older file is replaced only by a whole one.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::replace(path, |out| out.write_all(self.to_json().as_bytes()))
    }

    /// The text of a results file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("results are plain data") + "\n"
    }

    /// The programs that were timed, in the order first met.
    pub fn programs(&self) -> Vec<&str> {
        let mut programs = Vec::new();
        for timing in self.inputs.iter().flat_map(|input| &input.timings) {
            if !programs.contains(&timing.program.as_str()) {
                programs.push(timing.program.as_str());
            }
        }
        programs
    }

    pub(crate) fn criteria(&self) -> Criteria {
        self.criteria.unwrap_or(Criteria::USUAL)
    }

    /// One program's size, if that was measured.
    pub fn size(&self, program: &str) -> Option<&Size> {
        self.sizes.iter().find(|size| size.program == program)
    }
}
