//! Times as they were taken.

use crate::bench::analysis::statistics::{middle_half, sort_by_figure, trimmed_mean};
use serde::{Deserialize, Serialize};

/// Some runs, and their time together.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Turn {
    pub nanos: f64,
    pub runs: u64,
}

impl Turn {
    pub fn each(self) -> f64 {
        self.nanos / self.runs as f64
    }

    /// The turns that count, added up.
    pub fn middle_half(turns: &[Turn]) -> Option<Turn> {
        let mut turns = turns.to_vec();
        sort_by_figure(&mut turns, |turn| turn.each());
        let add = |a: Turn, b: Turn| Turn { nanos: a.nanos + b.nanos, runs: a.runs + b.runs };
        middle_half(&turns).iter().copied().reduce(add)
    }
}

/// One benchmark's turns in one batch. `old[i]` was timed next to `new[i]`.
#[derive(Clone, Default)]
pub struct Batch {
    pub new: Vec<Turn>,
    pub old: Vec<Turn>,
}

impl Batch {
    pub fn nanos(&self) -> Option<f64> {
        Turn::middle_half(&self.new).map(|turns| turns.each().round().max(1.0))
    }

    /// The logarithm of new over old.
    pub fn log_ratio(&self) -> f64 {
        trimmed_mean(
            self.new.iter().zip(&self.old).map(|(new, old)| (new.each() / old.each()).ln()).collect(),
        )
    }
}

/// One benchmark's samples: for each batch, the runs that count and their time.
#[derive(Clone, Serialize, Deserialize)]
pub struct Samples {
    pub input: String,
    pub program: String,
    /// The first baselines did not store it.
    pub cells: Option<u64>,
    /// Of the input's text. Earlier releases did not store it.
    pub checksum: Option<u32>,
    pub batches: Vec<Turn>,
}

impl Samples {
    /// Whether both are of the same grids, as far as they say.
    pub fn has_input_of(&self, other: &Samples) -> bool {
        self.cells.zip(other.cells).is_none_or(|(a, b)| a == b)
            && self.checksum.zip(other.checksum).is_none_or(|(a, b)| a == b)
    }

    pub fn nanos(&self) -> Vec<f64> {
        self.batches.iter().map(|batch| batch.each()).collect()
    }
}
