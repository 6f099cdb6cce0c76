//! Did the change help? New code against a baseline.

use crate::bench::statistics::{column_means, Ratio};
use crate::bench::text::Table;
use serde::{Deserialize, Serialize};

/// The least change that is called one. Code that only moved in memory can differ by nearly so much.
const LEAST_CHANGE: f64 = 1.02;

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

/// What a comparison with a baseline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The whole interval is more than 2% below the baseline.
    Faster,
    /// The whole interval is more than 2% above it.
    Slower,
    /// Neither.
    Same,
}

impl Verdict {
    pub(crate) fn of(ratio: Ratio) -> Verdict {
        if ratio.low > LEAST_CHANGE {
            Verdict::Slower
        } else if ratio.high < 1.0 / LEAST_CHANGE {
            Verdict::Faster
        } else {
            Verdict::Same
        }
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
}

impl Comparison<'_> {
    /// The geometric mean of the benchmarks that are `wanted`, if there are any.
    fn ratio(&self, wanted: impl Fn(&Logs) -> bool) -> Option<Ratio> {
        let rows =
            Vec::from_iter(self.benchmarks.iter().filter(|logs| wanted(logs)).map(|logs| &logs.values[..]));
        let estimate = if self.is_paired { Ratio::of_logs } else { Ratio::unpaired };
        (!rows.is_empty()).then(|| estimate(&column_means(&rows)))
    }

    pub fn changes(&self) -> Vec<Change> {
        let change = |logs: &Logs| {
            let ratio = self.ratio(|other| (other.input, other.program) == (logs.input, logs.program))?;
            let (input, program) = (logs.input.to_owned(), logs.program.to_owned());
            Some(Change { input, program, ratio, verdict: Verdict::of(ratio) })
        };
        self.benchmarks.iter().filter_map(change).collect()
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(["Input", "Program", "New / old", "95% interval", "Verdict"]);
        let mut add = |input: &str, program: &str, ratio: Ratio| {
            let verdict = match Verdict::of(ratio) {
                Verdict::Faster => "faster",
                Verdict::Slower => "slower",
                Verdict::Same if ratio.is_too_noisy() => "same (too noisy to tell)",
                Verdict::Same => "same",
            };
            let Ratio { ratio, low, high } = ratio;
            table.push([input, program, &format!("{ratio:.3}"), &format!("{low:.3} to {high:.3}"), verdict]);
        };
        self.changes().iter().for_each(|change| add(&change.input, &change.program, change.ratio));
        let mut done = Vec::new();
        for &Logs { program, .. } in &self.benchmarks {
            if let Some(ratio) =
                self.ratio(|logs| logs.program == program).filter(|_| !done.contains(&program))
            {
                add("overall", program, ratio);
                done.push(program);
            }
        }
        if let Some(ratio) = self.ratio(|logs| !logs.is_yardstick).filter(|_| done.len() > 1) {
            add("overall", "all solvers", ratio);
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_benchmark_each_program_and_the_whole_get_a_verdict() {
        let logs = |input, program, ratio: f64, noise: f64| Logs {
            input,
            program,
            is_yardstick: false,
            values: [-noise, noise].repeat(8).iter().map(|noise| ratio.ln() + noise).collect(),
        };
        let benchmarks = vec![
            logs("x", "a", 0.5, 0.01),
            logs("x", "b", 1.01, 0.001),
            logs("y", "a", 2.0, 0.01),
            logs("y", "b", 1.1, 0.3),
        ];
        let text = Comparison { benchmarks, is_paired: true }.table().for_markdown();
        let verdicts =
            text.lines().skip(2).map(|line| line.split(" | ").last().unwrap().trim_end_matches(" |"));
        let noisy = "same (too noisy to tell)";
        assert_eq!(Vec::from_iter(verdicts), ["faster", "same", "slower", noisy, "same", "same", "same"]);
    }
}
