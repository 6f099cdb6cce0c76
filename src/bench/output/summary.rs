//! What a run comes to, on one screen.

use crate::bench::analysis::changes::Comparison;
use crate::bench::analysis::ranking::{fastest_first, leaders, ranked, standings, Gap, Standing};
use crate::bench::analysis::statistics::sort_by_figure;
use crate::bench::output::tables::{ranking_table, verdict_table};
use crate::bench::results::{Results, Verdict};
use crate::bench::text::{count, figure, millis, wrapped, Table};

/// With a baseline, the rest of the changes are only on the page.
const MOST_CHANGES: usize = 28;

/// The times, and the ranking if there is one to give, in `width` columns.
pub fn summary(results: &Results, width: usize) -> String {
    let (standings, solvers) = (standings(results), fastest_first(results));
    let are_rivals = solvers.len() > 1;
    // A whole process has more figures than its time, and only the ranking shows them.
    let is_ranked = standings.len() == results.programs().len()
        && (are_rivals || standings.iter().any(|it| it.usage.is_some()));
    // The ranking says enough of a yardstick.
    let columns = if is_ranked && !solvers.is_empty() { solvers } else { results.programs() };
    let mut table = Table::new(["Input"].iter().chain(&columns));
    for input in &results.inputs {
        let leaders = if are_rivals { leaders(input, results.criteria()) } else { Vec::new() };
        let cell = |name: &&str| {
            let found = leaders.iter().find(|leader| leader.0 == *name);
            let star = found.map_or(' ', |leader| if leader.1 == Gap::Tie { '*' } else { '?' });
            input
                .timing(name)
                .map_or(String::new(), |timing| format!("{}{star}", millis(timing.typical_nanos())))
        };
        table.push([input.name.clone()].into_iter().chain(columns.iter().map(cell)));
    }
    let legend = if are_rivals { "; * is the fastest or ties with it, and ? may be" } else { "" };
    let parts = Vec::from_iter(table.split_to_fit(width).iter().map(|part| part.for_terminal(width)));
    let mut text = wrapped(&format!("Milliseconds on each input{legend}"), width) + "\n" + &parts.join("\n");
    if is_ranked {
        text += &format!("\nRanking by geometric mean\n{}", ranking_table(results).for_terminal(width));
    }
    text
}

/// Who won and by how much, against the next best and the user's `own` solver, or else the slowest.
pub fn who_won(results: &Results, own: &[&str]) -> Option<String> {
    let solvers = ranked(results);
    let (winners, others) = solvers.split_at(solvers.partition_point(|it| it.rank == Some(1)));
    let (best, names) = (winners.first()?, Vec::from_iter(winners.iter().map(|it| it.program)).join(" and "));
    let mean = millis(best.mean_nanos);
    let outcome = match winners {
        _ if solvers.len() == 1 => {
            let (worst, input) = (millis(best.worst_nanos), best.worst_input);
            return Some(format!("{names} takes {mean} ms on average, and {worst} ms at worst, on {input}."));
        }
        [_] => format!("{names} wins"),
        _ if winners.iter().all(|it| it.gap == Gap::Tie) => format!("{names} tie for first place"),
        _ => format!("This run cannot tell {names} apart"),
    };
    let times = |it: &Standing| figure(it.times(best));
    let last =
        others.iter().skip(1).find(|it| own.contains(&it.program)).or(others.iter().skip(1).next_back());
    let next = others.first().map(|next| format!(": {} takes {}× as long", next.program, times(next)));
    let last = last.map(|last| format!(", and {} {}×", last.program, times(last)));
    Some(format!("{outcome}, at {mean} ms{}{}.", next.unwrap_or_default(), last.unwrap_or_default()))
}

/// The largest changes first, and the overall verdicts last.
pub fn verdicts(comparison: &Comparison, width: usize) -> String {
    let (mut rows, overall) = (comparison.each(), comparison.overall());
    let all = rows.len();
    if overall.len() > 1 {
        rows.retain(|row| row.verdict != Verdict::Same);
    }
    sort_by_figure(&mut rows, |row| -row.ratio.ratio.ln().abs());
    let (same, smaller) = (all - rows.len(), rows.len().saturating_sub(MOST_CHANGES));
    let mut heading = "Against the baseline; below 1 is faster.".to_owned();
    heading.extend((same > 0).then(|| format!(" The same in {same} of {}.", count(all, "benchmark"))));
    heading.extend((smaller > 0).then(|| format!(" The page has {}.", count(smaller, "smaller change"))));
    let table = verdict_table(rows.iter().take(MOST_CHANGES).chain(&overall), comparison.criteria);
    wrapped(&heading, width) + "\n" + &table.for_terminal(width)
}
