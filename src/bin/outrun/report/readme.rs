//! The README's figures: what to submit, and the ladder of solvers.

use crate::export;
use crate::race::best_export;
use outrun::bench::ranking::standings;
use outrun::bench::results::Results;
use outrun::bench::text::{figure, markdown, millis, Table};
use outrun::solvers::{registry, Export};
use outrun::Format;

/// Each solver, the rung that it builds on, and when to pick it.
const RUNGS: [(&str, &str, &str); 7] = [
    ("deque", "", "to learn the problem"),
    ("queue", "deque", "for code that you must explain or edit"),
    ("lockstep", "queue", "for rough ground, with a plain search"),
    ("parallel", "lockstep", "to see what threads can do"),
    ("bitset", "lockstep", "to learn bit-parallel search"),
    ("tiles", "bitset", "if the front is always wide"),
    ("adaptive", "tiles", "for the best time on any large grid"),
];

/// A list item, from a race in this format.
pub fn submit(race: &Results, format: Format, grid: &str) -> String {
    let standings = standings(race);
    let best = best_export(race).and_then(|choice| {
        Some((standings.iter().find(|standing| standing.program == choice.solver)?, choice.reason))
    });
    let Some((best, reason)) = best else { return format!("- **{grid}:** no export was raced.\n") };
    let others = standings.iter().filter(|other| export::exportable().all(|name| name != other.program));
    let others = Vec::from_iter(
        others.map(|other| format!("{} {}", markdown(other.program), millis(other.mean_nanos))),
    );
    format!(
        "- **{grid}: `{}`.** {reason} A whole run takes {} ms, and {} at worst; for scale, {}.\n  `{} -o main.rs`\n",
        best.program,
        millis(best.mean_nanos),
        millis(best.worst_nanos),
        others.join(", "),
        export::command(format, best.program),
    )
}

/// `race` has the exports' sizes.
pub fn ladder(bench: &Results, race: Option<&Results>) -> String {
    let standings = standings(bench);
    let standing = |name: &str| standings.iter().find(|standing| standing.program == name);
    let mut table = Table::new([
        "Solver",
        "Idea",
        "Gain",
        "Mean ms",
        "Worst ms",
        "Lines of code",
        "Unsafe",
        "Export",
        "Pick it",
    ]);
    let mut entries = Vec::from_iter(registry());
    let rung = |name: &str| RUNGS.iter().position(|rung| rung.0 == name);
    entries.sort_by_key(|entry| rung(entry.solver.name()).unwrap_or(usize::MAX));
    for (entry, this) in entries.iter().filter_map(|entry| Some((entry, standing(entry.solver.name())?))) {
        let (_, below, advice) = rung(this.program).map(|index| RUNGS[index]).unwrap_or_default();
        let gain = standing(below).map(|below| {
            let gain = below.ratio_to(this).map_or(below.mean_nanos / this.mean_nanos, |paired| paired.ratio);
            format!("{}× {}", figure(gain), below.program)
        });
        let exported = race.and_then(|race| race.size(this.program));
        // A long export may have been squeezed, so its lines say nothing.
        let exported = exported.map(|size| match entry.export {
            Export::Short => format!("{:.1} KB, {} lines", size.bytes as f64 / 1e3, size.lines),
            _ => format!("{:.1} KB", size.bytes as f64 / 1e3),
        });
        let code = bench.size(this.program);
        table.push([
            this.program.to_owned(),
            entry.description.to_owned(),
            gain.unwrap_or_default(),
            millis(this.mean_nanos),
            millis(this.worst_nanos),
            code.map(|code| code.lines.to_string()).unwrap_or_default(),
            code.map_or("", |code| if code.has_unsafe { "yes" } else { "no" }).to_owned(),
            exported.unwrap_or(if export::is_exportable(entry) { "yes" } else { "no" }.to_owned()),
            advice.to_owned(),
        ]);
    }
    table.for_markdown()
}
