//! The README's figures: who wins, what to submit, and the ladder of solvers.

use crate::export::{self, Order};
use crate::judges::{Problem, PROBLEMS};
use crate::race::{best_export, best_short_export, suite_of};
use outrun::bench::results::{Results, Suite};
use outrun::internal::bench::ranking::{ranked, standings, Standing};
use outrun::internal::bench::who_won;
use outrun::internal::registry::{registry, DEFAULT};
use outrun::internal::text::{figure, markdown, millis, Table};

fn standing_of<'a>(race: &'a Results, solver: &str) -> Option<Standing<'a>> {
    standings(race).into_iter().find(|standing| standing.program == solver)
}

/// The open problems that this suite's race stands for.
pub fn raced_in(suite: Suite) -> impl Iterator<Item = Problem> {
    PROBLEMS.into_iter().filter(move |problem| problem.judge.is_open && suite_of(problem.format) == suite)
}

/// Who wins, and what to submit if there is a `race` to say.
pub fn answer(bench: &Results, race: Option<&Results>) -> String {
    let advice = |race: &Results| {
        let best = standing_of(race, best_export(race)?.solver)?;
        let short = best_short_export(race, Order::new(raced_in(race.suite).next()?));
        let short = short.and_then(|short| standing_of(race, short.solver)).map(|short| {
            format!(
                " If you want code that you can read, submit {}: with the time to start, which a judge counts, \
                 it takes {:.1}× as long.",
                markdown(short.program),
                short.times(&best)
            )
        });
        Some(format!(" Submit {}.{}", markdown(best.program), short.unwrap_or_default()))
    };
    let winner = who_won(bench, &[]).map(|sentence| format!("**{}**", markdown(&sentence)));
    format!("{}{}\n", winner.unwrap_or_default(), race.and_then(advice).unwrap_or_default())
}

/// For each problem that is open and has been raced, the best export and the best short one.
/// Where `export` picks others, those follow, with a note. So do the programs that are there for scale.
pub fn submit(runs: &[Results]) -> (String, Vec<String>) {
    let mut text = "| Problem | `--format` | `--solver` | Mean run | Worst run | Size | Compiles in |\n\
                    |---|---|---|--:|--:|--:|--:|\n"
        .to_owned();
    let mut notes = Vec::new();
    for problem in PROBLEMS.into_iter().filter(|problem| problem.judge.is_open) {
        let Some(race) = runs.iter().find(|run| run.suite == suite_of(problem.format)) else { continue };
        let order = Order::new(problem);
        let choices = [best_export(race), best_short_export(race, order)];
        let best = Vec::from_iter(choices.into_iter().flatten().map(|choice| choice.solver));
        let picks = Vec::from_iter([problem.picks[0]].into_iter().chain(order.short_alternative()));
        if best != picks {
            notes.push(format!(
                "For {}, this race would submit {}, but the picks of `export` are {}.",
                problem.name,
                markdown(&best.join(" and ")),
                picks.join(" and ")
            ));
        }
        let twin = Some(Problem::from(problem.format)).filter(|twin| twin.name != problem.name);
        let mut name = problem.title() + &twin.map_or(String::new(), |twin| format!(" ({})", twin.title()));
        for solver in best.iter().chain(picks.iter().filter(|pick| !best.contains(pick))) {
            let Some(Standing { program, mean_nanos, worst_nanos, .. }) = standing_of(race, solver) else {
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
        text.extend(for_scale(race));
    }
    (text, notes)
}

/// The rows of the C++ solution and the floor. The recipe for recording builds `examples/NAME.cpp` as `target/NAME`.
fn for_scale(race: &Results) -> Option<String> {
    let all = standings(race);
    let (cpp, example) = all.iter().find_map(|it| Some((it, it.program.strip_prefix("target/")?)))?;
    let row = |name: &str, it: &Standing| {
        format!("| | | {name} | {} ms | {} ms | | |\n", millis(it.mean_nanos), millis(it.worst_nanos))
    };
    let floor = row("*only reading the input*", all.iter().find(|standing| standing.rank.is_none())?);
    Some(row(&format!("*[the usual C++](examples/{}.cpp)*", markdown(example)), cpp) + &floor)
}

fn kilobytes(bytes: usize) -> String {
    format!("{:.0} KB", bytes as f64 / 1e3)
}

/// The solvers, fastest first.
pub fn ladder(bench: &Results) -> (String, Vec<String>) {
    let ranked = ranked(bench);
    let wins = |this: &Standing| {
        this.rank == Some(1)
            && ranked.iter().all(|it| this.worst_nanos <= it.worst_nanos || this.ties_at_worst(it))
    };
    let (mut table, mut notes) =
        (Table::new(["Solver", "Idea", "Mean ms", "Worst ms", "Pick it"]), Vec::new());
    for this in &ranked {
        let name = markdown(this.program);
        let (idea, pick_it) = match export::entry(this.program) {
            None => {
                notes.push(format!(
                    "{name} has no description, since the outrun that wrote this table lacks it."
                ));
                ("", "")
            }
            Some(entry) if this.program == DEFAULT.name() && !wins(this) => {
                notes.push(format!(
                    "{name} is the default, but another solver has a better mean or worst time here."
                ));
                (entry.description, "")
            }
            Some(entry) => (entry.description, entry.pick_it),
        };
        table.push([this.program, idea, &millis(this.mean_nanos), &millis(this.worst_nanos), pick_it]);
    }
    (table.for_markdown(), notes)
}

/// The rest of what is known of each solver. `race` has the exports' sizes.
pub fn solvers(bench: &Results, race: Option<&Results>) -> String {
    let standing = |name: &str| standing_of(bench, name);
    let mut table =
        Table::new(["Solver", "Builds on", "Speed against that", "Lines of code", "Unsafe", "Export"]);
    for (entry, this) in registry().iter().filter_map(|entry| Some((entry, standing(entry.solver.name())?))) {
        let gain = entry.builds_on.and_then(standing).map(|below| figure(below.times(&this)) + "×");
        let (code, exported) = (bench.size(this.program), race.and_then(|race| race.size(this.program)));
        let unraced = if export::is_exportable(entry) { "not raced" } else { "none" };
        table.push([
            this.program,
            entry.builds_on.unwrap_or_default(),
            &gain.unwrap_or_default(),
            &code.map(|code| code.lines.to_string()).unwrap_or_default(),
            code.map_or("", |code| if code.has_unsafe { "yes" } else { "no" }),
            &exported.map_or(unraced.to_owned(), |size| kilobytes(size.bytes)),
        ]);
    }
    table.for_markdown()
}
