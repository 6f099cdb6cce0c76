//! What the benchmarks share.
//!
//! Criterion times one program after another, which suits its baselines and its
//! HTML report. A ranking needs more: on a busy machine, speed drifts by more
//! than the best back ends differ. So whatever criterion ran on an input then
//! runs again in turns, and the ranking is made from those samples.

use criterion::{Criterion, SamplingMode};
use outrun::tools::results::checkout::Checkout;
use outrun::tools::results::{ranking, Input, Machine, Results, Spread, Suite, Timing};
use outrun::{oracle, Escape, Format, Grid, Reader, Solver};
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A turn repeats a quick program for this long, so that it is timed warm.
const TURN: Duration = Duration::from_millis(4);
const TIME_IN_TURNS: Duration = Duration::from_secs(3);
const FEWEST_TURNS: usize = 7;

/// An input's text. Only a benchmark that passes the filter makes it.
pub type Text<'a> = LazyCell<(Vec<u8>, Format), Box<dyn FnOnce() -> (Vec<u8>, Format) + 'a>>;

pub struct Contestant<'a> {
    pub name: &'a str,
    pub is_yardstick: bool,
    /// `None` only reads.
    pub solver: Option<&'a dyn Solver>,
}

impl<'a> Contestant<'a> {
    pub fn new(name: &'a str, solver: &'a dyn Solver) -> Self {
        Contestant { name, is_yardstick: false, solver: Some(solver) }
    }

    /// The timed work: from text to answers, with all that it allocates.
    fn run(&self, text: &Text) -> Vec<Option<Escape>> {
        grids(text).map(|grid| self.solver.and_then(|solver| solver.solve(&grid))).collect()
    }

    /// The oracle is slow on a large grid, so answers that it has `accepted` for this text do not go to it again.
    fn check(&self, input: &str, text: &Text, accepted: &mut Vec<Vec<Option<Escape>>>) {
        let answers = self.run(text);
        if self.solver.is_none() || accepted.contains(&answers) {
            return;
        }
        for (grid, &answer) in grids(text).zip(&answers) {
            if let Err(mismatch) = oracle::check(&grid, answer) {
                fail(format!("{} is wrong on {input}: {mismatch}", self.name));
            }
        }
        accepted.push(answers);
    }

    fn take_turn(&self, text: &Text) -> f64 {
        let (start, mut runs) = (Instant::now(), 0);
        while start.elapsed() < TURN || runs == 0 {
            black_box(self.run(text));
            runs += 1;
        }
        start.elapsed().as_nanos() as f64 / f64::from(runs)
    }
}

pub fn grids<'a>(text: &'a Text) -> impl Iterator<Item = Grid> + 'a {
    let (bytes, format) = &**text;
    let reader = Reader::new(black_box(&bytes[..]), Some(*format)).expect("the text is known to be valid");
    reader.map(|grid| black_box(grid.expect("the text is known to be valid")))
}

pub fn fail(message: impl std::fmt::Display) -> ! {
    eprintln!("error: {message:#}");
    std::process::exit(1)
}

fn has_flag(flag: &str) -> bool {
    std::env::args().any(|argument| argument.split('=').next() == Some(flag))
}

pub struct Session {
    suite: Suite,
    criterion: Criterion,
    inputs: Vec<Input>,
    /// False when criterion is only testing, listing or profiling.
    is_timing: bool,
    /// Whether the run may become the report.
    pub is_full: bool,
}

impl Session {
    pub fn new(suite: Suite) -> Session {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(500))
            .sample_size(10)
            .nresamples(5000)
            .configure_from_args();
        let is_timing =
            has_flag("--bench") && !["--test", "--list", "--profile-time"].into_iter().any(has_flag);
        Session { suite, criterion, inputs: Vec::new(), is_timing, is_full: true }
    }

    /// Checks and times the contestants that pass criterion's filter.
    pub fn compare(&mut self, name: &str, text: &Text, contestants: &[Contestant]) -> Option<&mut Input> {
        let mut group = self.criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        let mut chosen: Vec<(&Contestant, Vec<f64>)> = Vec::new();
        let mut accepted = Vec::new();
        for contestant in contestants {
            let mut is_checked = false;
            group.bench_function(contestant.name, |bencher| {
                if !std::mem::replace(&mut is_checked, true) {
                    contestant.check(name, text, &mut accepted);
                    chosen.push((contestant, Vec::new()));
                }
                bencher.iter(|| contestant.run(text));
            });
        }
        group.finish();
        self.is_full &= chosen.len() == contestants.len();
        if !self.is_timing || chosen.is_empty() {
            return None;
        }

        let start = Instant::now();
        while start.elapsed() < TIME_IN_TURNS || chosen[0].1.len() < FEWEST_TURNS {
            chosen.iter_mut().for_each(|(contestant, samples)| samples.push(contestant.take_turn(text)));
        }
        let timings = chosen.into_iter().map(|(contestant, samples)| Timing {
            program: contestant.name.to_owned(),
            yardstick: contestant.is_yardstick,
            nanos: Spread::of(samples),
            process: None,
        });
        let cells = grids(text).map(|grid| (grid.rows() * grid.cols()) as u64).sum();
        self.inputs.push(Input {
            name: name.to_owned(),
            cells,
            mean_front: None,
            timings: timings.collect(),
        });
        self.inputs.last_mut()
    }

    /// Prints the results, and leaves a full run for `outrun report`.
    pub fn finish(self) {
        self.criterion.final_summary();
        let extra = option_env!("RUSTFLAGS").map_or(String::new(), |flags| format!(" with {flags}"));
        let profile = if cfg!(debug_assertions) { "a debug profile" } else { "cargo's bench profile" };
        let results = Results::new(self.suite, Machine::this(&format!("{profile}{extra}")), self.inputs);
        let is_full = self.is_full && self.is_timing;
        if has_flag("--bench") {
            Checkout(env!("CARGO_MANIFEST_DIR").into())
                .leave(&results, is_full)
                .unwrap_or_else(|error| fail(error));
        }
        if !results.inputs.is_empty() {
            let next = if is_full {
                "`cargo run --release -- report` records this run."
            } else {
                "This run is partial or on other grids, so it cannot become the report."
            };
            println!("\n{next}\n\n{}", ranking::summary(&results));
        }
    }
}
