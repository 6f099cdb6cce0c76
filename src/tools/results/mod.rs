//! Measurements as they are stored. `docs/results-format.md` describes the files.

pub mod checkout;
mod machine;
pub mod ranking;

pub use machine::Machine;

use anyhow::{bail, Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Raise it only together with a migration in [`Results::load`].
const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suite {
    Bench,
    Race,
    Growth,
    Parts,
}

impl Suite {
    pub const ALL: [Suite; 4] = [Suite::Bench, Suite::Race, Suite::Growth, Suite::Parts];

    pub fn name(self) -> &'static str {
        ["bench", "race", "growth", "parts"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    format_version: u64,
    pub suite: Suite,
    pub machine: Machine,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub cells: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_front: Option<u64>,
    pub timings: Vec<Timing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub program: String,
    /// Shown for scale, and not ranked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub yardstick: bool,
    pub nanos: Spread,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub process: Option<Usage>,
}

/// The quartiles of some samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub samples: usize,
    pub q1: f64,
    pub median: f64,
    pub q3: f64,
}

/// What a whole process used: median times, and the highest peak.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub wall_nanos: f64,
    pub cpu_nanos: f64,
    pub peak_bytes: u64,
}

impl Spread {
    /// There must be at least one sample.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Spread {
        let mut sorted = Vec::from_iter(samples);
        sorted.sort_by(f64::total_cmp);
        let quartile = |quarter: usize| sorted[((sorted.len() - 1) * quarter + 2) / 4].round().max(1.0);
        Spread { samples: sorted.len(), q1: quartile(1), median: quartile(2), q3: quartile(3) }
    }
}

impl Usage {
    pub fn of(runs: &[Usage]) -> Usage {
        Usage {
            wall_nanos: Spread::of(runs.iter().map(|run| run.wall_nanos)).median,
            cpu_nanos: Spread::of(runs.iter().map(|run| run.cpu_nanos)).median,
            peak_bytes: runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0),
        }
    }
}

impl Input {
    pub fn timing(&self, program: &str) -> Option<&Timing> {
        self.timings.iter().find(|timing| timing.program == program)
    }
}

impl Results {
    pub fn new(suite: Suite, machine: Machine, inputs: Vec<Input>) -> Results {
        Results { format_version: FORMAT_VERSION, suite, machine, inputs }
    }

    pub fn load(path: &Path) -> Result<Results> {
        let read = || -> Result<Results> {
            let text = std::fs::read_to_string(path)?;
            let text = text.trim_start_matches('\u{FEFF}');
            match serde_json::from_str::<serde_json::Value>(text)?["format_version"].as_u64() {
                Some(FORMAT_VERSION) => {}
                Some(other) => {
                    bail!("it has format version {other}, and this outrun reads version {FORMAT_VERSION}")
                }
                None => bail!("it has no format_version"),
            }
            let results: Results = serde_json::from_str(text)?;
            let is_sound = |timing: &Timing| {
                (1.0..=timing.nanos.median).contains(&timing.nanos.q1)
                    && timing.nanos.median <= timing.nanos.q3
            };
            match results.inputs.iter().find(|input| {
                input.cells == 0 || input.timings.is_empty() || !input.timings.iter().all(is_sound)
            }) {
                Some(input) => bail!("the figures for {} are missing or impossible", input.name),
                None if results.inputs.is_empty() => bail!("it has no inputs"),
                None => Ok(results),
            }
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("results are plain data") + "\n"
    }

    /// The programs, in the order first met.
    pub fn programs(&self) -> Vec<&str> {
        let mut programs = Vec::new();
        for timing in self.inputs.iter().flat_map(|input| &input.timings) {
            if !programs.contains(&timing.program.as_str()) {
                programs.push(timing.program.as_str());
            }
        }
        programs
    }
}
