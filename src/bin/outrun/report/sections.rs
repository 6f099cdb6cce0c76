//! Which figures go where.

use crate::report::{parts, readme, scaling};
use outrun::bench::results::{Results, Suite};
use outrun::internal::bench::counts_table;
use outrun::internal::bench::tables::{detail_table, ranking_table};
use outrun::internal::text::markdown;

const README: &str = "README.md";
const RESULTS: &str = "docs/results.md";
const SCALING: &str = "docs/scaling.md";

/// Text for the stretch of a page between two markers with this name.
pub struct Section {
    pub page: &'static str,
    pub name: &'static str,
    pub text: String,
}

pub fn of(runs: &[Results]) -> Vec<Section> {
    let run = |suite| runs.iter().find(|run| run.suite == suite);
    let mut sections = Vec::new();
    let mut add = |page, name, text| sections.push(Section { page, name, text });
    add(README, "submit", readme::submit(runs));
    for each in runs {
        let machine = machine_line(each);
        match each.suite {
            Suite::Growth => add(SCALING, "growth", format!("{}\n{machine}", scaling::growth(each))),
            Suite::Parts => {
                add(SCALING, "threads", format!("{}\n{machine}", parts::threads(each)));
                add(SCALING, "vectors", parts::vectors(each));
                add(README, "crates", parts::crates(each));
            }
            Suite::Why => {
                add("docs/why.md", "why", format!("{}\n{machine}", counts_table(each).for_markdown()))
            }
            suite => {
                let (ranking, details) =
                    (ranking_table(each).for_markdown(), detail_table(each).for_markdown());
                add(RESULTS, suite.name(), format!("{ranking}\n{details}\n{machine}"));
            }
        }
    }
    if let Some(bench) = run(Suite::Bench) {
        let (ladder, rest) = readme::ladder(bench, run(Suite::Race));
        add(README, "ladder", ladder);
        add(RESULTS, "solvers", rest);
    }
    sections
}

fn machine_line(run: &Results) -> String {
    format!("Measured on {}.\n", markdown(&run.machine.to_string()))
}
