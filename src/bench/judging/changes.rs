//! Did the change help? New code against a baseline.

use crate::bench::judging::statistics::{column_means, Ratio, TOO_WIDE};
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
    /// Whether the verdict is `Same` only for want of precision. Files before version 3 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub too_noisy: Option<bool>,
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
    /// Whether the verdict is `Same` only for want of precision.
    pub too_noisy: bool,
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
    /// Neither.
    Same,
}

impl Criteria {
    /// Code that only moved in memory can differ by nearly 2%.
    pub(crate) const USUAL: Criteria = Criteria { confidence_level: 0.95, noise_threshold: 0.02 };

    pub(crate) fn verdict(self, ratio: Ratio) -> Verdict {
        if ratio.low > 1.0 + self.noise_threshold {
            Verdict::Slower
        } else if ratio.high < 1.0 / (1.0 + self.noise_threshold) {
            Verdict::Faster
        } else {
            Verdict::Same
        }
    }

    fn is_too_noisy(self, ratio: Ratio) -> bool {
        self.verdict(ratio) == Verdict::Same && ratio.reaches_past(TOO_WIDE.max(1.0 + self.noise_threshold))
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
            let Overall { program, ratio, verdict, too_noisy } = self.judge(logs.program, is_it)?;
            Some(Change { input: logs.input.to_owned(), program, ratio, verdict, too_noisy: Some(too_noisy) })
        };
        self.benchmarks.iter().filter_map(change).collect()
    }

    fn judge(&self, program: &str, wanted: impl Fn(&Logs) -> bool) -> Option<Overall> {
        let ratio = self.ratio(wanted)?;
        let (verdict, too_noisy) = (self.criteria.verdict(ratio), self.criteria.is_too_noisy(ratio));
        Some(Overall { program: program.to_owned(), ratio, verdict, too_noisy })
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

    pub fn slower_solvers(&self) -> Vec<String> {
        let is_solver =
            |name: &str| self.benchmarks.iter().any(|logs| logs.program == name && !logs.is_yardstick);
        let slower = self.overall().into_iter().filter(|row| row.verdict == Verdict::Slower);
        slower.map(|row| row.program).filter(|name| is_solver(name)).collect()
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(["Input", "Program", "New / old", &self.criteria.heading(), "Verdict"]);
        let mut add = |input: &str, program: &str, ratio: Ratio| {
            let verdict = match self.criteria.verdict(ratio) {
                Verdict::Faster => "faster",
                Verdict::Slower => "slower",
                Verdict::Same if self.criteria.is_too_noisy(ratio) => "unclear",
                Verdict::Same => "same",
            };
            let Ratio { ratio, low, high } = ratio;
            table.push([input, program, &format!("{ratio:.3}"), &format!("{low:.3} to {high:.3}"), verdict]);
        };
        self.changes().iter().for_each(|change| add(&change.input, &change.program, change.ratio));
        self.overall().iter().for_each(|row| add("overall", &row.program, row.ratio));
        table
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
        let overall = comparison(Criteria::USUAL).overall();
        let rows = Vec::from_iter(overall.iter().map(|row| (row.program.as_str(), row.too_noisy)));
        assert_eq!(rows, [("a", false), ("b", true), ("floor", false), ("all solvers", false)]);
    }

    #[test]
    fn the_criteria_reach_the_verdicts_and_no_yardstick_fails_a_run() {
        assert_eq!(verdicts(Criteria { noise_threshold: 5.0, ..Criteria::USUAL }), ["same"; 9].join(" "));
        let careless = Criteria { confidence_level: 0.1, ..Criteria::USUAL };
        assert_eq!(careless.heading(), "10% interval");
        assert_eq!(comparison(careless).slower_solvers(), ["a", "b"]);
        assert!(comparison(Criteria::USUAL).slower_solvers().is_empty());
        let certain = comparison(Criteria { confidence_level: 1.0, ..Criteria::USUAL }).changes();
        assert!(certain
            .iter()
            .all(|change| change.verdict == Verdict::Same && change.ratio.high.is_finite()));
    }

    #[test]
    fn noise_is_measured_from_one() {
        let is_noisy = |(low, high): (f64, f64)| {
            Criteria::USUAL.is_too_noisy(Ratio { ratio: (low * high).sqrt(), low, high })
        };
        assert_eq!(
            [(1.01, 1.21), (0.85, 0.99), (0.92, 1.09), (1.05, 1.5)].map(is_noisy),
            [true, true, false, false]
        );
    }
}
