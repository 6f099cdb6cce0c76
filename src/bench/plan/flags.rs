//! The flags: all of criterion's, with the meaning and the defaults that they have here.

use crate::environment::{number, seconds, Parsed};
use clap::Parser;
use std::path::{Component, Path};

const SETTINGS: &str = "\
Settings, in the environment:
  OUTRUN_SIZE            The workloads' size, N or RxC [default: 1000]
  OUTRUN_SEED            Their seed [default: 1]
  OUTRUN_GRIDS           A file or a folder of inputs, in place of the workloads
  OUTRUN_JSON            Write the results here; it replaces only a results file or an empty one
  OUTRUN_TIME_LIMIT      Seconds that one run may take [default: 15, plus 45 for each million cells]
  OUTRUN_MEMORY_LIMIT    Megabytes that it may take [default: 1024 for each million cells, and at least 1024]
  OUTRUN_FAIL_IF_SLOWER  With 1, fail if a solver is slower overall than in the baseline, or may be by 10%
  CRITERION_HOME         Where criterion's files go [default: criterion, in the target directory]
  COLUMNS                The width that tables are fitted to [default: the terminal's, or else 80]
  RAYON_NUM_THREADS      The threads of `parallel` [default: one for each core]

Cargo runs a bench in its package's folder, so relative paths start there.";

/// Checks and times solvers in turns, and ranks them.
#[derive(Parser)]
#[command(name = "outrun", version, after_help = SETTINGS, max_term_width = 120)]
#[command(override_usage = "cargo bench -- [OPTIONS] [FILTER]")]
pub struct Flags {
    /// A regular expression over INPUT/PROGRAM, such as `maze` or `/(tiles|adaptive)`
    pub filter: Option<String>,
    /// Leave out the benchmarks whose names contain this text; it may be repeated
    #[arg(long, value_name = "TEXT")]
    pub skip: Vec<String>,
    /// Take the filter, and what --skip names, as whole names
    #[arg(long)]
    pub exact: bool,

    /// Check the answers and time nothing. Your solver, and any that the filter picks, gets the grids of `check` too
    #[arg(long, help_heading = "Instead of timing", conflicts_with = "profile_time")]
    pub test: bool,
    /// List the benchmarks
    #[arg(long, help_heading = "Instead of timing", conflicts_with = "profile_time")]
    pub list: bool,
    /// With --list: `terse` leaves out the blank lines [default: pretty]
    #[arg(long, help_heading = "Instead of timing", value_parser = ["pretty", "terse"])]
    pub format: Option<String>,
    /// Run each benchmark this long in one process, for a profiler
    #[arg(long, help_heading = "Instead of timing", value_name = "SECONDS", value_parser = profile_seconds)]
    pub profile_time: Option<f64>,

    /// Four short batches, without (pathfinding) or criterion's output
    #[arg(long, help_heading = "Timing", conflicts_with = "sample_size")]
    pub quick: bool,
    /// The number of batches [default: 10, and more until the intervals are narrow]
    #[arg(long, help_heading = "Timing", value_name = "N", value_parser = batches)]
    pub sample_size: Option<usize>,
    /// Time each benchmark for just this long [default: until the intervals are narrow, or 40 in all]
    #[arg(long, help_heading = "Timing", value_name = "SECONDS", value_parser = seconds)]
    pub measurement_time: Option<f64>,

    /// Keep this code, to be timed again by --baseline
    #[arg(short, long, help_heading = "Baselines", value_name = "NAME", value_parser = name)]
    pub save_baseline: Option<String>,
    /// Time that code in turns with this, and give verdicts
    #[arg(short, long, help_heading = "Baselines", value_name = "NAME", value_parser = name)]
    pub baseline: Option<String>,
    /// The same, but go on if there is no such baseline
    #[arg(long, help_heading = "Baselines", value_name = "NAME", value_parser = name, conflicts_with = "baseline")]
    pub baseline_lenient: Option<String>,
    /// Time nothing, and compare this baseline's stored samples with those of --baseline
    #[arg(long, help_heading = "Baselines", value_name = "NAME", value_parser = name, requires = "baseline")]
    #[arg(conflicts_with_all = ["profile_time", "save_baseline"])]
    pub load_baseline: Option<String>,
    /// Leave criterion's files and report as they are
    #[arg(long, help_heading = "Baselines", conflicts_with_all = ["save_baseline", "baseline", "baseline_lenient"])]
    pub discard_baseline: bool,
    /// The least change that gets a verdict or a rank, as a fraction [default: 0.02]
    #[arg(long, help_heading = "Baselines", value_name = "X", value_parser = threshold)]
    pub noise_threshold: Option<f64>,
    /// Of every interval, and so of ties and verdicts [default: 0.95]
    #[arg(long, help_heading = "Baselines", value_name = "X", value_parser = fraction)]
    pub confidence_level: Option<f64>,
    /// One minus the confidence level; if both are given, the stricter holds [default: 0.05]
    #[arg(long, help_heading = "Baselines", value_name = "X", value_parser = fraction)]
    pub significance_level: Option<f64>,

    /// `bencher` prints libtest's lines for each benchmark [default: criterion]
    #[arg(long, help_heading = "Output", value_name = "FORMAT", value_parser = ["criterion", "bencher"])]
    pub output_format: Option<String>,
    /// Colour in criterion's lines [default: auto]
    #[arg(short, long, alias = "colour", help_heading = "Output", value_name = "WHEN")]
    #[arg(value_parser = ["auto", "always", "never"])]
    pub color: Option<String>,
    /// Criterion's lines for each benchmark, and with a baseline the times and the ranking too
    #[arg(short, long, help_heading = "Output")]
    pub verbose: bool,
    /// No progress
    #[arg(long, help_heading = "Output", conflicts_with = "verbose")]
    pub quiet: bool,
    /// No plots or pages from criterion
    #[arg(short, long, help_heading = "Output")]
    pub noplot: bool,
    /// What draws criterion's plots [default: gnuplot if it is installed, else plotters]
    #[arg(long, help_heading = "Output", value_name = "NAME", value_parser = ["gnuplot", "plotters"])]
    pub plotting_backend: Option<String>,
    /// Resamples for criterion's own intervals [default: 1000]
    #[arg(long, help_heading = "Output", value_name = "N", value_parser = resamples)]
    pub nresamples: Option<u32>,

    /// `cargo bench` passes it, and `cargo test` does not.
    #[arg(long, hide = true)]
    pub bench: bool,
    #[arg(long, hide = true)]
    pub ignored: bool,
    #[arg(long, hide = true)]
    include_ignored: bool,
    #[arg(long, hide = true)]
    nocapture: bool,
    #[arg(long, hide = true)]
    show_output: bool,
    #[arg(long, hide = true, value_name = "N")]
    test_threads: Option<usize>,
    #[arg(long, hide = true, value_name = "SECONDS", value_parser = seconds)]
    warm_up_time: Option<f64>,
}

impl Flags {
    pub fn only_checks(&self) -> bool {
        self.test || !self.bench
    }
}

fn profile_seconds(text: &str) -> Parsed<f64> {
    number(text, |seconds| (1.0..=1e6).contains(seconds), "expected seconds, from 1 to 1000000")
}

fn batches(text: &str) -> Parsed<usize> {
    number(text, |count| (10..=65535).contains(count), "expected a number from 10 to 65535")
}

fn resamples(text: &str) -> Parsed<u32> {
    number(text, |&count| count > 1, "expected a whole number from 2")
}

fn fraction(text: &str) -> Parsed<f64> {
    number(text, |&level| 0.0 < level && level < 1.0, "expected a number between 0 and 1")
}

fn threshold(text: &str) -> Parsed<f64> {
    number(text, |share| (0.0..f64::INFINITY).contains(share), "expected a fraction such as 0.05, for 5%")
}

/// It becomes a path, which must stay inside the target directory.
fn name(text: &str) -> Parsed<String> {
    let is_plain = Path::new(text).components().all(|part| matches!(part, Component::Normal(_)));
    (is_plain && !text.is_empty()).then(|| text.to_owned()).ok_or("expected a name such as `before`")
}
