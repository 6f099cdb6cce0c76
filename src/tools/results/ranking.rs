//! Who is fastest, and where that cannot be told from noise.

use crate::tools::results::{Input, Results, Spread, Timing, Usage};
use crate::tools::text::{figure, megabytes, millis, Rows};

/// Medians closer than this tie, however steady: copies of one executable differ nearly so much.
const LEAST_DIFFERENCE: f64 = 1.05;

/// One program over all the inputs.
pub struct Standing<'a> {
    pub program: &'a str,
    /// From 1, and shared by ties. A yardstick has none.
    pub rank: Option<usize>,
    /// The geometric mean of each quartile.
    pub mean: Spread,
    pub worst_nanos: f64,
    pub worst_input: &'a str,
    /// Mean times and the highest peak, where whole processes were measured.
    pub usage: Option<Usage>,
}

fn ties(faster: Spread, slower: Spread) -> bool {
    slower.median - faster.median <= notch(faster) + notch(slower)
        || slower.median <= faster.median * LEAST_DIFFERENCE
}

/// How unsure a median is, as in a notched box plot: notches that do not overlap differ at about 95%.
fn notch(spread: Spread) -> f64 {
    1.58 * (spread.q3 - spread.q1) / (spread.samples as f64).sqrt()
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// The programs that ran on every input, fastest first.
pub fn standings(results: &Results) -> Vec<Standing<'_>> {
    let mut standings: Vec<Standing> =
        results.programs().into_iter().filter_map(|name| standing(results, name)).collect();
    standings.sort_by(|a, b| a.mean.median.total_cmp(&b.mean.median));
    // A program ties with the best of a group, so that ties do not chain.
    let mut leader: Option<(usize, Spread)> = None;
    for (index, standing) in standings.iter_mut().filter(|standing| standing.rank.is_some()).enumerate() {
        leader = leader.filter(|&(_, best)| ties(best, standing.mean)).or(Some((index + 1, standing.mean)));
        standing.rank = leader.map(|(rank, _)| rank);
    }
    standings
}

fn standing<'a>(results: &'a Results, program: &'a str) -> Option<Standing<'a>> {
    let timings: Vec<&Timing> =
        results.inputs.iter().map(|input| input.timing(program)).collect::<Option<_>>()?;
    let mean_of = |part: fn(&Spread) -> f64| geometric_mean(timings.iter().map(|timing| part(&timing.nanos)));
    let mean = Spread {
        samples: timings.iter().map(|timing| timing.nanos.samples).sum(),
        q1: mean_of(|spread| spread.q1),
        median: mean_of(|spread| spread.median),
        q3: mean_of(|spread| spread.q3),
    };
    let (input, worst) =
        results.inputs.iter().zip(&timings).max_by(|a, b| a.1.nanos.median.total_cmp(&b.1.nanos.median))?;
    let usage =
        timings.iter().map(|timing| timing.process).collect::<Option<Vec<Usage>>>().map(|all| Usage {
            wall_nanos: mean.median,
            cpu_nanos: geometric_mean(all.iter().map(|usage| usage.cpu_nanos)),
            ..Usage::of(&all)
        });
    let rank = (!worst.yardstick).then_some(0);
    Some(Standing { program, rank, mean, worst_nanos: worst.nanos.median, worst_input: &input.name, usage })
}

/// The fastest program on one input, and those that tie with it.
pub fn winners(input: &Input) -> Vec<&str> {
    let mut timings: Vec<&Timing> = input.timings.iter().filter(|timing| !timing.yardstick).collect();
    timings.sort_by(|a, b| a.nanos.median.total_cmp(&b.nanos.median));
    timings
        .iter()
        .filter(|timing| ties(timings[0].nanos, timing.nanos))
        .map(|timing| timing.program.as_str())
        .collect()
}

pub(crate) fn ranking_table(results: &Results) -> Rows {
    let standings = standings(results);
    let has_usage = standings.iter().all(|standing| standing.usage.is_some());
    let heading = ["Rank", "Program", "Mean ms", "× best", "Worst ms", "Worst on", "CPU ms", "Peak MB"];
    let mut rows = Rows::new(&heading[..if has_usage { 8 } else { 6 }]);
    let best = standings.iter().find(|standing| standing.rank.is_some()).map(|standing| standing.mean.median);
    for standing in &standings {
        let is_tied = standings.iter().filter(|other| other.rank == standing.rank).count() > 1;
        let usage = standing
            .usage
            .filter(|_| has_usage)
            .map(|usage| [millis(usage.cpu_nanos), megabytes(usage.peak_bytes)]);
        let cells = [
            standing
                .rank
                .map_or(String::new(), |rank| format!("{rank}{}", if is_tied { " (tie)" } else { "" })),
            standing.program.to_owned(),
            millis(standing.mean.median),
            best.map_or(String::new(), |best| figure(standing.mean.median / best)),
            millis(standing.worst_nanos),
            standing.worst_input.to_owned(),
        ];
        rows.push(cells.into_iter().chain(usage.into_iter().flatten()));
    }
    rows
}

/// Every median in milliseconds, with half its interquartile range.
pub(crate) fn detail_table(results: &Results) -> Rows {
    let programs = results.programs();
    let mut rows = Rows::new(["Input"].iter().chain(&programs).chain(&["Winner"]));
    for input in &results.inputs {
        let cell =
            |Spread { q1, median, q3, .. }| format!("{} ±{:.0}%", millis(median), 50.0 * (q3 - q1) / median);
        let cells =
            programs.iter().map(|name| input.timing(name).map_or(String::new(), |timing| cell(timing.nanos)));
        let winners = winners(input);
        let verdict =
            if winners.len() > 1 { format!("tie: {}", winners.join(", ")) } else { winners.concat() };
        rows.push([input.name.clone()].into_iter().chain(cells).chain([verdict]));
    }
    rows
}

/// Both tables, for a terminal; the ranking only if every program ran on every input.
pub fn summary(results: &Results) -> String {
    let same_field =
        |a: &Input, b: &Input| a.timings.iter().any(|timing| b.timing(&timing.program).is_some());
    let tables = results
        .inputs
        .chunk_by(same_field)
        .map(|inputs| detail_table(&Results { inputs: inputs.to_vec(), ..results.clone() }).for_terminal());
    let details = format!("Median ms on each input\n{}", Vec::from_iter(tables).join("\n"));
    if standings(results).len() < results.programs().len().max(1) {
        return details;
    }
    format!("{details}\nRanking by geometric mean\n{}", ranking_table(results).for_terminal())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::results::{Machine, Suite};

    /// Each program's medians on two inputs, all with quartiles 5% either side.
    fn results(programs: &[(&str, [f64; 2])]) -> Results {
        let input = |index: usize| {
            let timing = |&(name, medians): &(&str, [f64; 2])| Timing {
                program: name.to_owned(),
                yardstick: name == "floor",
                nanos: Spread::of([0.9, 0.95, 1.0, 1.05, 1.1].map(|factor| factor * medians[index])),
                process: None,
            };
            Input {
                name: index.to_string(),
                cells: 1,
                mean_front: None,
                timings: programs.iter().map(timing).collect(),
            }
        };
        Results::new(Suite::Bench, Machine::this(""), vec![input(0), input(1)])
    }

    #[test]
    fn close_programs_tie_without_chaining_and_yardsticks_have_no_rank() {
        let results =
            results(&[("c", [1160.0; 2]), ("a", [500.0, 2000.0]), ("b", [1080.0; 2]), ("floor", [100.0; 2])]);
        let standings = standings(&results);
        let ranks: Vec<_> = standings.iter().map(|standing| (standing.program, standing.rank)).collect();
        assert_eq!(ranks, [("floor", None), ("a", Some(1)), ("b", Some(1)), ("c", Some(3))]);
        assert_eq!((standings[1].mean.median.round(), standings[1].worst_input), (1000.0, "1"));
        assert_eq!((winners(&results.inputs[0]), winners(&results.inputs[1])), (vec!["a"], vec!["b", "c"]));
    }

    #[test]
    fn more_samples_split_a_tie_unless_the_medians_are_very_close() {
        let noisy = |median: f64, samples| Spread { samples, q1: 0.9 * median, median, q3: 1.1 * median };
        assert!(ties(noisy(100.0, 30), noisy(110.0, 30)));
        assert!(!ties(noisy(100.0, 500), noisy(110.0, 500)));
        assert!(ties(noisy(100.0, 1_000_000), noisy(104.0, 1_000_000)));
    }
}
