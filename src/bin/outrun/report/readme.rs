//! The README's figures: what to submit, and the ladder of solvers.

use crate::export::{self, Problem};
use crate::judges::JUDGES;
use crate::race::{best_export, suite_of};
use outrun::bench::ranking::{standings, Standing};
use outrun::bench::results::{Results, Suite};
use outrun::bench::text::{figure, markdown, millis, Table};
use outrun::solvers::registry;

/// What the docs' recipe for recording calls the program that it builds from `examples/queue.cpp`.
const PLAIN_CPP: &str = "target/queue";

fn chosen(race: &Results) -> Option<Standing<'_>> {
    let choice = best_export(race)?;
    standings(race).into_iter().find(|standing| standing.program == choice.solver)
}

/// A row for each judge that is open and whose format has been raced.
pub fn submit(runs: &[Results]) -> String {
    let mut text =
        "| Problem | Solver | Worst run | Time limit | Size | Command |\n|---|---|--:|--:|--:|---|\n"
            .to_owned();
    for judge in JUDGES.iter().filter(|judge| judge.is_open) {
        let problem = Problem::named(judge.format).expect("the judges name real formats");
        let Some(race) = runs.iter().find(|run| run.suite == suite_of(problem.format)) else { continue };
        let Some(best) = chosen(race) else { continue };
        text += &format!(
            "| {}{} | {} | {} ms | {} | {} | `{} -o main.rs` |\n",
            judge.problem,
            judge.baekjoon.map_or(String::new(), |number| format!(" (Baekjoon {number})")),
            markdown(best.program),
            millis(best.worst_nanos),
            judge.limits.map_or("not known".to_owned(), |(seconds, _)| format!("{} ms", seconds * 1e3)),
            race.size(best.program).map_or(String::new(), |size| kilobytes(size.bytes)),
            export::command(problem, best.program),
        );
    }
    let large = runs.iter().find(|run| run.suite == Suite::Race);
    text + &large.and_then(for_scale).unwrap_or_default()
}

fn for_scale(race: &Results) -> Option<String> {
    let (best, all) = (chosen(race)?, standings(race));
    let floor = all.iter().find(|standing| standing.rank.is_none())?;
    let mut text = format!(
        "\nOn a 1000×1000 grid of `fire3`, a whole run of `{}` takes {} ms on average.\n",
        best.program,
        millis(best.mean_nanos)
    );
    if let Some(cpp) = all.iter().find(|standing| standing.program == PLAIN_CPP) {
        let (time, times) = (millis(cpp.mean_nanos), cpp.mean_nanos / best.mean_nanos);
        text += &format!(
            "[A plain C++ solution](examples/queue.cpp) takes {time} ms, or {times:.1} times as long.\n"
        );
    }
    Some(
        text + &format!(
            "A program that only starts and reads the input takes {} ms, so solving it adds {:.0}%.\n",
            millis(floor.mean_nanos),
            100.0 * (best.mean_nanos / floor.mean_nanos - 1.0),
        ),
    )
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
