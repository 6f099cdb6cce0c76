//! Did the change help? New code against a baseline.

use crate::bench::analysis::statistics::{column_means, Ratio, TOO_WIDE};
use crate::bench::text::Table;
use serde::{Deserialize, Serialize};

const ALL_SOLVERS: &str = "all solvers";

/// What it takes for a difference to count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Criteria {
    /// Of every interval, as a fraction.
    pub confidence_level: f64,
    /// The least change that is called one, as a fraction.
    pub noise_threshold: f64,
}

/// How one program's time on one input compares with a baseline's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The input's name.
    pub input: String,
    /// The program's name.
    pub program: String,
    /// New over old.
    #[serde(flatten)]
    pub ratio: Ratio,
    /// What the interval shows.
    pub verdict: Verdict,
}

/// The same over all the inputs: the geometric mean of one program's changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overall {
    /// The program's name, or `all solvers`.
    pub program: String,
    /// New over old.
    #[serde(flatten)]
    pub ratio: Ratio,
    /// What the interval shows.
    pub verdict: Verdict,
}

/// What a comparison with a baseline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The whole interval is below the baseline by more than the noise threshold, 2% by default.
    Faster,
    /// The whole interval is that far above it.
    Slower,
    /// Neither, and the whole interval is within 10% of the baseline.
    Same,
    /// Neither, and it is not: the run was too noisy to tell.
    Unclear,
}

impl Criteria {
    /// Code that only moved in memory can differ by nearly 2%.
    pub(crate) const USUAL: Criteria = Criteria { confidence_level: 0.95, noise_threshold: 0.02 };

    pub(crate) fn verdict(self, ratio: Ratio) -> Verdict {
        if ratio.low > 1.0 + self.noise_threshold {
            Verdict::Slower
        } else if ratio.high < 1.0 / (1.0 + self.noise_threshold) {
            Verdict::Faster
        } else if ratio.reaches_past(self.too_wide()) {
            Verdict::Unclear
        } else {
            Verdict::Same
        }
    }

    /// The change that an interval must rule out, as a factor.
    pub(crate) fn too_wide(self) -> f64 {
        TOO_WIDE.max(1.0 + self.noise_threshold)
    }

    /// Such as `95% interval`.
    pub(crate) fn heading(self) -> String {
        format!("{}% interval", (self.confidence_level * 1e14).round() / 1e12)
    }
}

/// The logarithms of new over old for one benchmark: for each batch if paired, else for each turn.
pub struct Logs<'a> {
    pub input: &'a str,
    pub program: &'a str,
    pub is_yardstick: bool,
    pub values: Vec<f64>,
}

pub struct Comparison<'a> {
    pub benchmarks: Vec<Logs<'a>>,
    pub is_paired: bool,
    pub criteria: Criteria,
}

impl Comparison<'_> {
    /// The geometric mean of the benchmarks that are `wanted`, if there are any.
    fn ratio(&self, wanted: impl Fn(&Logs) -> bool) -> Option<Ratio> {
        let rows =
            Vec::from_iter(self.benchmarks.iter().filter(|logs| wanted(logs)).map(|logs| &logs.values[..]));
        let estimate = if self.is_paired { Ratio::of_logs } else { Ratio::unpaired };
        (!rows.is_empty()).then(|| estimate(&column_means(&rows), self.criteria.confidence_level))
    }

    pub fn changes(&self) -> Vec<Change> {
        let change = |logs: &Logs| {
            let is_it = |other: &Logs| (other.input, other.program) == (logs.input, logs.program);
            let Overall { program, ratio, verdict } = self.judge(logs.program, is_it)?;
            Some(Change { input: logs.input.to_owned(), program, ratio, verdict })
        };
        self.benchmarks.iter().filter_map(change).collect()
    }

    fn judge(&self, program: &str, wanted: impl Fn(&Logs) -> bool) -> Option<Overall> {
        let ratio = self.ratio(wanted)?;
        Some(Overall { program: program.to_owned(), ratio, verdict: self.criteria.verdict(ratio) })
    }

    /// Each program, and if there are several, all the solvers together.
    pub fn overall(&self) -> Vec<Overall> {
        let mut rows: Vec<Overall> = Vec::new();
        for &Logs { program, .. } in &self.benchmarks {
            if rows.iter().all(|row| row.program != program) {
                rows.extend(self.judge(program, |logs| logs.program == program));
            }
        }
        if rows.len() > 1 {
            rows.extend(self.judge(ALL_SOLVERS, |logs| !logs.is_yardstick));
        }
        rows
    }

    /// The solvers with this overall verdict that may be slower: an unclear one may also be only faster or the same.
    pub fn suspects(&self, verdict: Verdict) -> Vec<String> {
        let is_solver =
            |name: &str| self.benchmarks.iter().any(|logs| logs.program == name && !logs.is_yardstick);
        let may_be_slower =
            |ratio: Ratio| verdict == Verdict::Slower || ratio.high > self.criteria.too_wide();
        let rows =
            self.overall().into_iter().filter(|row| row.verdict == verdict && may_be_slower(row.ratio));
        rows.map(|row| row.program).filter(|name| is_solver(name)).collect()
    }

    /// Every benchmark, and then every program overall.
    pub fn table(&self) -> Table {
        self.table_of(&self.changes(), &self.overall())
    }

    pub fn table_of(&self, changes: &[Change], overall: &[Overall]) -> Table {
        let mut table = Table::new(["Input", "Program", "New / old", &self.criteria.heading(), "Verdict"]);
        let mut add = |input: &str, program: &str, ratio: Ratio| {
            let verdict = format!("{:?}", self.criteria.verdict(ratio)).to_lowercase();
            let Ratio { ratio, low, high } = ratio;
            table.push([input, program, &format!("{ratio:.3}"), &format!("{low:.3} to {high:.3}"), &verdict]);
        };
        changes.iter().for_each(|change| add(&change.input, &change.program, change.ratio));
        overall.iter().for_each(|row| add("overall", &row.program, row.ratio));
        table
    }

    /// What a reader of the verdicts must know, if they are unpaired.
    pub fn caveat(&self) -> Option<&'static str> {
        (!self.is_paired).then_some(
            "This comparison is unpaired: it is with stored times, so the machine's drift since then counts as change.\n\
             To time old and new code in turns, use --save-baseline, then --baseline alone.",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comparison(criteria: Criteria) -> Comparison<'static> {
        let logs = |input, program, ratio: f64, noise: f64| Logs {
            input,
            program,
            is_yardstick: program == "floor",
            values: [-noise, noise].repeat(8).iter().map(|noise| ratio.ln() + noise).collect(),
        };
        let benchmarks = vec![
            logs("x", "a", 0.5, 0.01),
            logs("x", "b", 1.01, 0.001),
            logs("y", "a", 2.1, 0.01),
            logs("y", "b", 1.1, 0.3),
            logs("y", "floor", 1.5, 0.01),
        ];
        Comparison { benchmarks, is_paired: true, criteria }
    }

    fn verdicts(criteria: Criteria) -> String {
        let text = comparison(criteria).table().for_markdown();
        let last_cells =
            text.lines().skip(2).map(|line| line.split(" | ").last().unwrap().trim_end_matches(" |"));
        Vec::from_iter(last_cells).join(" ")
    }

    #[test]
    fn each_benchmark_each_program_and_the_whole_get_a_verdict() {
        assert_eq!(verdicts(Criteria::USUAL), "faster same slower unclear slower same unclear slower same");
        assert_eq!(comparison(Criteria::USUAL).suspects(Verdict::Unclear), ["b"]);
    }

    #[test]
    fn the_criteria_reach_the_verdicts_and_no_yardstick_fails_a_run() {
        assert_eq!(verdicts(Criteria { noise_threshold: 5.0, ..Criteria::USUAL }), ["same"; 9].join(" "));
        let careless = Criteria { confidence_level: 0.1, ..Criteria::USUAL };
        assert_eq!(careless.heading(), "10% interval");
        assert_eq!(comparison(careless).suspects(Verdict::Slower), ["a", "b"]);
        assert!(comparison(Criteria::USUAL).suspects(Verdict::Slower).is_empty());
        let certain = comparison(Criteria { confidence_level: 1.0, ..Criteria::USUAL }).changes();
        assert!(certain
            .iter()
            .all(|change| change.verdict == Verdict::Unclear && change.ratio.high.is_finite()));
    }

    #[test]
    fn noise_is_measured_from_one() {
        let is_noisy = |(low, high): (f64, f64)| {
            Criteria::USUAL.verdict(Ratio { ratio: (low * high).sqrt(), low, high }) == Verdict::Unclear
        };
        assert_eq!(
            [(1.01, 1.21), (0.85, 0.99), (0.92, 1.09), (1.05, 1.5)].map(is_noisy),
            [true, true, false, false]
        );
    }
}
