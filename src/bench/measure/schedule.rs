//! Who is timed when.
//!
//! ```text
//!     run      batch, batch, ..      each in fresh processes
//!     batch    round, round, ..      until its share of the time is spent
//!     round    every input, shuffled
//!     input    every program, shuffled; old and new code back to back
//! ```
//!
//! A round is shorter than the machine's slow phases, so they hit all alike.

use crate::bench::analysis::samples::{Batch, Turn};
use crate::bench::plan::selection::{Benchmark, Version};
use std::io::Result;
use std::time::Duration;

/// A program that needs few samples has one turn in one batch of this many.
const RARELY: usize = 4;

/// Where times come from: worker processes, or a made-up machine in the tests.
pub trait Timer {
    fn start_batch(&mut self, batch: usize) -> Result<()>;
    /// `None` once the program has failed.
    fn turn(&mut self, benchmark: Benchmark, version: Version) -> Result<Option<Turn>>;
    /// Since the first batch began.
    fn elapsed(&self) -> Duration;
}

/// The batches of each benchmark. Those of one input must be next to each other.
pub fn sample(
    benchmarks: &[Benchmark],
    batches: usize,
    budget: Duration,
    timer: &mut impl Timer,
    random: &mut fastrand::Rng,
) -> Result<Vec<Vec<Batch>>> {
    let mut samples = vec![Vec::new(); benchmarks.len()];
    let indices = Vec::from_iter(0..benchmarks.len());
    let by_input = indices.chunk_by(|&a, &b| benchmarks[a].input == benchmarks[b].input);
    let mut order: Vec<Vec<usize>> = by_input.map(<[usize]>::to_vec).collect();
    for batch in 0..batches {
        timer.start_batch(batch)?;
        let mut this = vec![Batch::default(); benchmarks.len()];
        let end = budget.mul_f64((batch + 1) as f64 / batches as f64);
        for round in 0.. {
            let mut is_anyone_left = false;
            random.shuffle(&mut order);
            order.iter_mut().for_each(|programs| random.shuffle(programs));
            for &index in order.iter().flatten() {
                let (benchmark, turns) = (benchmarks[index], &mut this[index]);
                if benchmark.needs_few_samples && (round > 0 || batch % RARELY != 0) {
                    continue;
                }
                let mut versions = Vec::from_iter(benchmark.versions());
                random.shuffle(&mut versions);
                for version in versions {
                    let turn = timer.turn(benchmark, version)?;
                    is_anyone_left |= turn.is_some();
                    if version == Version::New { &mut turns.new } else { &mut turns.old }.extend(turn);
                }
            }
            if timer.elapsed() >= end || !is_anyone_left {
                break;
            }
        }
        samples.iter_mut().zip(this).for_each(|(all, batch)| all.push(batch));
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::analysis::changes::{Criteria, Verdict};
    use crate::bench::analysis::statistics::{mean, Ratio};
    use fastrand::Rng;

    /// Slow phases of seconds that cost 1.8x, spikes, jitter, and a bias for each process.
    struct MadeUpMachine {
        new_over_old: f64,
        random: Rng,
        seconds: f64,
        phase_ends: f64,
        is_slow: bool,
        bias: [f64; 2],
    }

    impl Timer for MadeUpMachine {
        fn start_batch(&mut self, _: usize) -> Result<()> {
            self.bias = [(); 2].map(|()| 0.97 + 0.06 * self.random.f64());
            Ok(())
        }

        fn turn(&mut self, _: Benchmark, version: Version) -> Result<Option<Turn>> {
            if self.seconds > self.phase_ends {
                (self.is_slow, self.phase_ends) =
                    (!self.is_slow, self.seconds + 1.0 + 4.0 * self.random.f64());
            }
            let when = |holds: bool, factor: f64| if holds { factor } else { 1.0 };
            let work = 4e6 * when(version == Version::New, self.new_over_old) * self.bias[version as usize];
            let noise = (0.9 + 0.2 * self.random.f64()) * when(self.random.f64() < 0.03, 4.0);
            let nanos = work * noise * when(self.is_slow, 1.8);
            self.seconds += 2.0 * nanos / 1e9;
            Ok(Some(Turn { nanos, runs: 1 }))
        }

        fn elapsed(&self) -> Duration {
            Duration::from_secs_f64(self.seconds)
        }
    }

    /// Two programs on four inputs, and on the last input a third that needs few samples.
    fn run(seed: u64, new_over_old: f64) -> Vec<Vec<Batch>> {
        let benchmark = |index: usize| Benchmark {
            input: (index / 2).min(3),
            program: index,
            needs_few_samples: index == 8,
            has_old: index < 8,
        };
        let random = Rng::with_seed(seed);
        let mut machine = MadeUpMachine {
            new_over_old,
            random,
            seconds: 0.0,
            phase_ends: 0.0,
            is_slow: false,
            bias: [1.0; 2],
        };
        let benchmarks = Vec::from_iter((0..9).map(benchmark));
        sample(&benchmarks, 16, Duration::from_secs(20), &mut machine, &mut Rng::with_seed(!seed)).unwrap()
    }

    fn ratios(new_over_old: f64) -> Vec<Ratio> {
        let ratio =
            |batches: Vec<Batch>| Ratio::of_logs(&Vec::from_iter(batches.iter().map(Batch::log_ratio)), 0.95);
        (0..125).flat_map(|seed| run(seed, new_over_old).into_iter().take(8).map(ratio)).collect()
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20() {
        let held = ratios(1.0).iter().filter(|ratio| ratio.may_be_one()).count();
        assert!((925..=975).contains(&held), "{held} of 1000");
    }

    #[test]
    fn a_change_of_a_tenth_is_seen_and_none_is_not() {
        let verdicts = |truth| ratios(truth).into_iter().map(|ratio| Criteria::USUAL.verdict(ratio));
        let false_alarms = verdicts(1.0).filter(|it| matches!(it, Verdict::Faster | Verdict::Slower)).count();
        assert!(false_alarms <= 10, "{false_alarms} of 1000");
        for (truth, verdict) in [(1.1, Verdict::Slower), (1.0 / 1.1, Verdict::Faster)] {
            let right = verdicts(truth).filter(|&found| found == verdict).count();
            assert!(right >= 920, "{right} of 1000 at {truth}");
        }
    }

    #[test]
    fn the_same_work_gets_the_same_figure_on_every_input() {
        for seed in 0..20 {
            let figure =
                |batches: &Vec<Batch>| mean(&Vec::from_iter(batches.iter().filter_map(Batch::nanos)));
            let figures = Vec::from_iter(run(seed, 1.0)[..8].iter().map(figure));
            assert!(figures.iter().all(|a| figures.iter().all(|b| a / b < 1.15)), "{figures:?}");
        }
    }

    #[test]
    fn a_program_that_needs_few_samples_gets_few() {
        assert_eq!(run(0, 1.0)[8].iter().map(|batch| batch.new.len()).sum::<usize>(), 4);
    }
}
