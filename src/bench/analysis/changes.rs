//! Did the change help? New code against a baseline.

use crate::bench::analysis::statistics::{column_means, geometric_mean, paired_ratio, unpaired_ratio};
use crate::bench::results::{Change, Criteria, Overall, Ratio, Verdict};
use std::collections::BTreeSet;

const ALL_SOLVERS: &str = "all solvers";

/// One benchmark, in the old code and in the new.
pub struct Compared {
    pub input: String,
    pub program: String,
    pub is_yardstick: bool,
    /// The old time, and the new.
    pub nanos: [f64; 2],
    /// The logarithms of new over old: for each batch if they are paired, else for each turn.
    pub logs: Vec<f64>,
}

pub struct Comparison {
    pub benchmarks: Vec<Compared>,
    pub is_paired: bool,
    pub criteria: Criteria,
    /// What a reader of the verdicts must know, such as what they leave out.
    pub notes: BTreeSet<String>,
}

/// The verdict on one benchmark, or on several together.
pub struct Judged<'a> {
    /// `None` for all of them.
    pub input: Option<&'a str>,
    pub program: &'a str,
    pub is_yardstick: bool,
    pub nanos: [f64; 2],
    pub ratio: Ratio,
    pub verdict: Verdict,
}

impl Comparison {
    /// The geometric mean of these benchmarks, of which there must be one.
    fn judge<'a>(&self, input: Option<&'a str>, program: &'a str, these: &[&Compared]) -> Judged<'a> {
        let logs = column_means(&Vec::from_iter(these.iter().map(|it| &it.logs[..])));
        let estimate = if self.is_paired { paired_ratio } else { unpaired_ratio };
        let ratio = estimate(&logs, self.criteria.confidence_level);
        let nanos = [0, 1].map(|version| geometric_mean(these.iter().map(|it| it.nanos[version])));
        let (is_yardstick, verdict) = (these[0].is_yardstick, self.criteria.verdict(ratio));
        Judged { input, program, is_yardstick, nanos, ratio, verdict }
    }

    pub fn each(&self) -> Vec<Judged<'_>> {
        self.benchmarks.iter().map(|it| self.judge(Some(&it.input), &it.program, &[it])).collect()
    }

    /// Each program over all the inputs, and if there are several, all the solvers together.
    pub fn overall(&self) -> Vec<Judged<'_>> {
        let mut rows: Vec<Judged> = Vec::new();
        for Compared { program, .. } in &self.benchmarks {
            if rows.iter().all(|row| row.program != program) {
                let its = Vec::from_iter(self.benchmarks.iter().filter(|it| it.program == *program));
                rows.push(self.judge(None, program, &its));
            }
        }
        let solvers = Vec::from_iter(self.benchmarks.iter().filter(|it| !it.is_yardstick));
        if rows.len() > 1 && !solvers.is_empty() {
            rows.push(self.judge(None, ALL_SOLVERS, &solvers));
        }
        rows
    }

    /// As a results file holds them.
    pub fn to_store(&self) -> (Vec<Change>, Vec<Overall>) {
        let change = |Judged { input, program, ratio, verdict, .. }| Change {
            input: input.unwrap_or_default().to_owned(),
            program: program.to_owned(),
            ratio,
            verdict,
        };
        let overall =
            |Judged { program, ratio, verdict, .. }| Overall { program: program.to_owned(), ratio, verdict };
        (self.each().into_iter().map(change).collect(), self.overall().into_iter().map(overall).collect())
    }

    /// Why `OUTRUN_FAIL_IF_SLOWER` fails, if it does.
    pub fn objection(&self) -> Option<String> {
        let is_solver = |row: &Judged| !row.is_yardstick && row.program != ALL_SOLVERS;
        let solvers = Vec::from_iter(self.overall().into_iter().filter(is_solver));
        let named = |cause: &str, is_suspect: &dyn Fn(&Judged) -> bool| {
            let names = Vec::from_iter(solvers.iter().filter(|row| is_suspect(row)).map(|row| row.program));
            (!names.is_empty()).then(|| format!("{cause}: {}", names.join(" and ")))
        };
        if solvers.is_empty() {
            let notes = String::from_iter(self.notes.iter().map(|note| format!(" {note}")));
            return Some(format!("no solver was compared with the baseline.{notes}"));
        }
        let most = self.criteria.too_wide();
        let doubt =
            format!("the run was too noisy to rule out a slowdown of over {:.0}%", 100.0 * (most - 1.0));
        named("this is slower overall than the baseline", &|row| row.verdict == Verdict::Slower)
            .or_else(|| named(&doubt, &|row| row.verdict == Verdict::Unclear && row.ratio.high > most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comparison(criteria: Criteria) -> Comparison {
        let logs = |input: &str, program: &str, ratio: f64, noise: f64| Compared {
            input: input.to_owned(),
            program: program.to_owned(),
            nanos: [100.0, 100.0 * ratio],
            is_yardstick: program == "floor",
            logs: [-noise, noise].repeat(8).iter().map(|noise| ratio.ln() + noise).collect(),
        };
        let benchmarks = vec![
            logs("x", "a", 0.5, 0.01),
            logs("x", "b", 1.01, 0.001),
            logs("y", "a", 2.1, 0.01),
            logs("y", "b", 1.1, 0.3),
            logs("y", "floor", 1.5, 0.01),
        ];
        Comparison { benchmarks, is_paired: true, criteria, notes: BTreeSet::new() }
    }

    fn verdicts(criteria: Criteria) -> String {
        let comparison = comparison(criteria);
        let rows = comparison.each().into_iter().chain(comparison.overall());
        Vec::from_iter(rows.map(|row| format!("{:?}", row.verdict).to_lowercase())).join(" ")
    }

    #[test]
    fn each_benchmark_each_program_and_the_whole_get_a_verdict() {
        assert_eq!(verdicts(Criteria::USUAL), "faster same slower unclear slower same unclear slower same");
        assert!(comparison(Criteria::USUAL).objection().unwrap().ends_with("10%: b"));
    }

    #[test]
    fn the_criteria_reach_the_verdicts_and_no_yardstick_fails_a_run() {
        assert_eq!(verdicts(Criteria { noise_threshold: 5.0, ..Criteria::USUAL }), ["same"; 9].join(" "));
        let careless = Criteria { confidence_level: 0.1, ..Criteria::USUAL };
        assert_eq!(careless.heading(), "10% interval");
        assert!(comparison(careless).objection().unwrap().ends_with(": a and b"));
        let certain = comparison(Criteria { confidence_level: 1.0, ..Criteria::USUAL }).to_store().0;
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
