//! Who is fastest, and where that cannot be told from noise.

use crate::bench::analysis::statistics::{geometric_mean, mean, paired_ratio, sort_by_figure};
use crate::bench::results::verdicts::TOO_WIDE;
use crate::bench::results::{Criteria, Input, Ratio, Results, Spread, Timing, Usage, Verdict};

/// On one input, two copies of one solver can differ steadily by nearly this fraction, through where their code lies.
const PLACEMENT: f64 = 0.25;
/// Whole processes closer than this tie, however steady: copies of one executable differ nearly so much.
const LEAST_DIFFERENCE: f64 = 1.05;

/// How two times compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Clear,
    Tie,
    /// They may be the same, or over a tenth apart.
    Unclear,
}

/// One program over all the inputs.
#[non_exhaustive]
pub struct Standing<'a> {
    /// Its name.
    pub program: &'a str,
    /// From 1, and shared by those that the run cannot tell apart. A yardstick has none.
    pub rank: Option<usize>,
    /// The geometric mean of its times.
    pub mean_nanos: f64,
    /// The longest of them.
    pub worst_nanos: f64,
    /// Where that was.
    pub worst_input: &'a str,
    /// Mean times and the highest peak, where whole processes were measured.
    pub usage: Option<Usage>,
    timings: Vec<&'a Timing>,
    worst: &'a Timing,
    criteria: Criteria,
    /// To the best of its rank.
    pub(crate) gap: Gap,
}

impl Standing<'_> {
    /// Its mean time over `other`'s, from samples paired in time. A race has no such samples.
    pub fn ratio_to(&self, other: &Standing) -> Option<Ratio> {
        paired(&self.timings, &other.timings, self.criteria.confidence_level)
    }

    /// How many times as long as `other` it takes.
    pub fn times(&self, other: &Standing) -> f64 {
        self.ratio_to(other).map_or(self.mean_nanos / other.mean_nanos, |paired| paired.ratio)
    }

    /// Whether its worst time cannot be told from `other`'s.
    pub fn ties_at_worst(&self, other: &Standing) -> bool {
        gap(&[self.worst], &[other.worst], self.criteria) != Gap::Clear
    }
}

/// The geometric mean of `these` over that of `those`, in the batches that all were timed in.
fn paired(these: &[&Timing], those: &[&Timing], confidence: f64) -> Option<Ratio> {
    let level = |timings: &[&Timing], batch: usize| {
        let logs = timings.iter().map(|timing| Some(timing.batches.get(batch).copied()??.ln()));
        Some(mean(&logs.collect::<Option<Vec<_>>>()?))
    };
    let logs =
        (0..these[0].batches.len()).filter_map(|batch| Some(level(these, batch)? - level(those, batch)?));
    Some(Vec::from_iter(logs)).filter(|logs| logs.len() > 1).map(|logs| paired_ratio(&logs, confidence))
}

fn gap(these: &[&Timing], those: &[&Timing], criteria: Criteria) -> Gap {
    let gap = |may_be_same, is_wide| match (may_be_same, is_wide) {
        (false, _) => Gap::Clear,
        (true, false) => Gap::Tie,
        (true, true) => Gap::Unclear,
    };
    if let Some(ratio) = paired(these, those, criteria.confidence_level) {
        let verdict = criteria.verdict(ratio);
        return gap(matches!(verdict, Verdict::Same | Verdict::Unclear), verdict == Verdict::Unclear);
    }
    // As in a notched box plot: notches that do not overlap differ at about 95%.
    let notched = |timings: &[&Timing]| {
        let mean_of =
            |part: fn(Spread) -> f64| geometric_mean(timings.iter().map(|timing| part(timing.nanos)));
        let samples: f64 = timings.iter().map(|timing| timing.nanos.samples as f64).sum();
        (
            mean_of(|nanos| nanos.median),
            1.58 * (mean_of(|nanos| nanos.q3) - mean_of(|nanos| nanos.q1)) / samples.sqrt(),
        )
    };
    let ((a, notch_a), (b, notch_b)) = (notched(these), notched(those));
    let (low, high, notches) = (a.min(b), a.max(b), notch_a + notch_b);
    gap(high - low <= notches || high <= low * LEAST_DIFFERENCE, high + notches > low * TOO_WIDE)
}

/// The programs that ran on every input, fastest first.
pub fn standings(results: &Results) -> Vec<Standing<'_>> {
    let mut standings: Vec<Standing> =
        results.programs().into_iter().filter_map(|name| standing(results, name)).collect();
    sort_by_figure(&mut standings, |standing| standing.mean_nanos);
    // A program ties with the best of a group, so that ties do not chain.
    let (mut rank, mut leader) = (0, Vec::new());
    for (index, standing) in standings.iter_mut().filter(|standing| standing.rank.is_some()).enumerate() {
        match (index > 0).then(|| gap(&leader, &standing.timings, standing.criteria)) {
            None | Some(Gap::Clear) => (rank, leader) = (index + 1, standing.timings.clone()),
            Some(gap) => standing.gap = gap,
        }
        standing.rank = Some(rank);
    }
    standings
}

/// The [`standings`] without the yardsticks.
pub fn ranked(results: &Results) -> Vec<Standing<'_>> {
    standings(results).into_iter().filter(|standing| standing.rank.is_some()).collect()
}

fn standing<'a>(results: &'a Results, program: &'a str) -> Option<Standing<'a>> {
    let timings: Vec<&Timing> =
        results.inputs.iter().map(|input| input.timing(program)).collect::<Option<_>>()?;
    let mean_nanos = geometric_mean(timings.iter().map(|timing| timing.typical_nanos()));
    let by_input = results.inputs.iter().zip(&timings);
    let (input, &worst) = by_input.max_by(|a, b| a.1.typical_nanos().total_cmp(&b.1.typical_nanos()))?;
    let usage =
        timings.iter().map(|timing| timing.process).collect::<Option<Vec<Usage>>>().map(|all| Usage {
            wall_nanos: mean_nanos,
            cpu_nanos: geometric_mean(all.iter().map(|usage| usage.cpu_nanos)),
            ..Usage::of(&all)
        });
    let (rank, worst_nanos) = ((!worst.yardstick).then_some(0), worst.typical_nanos());
    let (criteria, worst_input, gap) = (results.criteria(), &input.name, Gap::Tie);
    Some(Standing {
        program,
        rank,
        mean_nanos,
        worst_nanos,
        worst_input,
        usage,
        timings,
        worst,
        criteria,
        gap,
    })
}

/// The fastest program on one input, and those that the run cannot tell from it.
pub fn leaders(input: &Input, criteria: Criteria) -> Vec<(&str, Gap)> {
    let mut timings: Vec<&Timing> = input.timings.iter().filter(|timing| !timing.yardstick).collect();
    sort_by_figure(&mut timings, |timing| timing.typical_nanos());
    let noise_threshold = criteria.noise_threshold.max(PLACEMENT);
    let to_best = |timing| match [criteria, Criteria { noise_threshold, ..criteria }]
        .map(|it| gap(&timings[..1], &[timing], it))
    {
        [Gap::Clear, Gap::Clear] => Gap::Clear,
        [Gap::Tie, _] => Gap::Tie,
        _ => Gap::Unclear,
    };
    let others = timings.iter().skip(1).map(|&timing| (timing.program.as_str(), to_best(timing)));
    let best = timings.first().map(|best| (best.program.as_str(), Gap::Tie));
    // Whatever is behind a clear loser has lost too, however noisy its times.
    best.into_iter().chain(others).take_while(|&(_, gap)| gap != Gap::Clear).collect()
}

/// The solvers, fastest first. One that the filter kept off some input has no rank, and comes last.
pub fn fastest_first(results: &Results) -> Vec<&str> {
    let is_solver =
        |name: &&str| results.inputs.iter().filter_map(|input| input.timing(name)).all(|it| !it.yardstick);
    let (standings, mut solvers) =
        (standings(results), Vec::from_iter(results.programs().into_iter().filter(is_solver)));
    sort_by_figure(&mut solvers, |&name| {
        standings.iter().find(|it| it.program == name).map_or(f64::MAX, |it| it.mean_nanos)
    });
    solvers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::output::summary::summary;
    use crate::bench::output::tables::detail_table;
    use crate::bench::results::file::Suite;

    fn winners(input: &Input, criteria: Criteria) -> Vec<&str> {
        leaders(input, criteria).into_iter().map(|(name, _)| name).collect()
    }

    fn results(programs: &[(&str, [f64; 2])], timing: impl Fn(&str, f64) -> Timing) -> Results {
        let input = |index: usize| {
            Input::new(
                &index.to_string(),
                1,
                programs.iter().map(|(name, nanos)| timing(name, nanos[index])).collect(),
            )
        };
        Results::new(Suite::Bench, "", vec![input(0), input(1)])
    }

    /// Runs whose quartiles are 5% either side of `nanos`.
    fn raced(name: &str, nanos: f64, laps: usize) -> Timing {
        let runs = [0.9, 0.95, 1.0, 1.05, 1.1].map(|factor| Usage::new(factor * nanos, 1.0, 1)).repeat(laps);
        Timing::of_runs(name, name == "floor", &runs).unwrap()
    }

    fn ranks(results: &Results) -> Vec<(&str, Option<usize>)> {
        standings(results).iter().map(|standing| (standing.program, standing.rank)).collect()
    }

    #[test]
    fn close_processes_tie_without_chaining_and_yardsticks_have_no_rank() {
        let programs =
            [("c", [1160.0; 2]), ("a", [500.0, 2000.0]), ("b", [1080.0; 2]), ("floor", [100.0; 2])];
        let results = results(&programs, |name, nanos| raced(name, nanos, 1));
        assert_eq!(ranks(&results), [("floor", None), ("a", Some(1)), ("b", Some(1)), ("c", Some(3))]);
        let standings = standings(&results);
        assert_eq!((standings[1].mean_nanos.round(), standings[1].worst_input), (1000.0, "1"));
        assert!(!standings[1].ties_at_worst(&standings[2]) && standings[2].ties_at_worst(&standings[3]));
        assert_eq!(
            [0, 1].map(|input| winners(&results.inputs[input], Criteria::USUAL).join(" ")),
            ["a", "b c"]
        );
    }

    #[test]
    fn a_noisy_program_behind_a_clear_loser_is_no_possible_winner() {
        let batches = [("a", [3.0; 4]), ("b", [8.0; 4]), ("c", [3.0, 3.0, 3.0, 50.0])];
        let timings = batches.map(|(name, nanos)| Timing::of_batches(name, false, nanos.map(Some).to_vec()));
        assert_eq!(winners(&Input::new("", 1, timings.to_vec()), Criteria::USUAL), ["a"]);
    }

    #[test]
    fn the_tables_fit_a_terminal_however_many_and_long_the_names() {
        let names = Vec::from_iter(
            (1..14).map(|count| "name".repeat(if count == 5 { 50 } else { count % 3 }) + &count.to_string()),
        );
        let programs = Vec::from_iter(names.iter().map(|name| (name.as_str(), [1234567.0; 2])));
        let text = summary(&results(&programs, |name, nanos| raced(name, nanos, 20)), 80);
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        assert_eq!(text.matches("1.23*").count(), 2 * names.len(), "{text}");
    }

    #[test]
    fn more_runs_split_a_tie_unless_the_medians_are_very_close() {
        let tie =
            |slower, laps| gap(&[&raced("a", 1000.0, laps)], &[&raced("b", slower, laps)], Criteria::USUAL);
        assert_eq!(
            [tie(1100.0, 1), tie(1100.0, 100), tie(1040.0, 10_000)],
            [Gap::Unclear, Gap::Clear, Gap::Tie]
        );
    }

    #[test]
    fn pairing_sees_three_percent_through_drift_and_admits_to_noise() {
        let drifting = |name: &str, nanos: f64| {
            let noise = |batch: usize| if name == "noisy" { [0.7, 1.4][batch / 2 % 2] } else { 1.0 };
            let batches = (0..16).map(|batch| Some(nanos * [1.0, 1.8][batch % 2] * noise(batch)));
            Timing::of_batches(name, false, batches.collect())
        };
        let steady = results(&[("a", [1000.0; 2]), ("b", [1030.0; 2])], drifting);
        assert_eq!(ranks(&steady), [("a", Some(1)), ("b", Some(2))]);
        assert!(summary(&steady, 120).contains("1.03 to 1.03") && !summary(&steady, 120).contains("unclear"));
        let close = results(&[("a", [1000.0; 2]), ("b", [1010.0; 2])], drifting);
        assert_eq!(ranks(&close), [("a", Some(1)), ("b", Some(1))]);
        let gaps = [1010.0, 1200.0, 1300.0].map(|nanos| {
            let pair = results(&[("a", [1000.0; 2]), ("b", [nanos; 2])], drifting);
            leaders(&pair.inputs[0], Criteria::USUAL).get(1).map(|leader| leader.1)
        });
        assert_eq!(gaps, [Some(Gap::Tie), Some(Gap::Unclear), None]);
        let noisy = results(&[("a", [1000.0; 2]), ("noisy", [1100.0; 2])], drifting);
        assert_eq!(ranks(&noisy), [("a", Some(1)), ("noisy", Some(1))]);
        let text = summary(&noisy, 120) + &detail_table(&noisy).for_markdown();
        assert_eq!(
            ["140*", "?\n", "1 (unclear)", "unclear: a, noisy", "tie)", "tie:"]
                .map(|it| text.matches(it).count()),
            [2, 2, 2, 2, 0, 0]
        );
    }
}
