//! Why a flag or a setting would do nothing in this run. None is passed over in silence.

use crate::bench::plan::options::{Mode, Options};
use crate::bench::results::file::Suite;

impl Options {
    /// Why there can be no comparison with a baseline.
    pub fn why_no_verdict(&self) -> Option<&'static str> {
        self.why_idle("confidence-level")
            .or(self.baseline().is_none().then_some("there is no --baseline to compare with"))
    }

    /// `name` is a long flag without its dashes, or a variable.
    pub fn why_idle(&self, name: &str) -> Option<&'static str> {
        let Options { flags, settings, mode, suite, .. } = self;
        let unless = |holds: bool, reason| (!holds).then_some(reason);
        let measured = unless(*mode == Mode::Time, "nothing is timed");
        let timed = measured.or(unless(*suite != Suite::Why, "this benchmark counts, and times nothing"));
        let analysed = timed.filter(|_| *mode != Mode::Load);
        let by_criterion =
            analysed.or(unless(!flags.quick || *mode == Mode::Load, "--quick leaves criterion out"));
        let in_lines = by_criterion.or(unless(!self.prints_bencher(), "bencher lines replace criterion's"));
        let chosen = unless(*suite == Suite::Bench, "this benchmark has its own inputs");
        match name {
            "warm-up-time" => Some("each turn warms itself up, with one untimed run"),
            "include-ignored" | "ignored" if *mode != Mode::List => Some("no benchmark is ignored"),
            "nocapture" | "show-output" => {
                unless(*mode == Mode::Test, "a solver's output shows only in the check")
            }
            "test-threads" => Some("only one solver runs at a time"),
            "exact" => unless(flags.filter.is_some() || !flags.skip.is_empty(), "there is no filter"),
            "format" => unless(*mode == Mode::List, "it is for --list"),
            "profile-time" => unless(matches!(mode, Mode::Profile(_)), "it needs `cargo bench`"),
            "load-baseline" => unless(*mode == Mode::Load, "nothing is compared"),
            "quick" | "sample-size" | "measurement-time" | "save-baseline" | "discard-baseline" => timed,
            "baseline" | "baseline-lenient" => analysed.filter(|_| *mode != Mode::Test),
            "confidence-level" | "significance-level" | "output-format" | "noise-threshold" => analysed,
            // A benchmark run that cannot give a verdict fails.
            "OUTRUN_FAIL_IF_SLOWER" => unless(flags.bench && *mode != Mode::List, "nothing is timed"),
            "nresamples" => by_criterion,
            "verbose" => in_lines.filter(|_| timed.is_some() || self.baseline().is_none()),
            "color" => in_lines
                .or(unless(flags.verbose, "it is for the lines of --verbose"))
                .filter(|_| flags.color.as_deref() == Some("always")),
            "plotting-backend" => unless(self.draws_report(), "no report is drawn"),
            "OUTRUN_JSON" => measured,
            "OUTRUN_GRIDS" => chosen,
            "OUTRUN_SIZE" | "OUTRUN_SEED" => {
                chosen.or(unless(settings.grids.is_none(), "it shapes the workloads, not the OUTRUN_GRIDS"))
            }
            // The rest have their way in every mode.
            _ => None,
        }
    }
}
