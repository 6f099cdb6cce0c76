//! Which figures go where.

use crate::report::{parts, readme, scaling};
use outrun::bench::results::{Machine, Results, Suite};
use outrun::internal::bench::counts_table;
use outrun::internal::bench::tables::{detail_table, ranking_table};
use outrun::internal::text::markdown;
use std::collections::BTreeMap;

const README: &str = "README.md";
const RESULTS: &str = "docs/results.md";
const SCALING: &str = "docs/scaling.md";

/// Text for the stretch of a page between two markers with this name.
pub struct Section {
    pub page: &'static str,
    pub name: &'static str,
    pub text: String,
    /// Each says where words that were written beforehand do not fit the figures.
    pub notes: Vec<String>,
}

pub fn of(runs: &[Results]) -> Vec<Section> {
    let run = |suite| runs.iter().find(|run| run.suite == suite);
    let plain = |page, name, text| Section { page, name, text, notes: Vec::new() };
    let noted = |name, (text, notes)| Section { page: README, name, text, notes };
    let mut sections = vec![noted("submit", readme::submit(runs)), plain(README, "machines", machines(runs))];
    for each in runs {
        let (page, name, tables) = match each.suite {
            Suite::Growth => (SCALING, "growth", scaling::growth(each)),
            Suite::Parts => (SCALING, "threads", parts::threads(each)),
            Suite::Why => ("docs/why.md", "why", counts_table(each).for_markdown()),
            suite => {
                let tables = [ranking_table(each), detail_table(each)].map(|table| table.for_markdown());
                (RESULTS, suite.name(), tables.join("\n"))
            }
        };
        let machine = markdown(&each.machine.to_string());
        sections.push(plain(page, name, format!("{tables}\nMeasured on {machine}.\n")));
    }
    if let Some(run) = run(Suite::Parts) {
        let table = Section { page: SCALING, ..noted("crates", parts::crates(run)) };
        sections.extend([table, plain(SCALING, "vectors", parts::vectors(run))]);
        sections.push(plain(README, "crates", parts::crates_in_short(run)));
    }
    if let Some(bench) = run(Suite::Bench) {
        let solvers = plain(RESULTS, "solvers", readme::solvers(bench, run(Suite::Race)));
        sections.extend([
            plain(README, "answer", readme::answer(bench, run(Suite::Race))),
            noted("ladder", readme::ladder(bench)),
            solvers,
        ]);
    }
    sections
}

/// Each suite is recorded apart, so the tables may come from several machines.
fn machines(runs: &[Results]) -> String {
    let mut tables = BTreeMap::<_, Vec<_>>::new();
    for Results { suite, machine: Machine { cpu, cores, avx2, os, .. }, .. } in runs {
        let hardware = format!("{cpu}, {cores} cores, {}, {os}", if *avx2 { "AVX2" } else { "no AVX2" });
        tables.entry(markdown(&hardware)).or_default().push(tables_of(*suite));
    }
    if let [only] = Vec::from_iter(tables.keys())[..] {
        return format!("The figures come from one machine: {only}.\n");
    }
    let rows = tables.iter().map(|(hardware, tables)| format!("| {hardware} | {} |\n", tables.join("; ")));
    format!(
        "The figures come from {} machines, so compare times only within a table.\n\n| Machine | Figures |\n|---|---|\n{}",
        tables.len(),
        String::from_iter(rows)
    )
}

fn tables_of(suite: Suite) -> String {
    match suite {
        Suite::Bench => "the ladder and its heat map".to_owned(),
        Suite::Growth => "growth".to_owned(),
        Suite::Parts => "the crates, threads and vectors".to_owned(),
        Suite::Why => "the simulated counts".to_owned(),
        race => {
            format!("the race of {}", Vec::from_iter(readme::raced_in(race).map(|it| it.name)).join(" and "))
        }
    }
}
