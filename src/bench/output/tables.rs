//! A run's figures as tables, for the terminal, the page and the docs.

use crate::bench::analysis::changes::Judged;
use crate::bench::analysis::ranking::{leaders, standings, Gap};
use crate::bench::results::{Criteria, Ratio, Results, Timing};
use crate::bench::text::{figure, megabytes, millis, Table};

/// A row for each of the [`standings`], with the columns that the run has figures for.
pub fn ranking_table(results: &Results) -> Table {
    let standings = standings(results);
    let best = standings.iter().find(|standing| standing.rank.is_some());
    let interval = results.criteria().heading();
    let means = ["Rank", "Program", "Mean ms", "× best", &interval];
    let mut table =
        Table::new(means.iter().chain(&["Worst ms", "Worst on", "CPU ms", "Peak MB", "Bytes", "Build s"]));
    for standing in &standings {
        let peers = Vec::from_iter(standings.iter().filter(|it| it.rank == standing.rank).map(|it| it.gap));
        let is_tied = standing.gap == Gap::Tie && peers.iter().filter(|&&gap| gap == Gap::Tie).count() > 1;
        let remark = (peers.len() > 1).then_some(if is_tied { " (tie)" } else { " (unclear)" });
        let ratio =
            best.filter(|best| best.program != standing.program).and_then(|best| standing.ratio_to(best));
        let size = results.size(standing.program).filter(|_| standing.usage.is_some());
        let cells = [
            standing.rank.map(|rank| format!("{rank}{}", remark.unwrap_or(""))),
            Some(standing.program.to_owned()),
            Some(millis(standing.mean_nanos)),
            best.map(|best| figure(standing.times(best))),
            ratio.map(|ratio| format!("{} to {}", figure(ratio.low), figure(ratio.high))),
            Some(millis(standing.worst_nanos)),
            Some(standing.worst_input.to_owned()),
            standing.usage.map(|usage| millis(usage.cpu_nanos)),
            standing.usage.map(|usage| megabytes(usage.peak_bytes)),
            size.map(|size| size.bytes.to_string()),
            size.and_then(|size| size.compile_nanos).map(|nanos| format!("{:.1}", nanos as f64 / 1e9)),
        ];
        table.push(cells.map(Option::unwrap_or_default));
    }
    table.without_empty_columns()
}

/// Every time in milliseconds, with half its interquartile range, and each input's winner.
pub fn detail_table(results: &Results) -> Table {
    let programs = results.programs();
    let mut table = Table::new(["Input"].iter().chain(&programs).chain(&["Winner"]));
    for input in &results.inputs {
        let cell = |timing: &Timing| match timing.nanos.samples {
            1 => millis(timing.typical_nanos()),
            _ => format!("{} ±{:.0}%", millis(timing.typical_nanos()), timing.nanos.percent()),
        };
        let cells = programs.iter().map(|name| input.timing(name).map_or(String::new(), cell));
        let (names, gaps): (Vec<_>, Vec<_>) = leaders(input, results.criteria()).into_iter().unzip();
        let remark = if gaps.contains(&Gap::Unclear) { "unclear: " } else { "tie: " };
        let verdict = if names.len() > 1 { remark } else { "" }.to_owned() + &names.join(", ");
        table.push([input.name.clone()].into_iter().chain(cells).chain([verdict]));
    }
    table.without_empty_columns()
}

/// New code against old, a row for each verdict.
pub fn verdict_table<'a>(rows: impl IntoIterator<Item = &'a Judged<'a>>, criteria: Criteria) -> Table {
    let mut table =
        Table::new(["Input", "Program", "Old ms", "New ms", "New / old", &criteria.heading(), "Verdict"]);
    for &Judged { input, program, nanos: [old, new], ratio: Ratio { ratio, low, high }, verdict, .. } in rows
    {
        table.push([
            input.unwrap_or("overall"),
            program,
            &millis(old),
            &millis(new),
            &format!("{ratio:.3}"),
            &format!("{} to {}", figure(low), figure(high)),
            &format!("{verdict:?}").to_lowercase(),
        ]);
    }
    table
}
