//! The README's figures: what to submit, and the ladder of solvers.

use crate::export::{self, Order};
use crate::judges::{Problem, PROBLEMS};
use crate::race::{best_export, best_short_export, suite_of};
use anyhow::{ensure, Result};
use outrun::bench::results::{Results, Suite};
use outrun::internal::bench::ranking::{standings, Standing};
use outrun::internal::registry::registry;
use outrun::internal::text::{figure, markdown, millis, printable, Table};

fn standing_of<'a>(race: &'a Results, solver: &str) -> Option<Standing<'a>> {
    standings(race).into_iter().find(|standing| standing.program == solver)
}

/// The first pick and, unless that is short, the first short one.
fn shown_picks(problem: Problem) -> impl Iterator<Item = &'static str> {
    let short = problem.picks.iter().copied().find(|pick| Order::new(problem).is_short(pick));
    [problem.picks[0]].into_iter().chain(short.filter(|&short| short != problem.picks[0]))
}

/// The table shows what `export` picks, so a race that would pick otherwise is not published under it.
pub fn check_picks(race: &Results) -> Result<()> {
    for problem in PROBLEMS.into_iter().filter(|it| it.judge.is_open && suite_of(it.format) == race.suite) {
        let best = [best_export(race), best_short_export(race, Order::new(problem))];
        let (best, picks) = (best.into_iter().flatten().map(|it| it.solver), shown_picks(problem));
        let (best, picks) = (Vec::from_iter(best).join(" and "), Vec::from_iter(picks).join(" and "));
        ensure!(
            best == picks,
            "the {} run would submit {}, but for {} `export` picks {picks}. \
             Race again, or change the picks in src/bin/outrun/judges.rs",
            race.suite.name(),
            printable(&best),
            problem.name
        );
    }
    Ok(())
}

/// For each problem that is open and whose format has been raced, its first pick and its first short one.
pub fn submit(runs: &[Results]) -> String {
    let mut text = "| Problem | `--format` | `--solver` | Mean run | Worst run | Size | Compiles in |\n\
                    |---|---|---|--:|--:|--:|--:|\n"
        .to_owned();
    for problem in PROBLEMS.into_iter().filter(|problem| problem.judge.is_open) {
        let Some(race) = runs.iter().find(|run| run.suite == suite_of(problem.format)) else { continue };
        let twin = Some(Problem::from(problem.format)).filter(|twin| twin.name != problem.name);
        let mut name = problem.title() + &twin.map_or(String::new(), |twin| format!(" ({})", twin.title()));
        for pick in shown_picks(problem) {
            let Some(Standing { program, mean_nanos, worst_nanos, .. }) = standing_of(race, pick) else {
                continue;
            };
            let size = race.size(program);
            text += &format!(
                "| {} | {} | {} | {} ms | {} ms | {} | {} |\n",
                std::mem::take(&mut name),
                problem.name,
                markdown(program),
                millis(mean_nanos),
                millis(worst_nanos),
                size.map_or(String::new(), |size| kilobytes(size.bytes)),
                size.and_then(|size| size.compile_nanos)
                    .map_or(String::new(), |it| format!("{:.1} s", it as f64 / 1e9)),
            );
        }
    }
    let scale = [(Suite::Race, "fire3", "queue"), (Suite::RouteRace, "cses1194", "route")];
    let sentences = scale.into_iter().filter_map(|(suite, format, example)| {
        for_scale(runs.iter().find(|run| run.suite == suite)?, format, example)
    });
    text + "\n" + &String::from_iter(sentences)
}

/// The recipe for recording builds `examples/NAME.cpp` as `target/NAME`.
fn for_scale(race: &Results, format: &str, example: &str) -> Option<String> {
    let (best, all) = (standing_of(race, best_export(race)?.solver)?, standings(race));
    let floor = all.iter().find(|standing| standing.rank.is_none())?.mean_nanos;
    let cpp = all.iter().find(|standing| standing.program == format!("target/{example}"))?.mean_nanos;
    Some(format!(
        "- On `{format}`, [the usual C++ solution](examples/{example}.cpp) takes {0} ms, which is {1:.1} times as long as `{2}`. \
         A program that only starts and reads the input takes {3} ms, and `{2}` takes {4} ms more than that.\n",
        millis(cpp),
        cpp / best.mean_nanos,
        best.program,
        millis(floor),
        millis(best.mean_nanos - floor),
    ))
}

fn kilobytes(bytes: usize) -> String {
    format!("{:.0} KB", bytes as f64 / 1e3)
}

/// The ladder, and the rest of what is known of each solver. `race` has the exports' sizes.
pub fn ladder(bench: &Results, race: Option<&Results>) -> (String, String) {
    let standings = standings(bench);
    let standing = |name: &str| standings.iter().find(|standing| standing.program == name);
    let mut ladder = Table::new(["Solver", "Idea", "Mean ms", "Worst ms", "Pick it"]);
    let mut rest =
        Table::new(["Solver", "Builds on", "Speed against that", "Lines of code", "Unsafe", "Export"]);
    for (entry, this) in registry().iter().filter_map(|entry| Some((entry, standing(entry.solver.name())?))) {
        ladder.push([
            this.program,
            entry.description,
            &millis(this.mean_nanos),
            &millis(this.worst_nanos),
            entry.pick_it,
        ]);
        let gain = entry.builds_on.and_then(standing).map(|below| {
            figure(below.ratio_to(this).map_or(below.mean_nanos / this.mean_nanos, |paired| paired.ratio))
                + "×"
        });
        let (code, exported) = (bench.size(this.program), race.and_then(|race| race.size(this.program)));
        let unraced = if export::is_exportable(entry) { "not raced" } else { "none" };
        rest.push([
            this.program,
            entry.builds_on.unwrap_or_default(),
            &gain.unwrap_or_default(),
            &code.map(|code| code.lines.to_string()).unwrap_or_default(),
            code.map_or("", |code| if code.has_unsafe { "yes" } else { "no" }),
            &exported.map_or(unraced.to_owned(), |size| kilobytes(size.bytes)),
        ]);
    }
    (ladder.for_markdown(), rest.for_markdown())
}
