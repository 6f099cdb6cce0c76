//! The rankings, as Markdown.

use crate::race::best_export;
use crate::report::Section;
use outrun::bench::ranking::{detail_table, ranking_table};
use outrun::bench::results::{Machine, Results};
use outrun::bench::text::markdown;

const README: &str = "README.md";
const BENCHMARKS: &str = "docs/benchmarks.md";

pub fn machine_line(run: &Results) -> String {
    let Machine { cpu, cores, avx2, threads, os, rustc, flags, commit, .. } = &run.machine;
    let vectors = if *avx2 { "AVX2" } else { "no AVX2" };
    let line = format!(
        "{cpu}, {cores} cores, {vectors}, {os}; {threads} rayon threads; {rustc}, {flags}; commit {commit}."
    );
    format!("Measured on {}\n", markdown(&line))
}

pub fn bench(run: &Results) -> Vec<Section> {
    pages("bench", run, String::new())
}

pub fn race(run: &Results) -> Vec<Section> {
    let advice = best_export(run).map(|choice| {
        let best = choice.solver;
        format!(
            "**Submit this one: `{best}`.** `{} -o main.rs`\n\n",
            crate::export::command(outrun::Format::BOJ4179, best)
        )
    });
    pages("race", run, advice.unwrap_or_default())
}

/// The headline for the README, and every figure for the docs.
fn pages(name: &'static str, run: &Results, lead: String) -> Vec<Section> {
    let ranking = ranking_table(run).for_markdown();
    let details = format!("{ranking}\n{}\n{}", detail_table(run).for_markdown(), machine_line(run));
    vec![
        Section { page: README, name, text: lead + &ranking },
        Section { page: BENCHMARKS, name, text: details },
    ]
}
