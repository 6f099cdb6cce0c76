//! Whether a run has timed enough.
//!
//! It looks only at how wide the intervals are, and never at where they lie. To stop as soon as a verdict was
//! clear would make false verdicts far more common than the intervals say.

use crate::bench::analysis::samples::Batch;
use crate::bench::analysis::statistics::{column_means, mean, paired_ratio, sort_by_figure};
use std::collections::BTreeMap;

/// The most that an interval may reach either way: over all the inputs, and on one. A change is often of a few
/// percent, and solvers are much further apart than that.
const FOR_CHANGES: [f64; 2] = [1.02, 1.04];
const FOR_A_RANKING: [f64; 2] = [1.03, 1.10];
/// This share of each kind may be wider. Of very many a few always are, and so are those of a threaded solver.
const STRAGGLERS: f64 = 0.2;
/// But no solver's overall interval may reach further than this, so that each gets a verdict.
const WIDEST: f64 = 1.08;

/// One solver's batches on one input.
pub struct Series<'a> {
    pub input: usize,
    pub program: usize,
    pub batches: &'a [Batch],
}

/// Of the ratios that the run is for: new code to old if there is any, and else each solver to the fastest.
pub fn are_narrow(all: &[Series], confidence: f64) -> bool {
    let reach = |logs: &[f64]| {
        let interval = paired_ratio(logs, confidence);
        interval.high / interval.ratio
    };
    let (ratios, [overall, on_one_input]) = match to_old_code(all) {
        none if none.is_empty() => (to_the_fastest(all), FOR_A_RANKING),
        changes => (changes, FOR_CHANGES),
    };
    let mut by_program = BTreeMap::<usize, Vec<&[f64]>>::new();
    ratios.iter().for_each(|(program, logs)| by_program.entry(*program).or_default().push(logs));
    let solvers = Vec::from_iter(by_program.values().map(|rows| reach(&column_means(rows))));
    let benchmarks = Vec::from_iter(ratios.iter().map(|(_, logs)| reach(logs)));
    let are_mostly_within = |reaches: &[f64], most: f64| {
        reaches.iter().filter(|&&reach| reach > most).count() as f64 <= STRAGGLERS * reaches.len() as f64
    };
    are_mostly_within(&benchmarks, on_one_input)
        && are_mostly_within(&solvers, overall)
        && solvers.iter().all(|&reach| reach <= WIDEST)
}

/// Programs, each with the logarithm of a ratio in each batch.
type Ratios = Vec<(usize, Vec<f64>)>;

fn to_old_code(all: &[Series]) -> Ratios {
    let paired = all.iter().filter(|series| series.batches.iter().all(|batch| !batch.old.is_empty()));
    paired.map(|series| (series.program, series.batches.iter().map(Batch::log_ratio).collect())).collect()
}

/// A solver with no rival has only its own times to go by.
fn to_the_fastest(all: &[Series]) -> Ratios {
    let logs = |series: &Series| {
        (series.program, Vec::from_iter(series.batches.iter().filter_map(Batch::nanos).map(f64::ln)))
    };
    let on_input = |rivals: &[Series]| {
        let mut rivals = Vec::from_iter(rivals.iter().map(logs));
        sort_by_figure(&mut rivals, |(_, logs)| -mean(logs));
        if rivals.len() > 1 {
            let (_, fastest) = rivals.pop().expect("there are several");
            rivals
                .iter_mut()
                .for_each(|(_, logs)| logs.iter_mut().zip(&fastest).for_each(|(log, best)| *log -= best));
        }
        rivals
    };
    all.chunk_by(|a, b| a.input == b.input).flat_map(on_input).collect()
}
