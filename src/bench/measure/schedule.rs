//! Who is timed when.
//!
//! ```text
//!     run      batch, batch, ..      each in fresh processes, until the intervals are narrow
//!     batch    round, round, ..      until its share of the time is spent
//!     round    every input, shuffled
//!     input    every program, shuffled; old and new code back to back
//! ```
//!
//! A round is shorter than the machine's slow phases, so they hit all alike.

use crate::bench::analysis::precision::{are_narrow, Series};
use crate::bench::analysis::samples::{Batch, Turn};
use crate::bench::plan::options::Options;
use crate::bench::plan::selection::{Benchmark, Version};
use std::io::Result;
use std::time::Duration;

/// The fewest that criterion takes.
const LEAST_BATCHES: usize = 10;
const QUICK_BATCHES: usize = 4;
/// Those that share a `--measurement-time`.
const TIMED_BATCHES: usize = 16;
/// Unless one round takes longer.
const BATCH: Duration = Duration::from_millis(200);
/// A batch has this many rounds, if they are this short. Its sample is then their median, which ignores a spike.
const SHORT_ROUNDS: (u32, Duration) = (3, Duration::from_millis(400));
/// The cap on a run's timing: seconds for each benchmark, and the least and the most in all.
const CAP: (f64, f64, f64) = (1.25, 5.0, 40.0);

/// How long to time.
#[derive(Clone, Copy)]
pub struct Effort {
    batches: usize,
    batch: Duration,
    is_time_given: bool,
    /// Up to this, it takes more batches while the intervals are wide.
    cap: Option<Duration>,
    confidence: f64,
}

impl Effort {
    pub fn of(options: &Options, benchmarks: &[Benchmark]) -> Effort {
        let (flags, count) = (&options.flags, benchmarks.iter().flat_map(|it| it.versions()).count() as f64);
        let usual = if flags.measurement_time.is_some() { TIMED_BATCHES } else { LEAST_BATCHES };
        let batches = flags.sample_size.unwrap_or(if flags.quick { QUICK_BATCHES } else { usual });
        // A gate needs a verdict, even from a quick run.
        let is_rough = flags.quick && !options.settings.fails_if_slower;
        let is_fixed = is_rough || flags.sample_size.is_some() || flags.measurement_time.is_some();
        Effort {
            batches,
            batch: flags
                .measurement_time
                .map_or(BATCH, |each| Duration::from_secs_f64(each * count / batches as f64)),
            is_time_given: flags.measurement_time.is_some(),
            cap: (!is_fixed).then(|| Duration::from_secs_f64((CAP.0 * count).clamp(CAP.1, CAP.2))),
            confidence: options.criteria().confidence_level,
        }
    }
}

/// Why the timing ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    AsAsked,
    Narrow,
    Capped(Duration),
}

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
    effort: Effort,
    timer: &mut impl Timer,
    random: &mut fastrand::Rng,
) -> Result<(Vec<Vec<Batch>>, End)> {
    let (mut samples, mut taken) = (vec![Vec::new(); benchmarks.len()], 0);
    loop {
        let batch = take_batch(benchmarks, taken, effort, timer, random)?;
        samples.iter_mut().zip(batch).for_each(|(all, batch)| all.push(batch));
        taken += 1;
        let end = match effort.cap {
            _ if taken < effort.batches => continue,
            None => End::AsAsked,
            Some(_) if are_narrow(&solvers_left(benchmarks, &samples), effort.confidence) => End::Narrow,
            Some(cap) if timer.elapsed() >= cap => End::Capped(cap),
            Some(_) => continue,
        };
        return Ok((samples, end));
    }
}

/// Rounds until the batch's share of the time is spent, and at least one.
fn take_batch(
    benchmarks: &[Benchmark],
    number: usize,
    effort: Effort,
    timer: &mut impl Timer,
    random: &mut fastrand::Rng,
) -> Result<Vec<Batch>> {
    let indices = Vec::from_iter(0..benchmarks.len());
    let by_input = indices.chunk_by(|&a, &b| benchmarks[a].input == benchmarks[b].input);
    let mut order: Vec<Vec<usize>> = by_input.map(<[usize]>::to_vec).collect();
    let mut batch = vec![Batch::default(); benchmarks.len()];
    timer.start_batch(number)?;
    let (start, end) = (timer.elapsed(), effort.batch * (number as u32 + 1));
    for round in 0.. {
        let mut is_anyone_left = false;
        random.shuffle(&mut order);
        order.iter_mut().for_each(|programs| random.shuffle(programs));
        for &index in order.iter().flatten() {
            let (benchmark, turns) = (benchmarks[index], &mut batch[index]);
            if benchmark.needs_few_samples && (number, round) != (0, 0) {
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
        let is_short = !effort.is_time_given && timer.elapsed() - start < SHORT_ROUNDS.1 * (round + 1);
        let wants_more = timer.elapsed() < end || (is_short && round + 1 < SHORT_ROUNDS.0);
        if !wants_more || !is_anyone_left {
            break;
        }
    }
    Ok(batch)
}

/// Those that have not failed.
fn solvers_left<'a>(benchmarks: &[Benchmark], samples: &'a [Vec<Batch>]) -> Vec<Series<'a>> {
    let solvers = benchmarks.iter().zip(samples).filter(|(benchmark, _)| !benchmark.is_yardstick);
    let series =
        solvers.map(|(&Benchmark { input, program, .. }, batches)| Series { input, program, batches });
    series.filter(|series| series.batches.iter().all(|batch| !batch.new.is_empty())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::analysis::statistics::{mean, paired_ratio};
    use crate::bench::results::{Criteria, Ratio, Verdict};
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
        run_until(20, seed, new_over_old).0
    }

    fn run_until(cap: u64, seed: u64, new_over_old: f64) -> (Vec<Vec<Batch>>, End) {
        let benchmark = |index: usize| Benchmark {
            input: (index / 2).min(3),
            program: index,
            needs_few_samples: index == 8,
            is_yardstick: index == 8,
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
        let effort = Effort {
            batches: LEAST_BATCHES,
            batch: BATCH,
            is_time_given: false,
            cap: Some(Duration::from_secs(cap)),
            confidence: 0.95,
        };
        sample(&benchmarks, effort, &mut machine, &mut Rng::with_seed(!seed)).unwrap()
    }

    fn ratios(new_over_old: f64) -> Vec<Ratio> {
        let ratio =
            |batches: Vec<Batch>| paired_ratio(&Vec::from_iter(batches.iter().map(Batch::log_ratio)), 0.95);
        (0..125).flat_map(|seed| run(seed, new_over_old).into_iter().take(8).map(ratio)).collect()
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20() {
        let held = ratios(1.0).iter().filter(|ratio| (ratio.low..ratio.high).contains(&1.0)).count();
        assert!((925..=975).contains(&held), "{held} of 1000");
    }

    #[test]
    fn a_change_of_a_tenth_is_seen_and_none_is_not() {
        let verdicts = |truth| ratios(truth).into_iter().map(|ratio| Criteria::USUAL.verdict(ratio));
        let false_alarms = verdicts(1.0).filter(|it| matches!(it, Verdict::Faster | Verdict::Slower)).count();
        assert!(false_alarms <= 10, "{false_alarms} of 1000");
        for (truth, verdict) in [(1.1, Verdict::Slower), (1.0 / 1.1, Verdict::Faster)] {
            let right = verdicts(truth).filter(|&found| found == verdict).count();
            assert!(right >= 900, "{right} of 1000 at {truth}");
        }
    }

    #[test]
    fn the_same_work_gets_the_same_figure_on_every_input() {
        for seed in 0..20 {
            let figure =
                |batches: &Vec<Batch>| mean(&Vec::from_iter(batches.iter().filter_map(Batch::nanos)));
            let figures = Vec::from_iter(run(seed, 1.0)[..8].iter().map(figure));
            assert!(figures.iter().all(|a| figures.iter().all(|b| a / b < 1.2)), "{figures:?}");
        }
    }

    #[test]
    fn a_program_that_needs_few_samples_gets_few() {
        assert_eq!(run(0, 1.0)[8].iter().map(|batch| batch.new.len()).sum::<usize>(), 1);
    }

    #[test]
    fn the_end_depends_on_the_noise_and_not_on_the_verdict() {
        let ends = [(600, 1.0), (600, 0.5), (1, 0.5)].map(|(cap, truth)| run_until(cap, 0, truth));
        assert_eq!(
            ends.each_ref().map(|it| it.1),
            [End::Narrow, End::Narrow, End::Capped(Duration::from_secs(1))]
        );
        assert_eq!(ends.map(|it| it.0[0].len() > LEAST_BATCHES), [true, true, false]);
    }
}
