//! A run's own page, `report.html`: one file, with no script and nothing to fetch.

use crate::bench::analysis::changes::Comparison;
use crate::bench::analysis::ranking::{fastest_first, ranked, standings};
use crate::bench::measure::run::Run;
use crate::bench::measure::timing::Session;
use crate::bench::output::bar_chart::bar_chart;
use crate::bench::output::heat_map::{change_map, heat_map, Rows};
use crate::bench::output::summary::who_won;
use crate::bench::output::tables::{detail_table, ranking_table, verdict_table};
use crate::bench::results::file::{Results, Suite};
use crate::bench::text::{count, markup};
use crate::files;
use crate::solvers::registry::{registry, Entry, Export};
use percent_encoding::{utf8_percent_encode, AsciiSet, NON_ALPHANUMERIC};
use std::io::Result;
use std::path::{Path, PathBuf};

const STYLE: &str = include_str!("page.css");
const ESCAPED_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// A page that criterion has drawn of this run, with what to call it.
pub type Link = (String, PathBuf);

/// Writes the page, and returns its path.
pub fn write(
    run: &Run,
    session: &Session,
    results: &Results,
    comparison: Option<&Comparison>,
    links: &[Link],
) -> Result<PathBuf> {
    let (folder, title) = (run.cargo.outrun_folder(), markup(&format!("outrun: {}", run.cargo.bench_name())));
    let body = [
        answer(run, results),
        session
            .warning
            .as_ref()
            .map_or(String::new(), |line| format!("<p class=\"alarm\">{}.</p>\n", markup(line))),
        failures(run),
        comparison.map_or(String::new(), |comparison| verdicts(run, results, comparison)),
        ranking(run, results),
        times(run, results),
        section("This run", &(scope(run, session, results) + &paragraph(&format!("{}.", results.machine)))),
        criterions_pages(&folder, links),
    ]
    .concat();
    let page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    );
    let path = folder.join("report.html");
    files::replace(&path, |out| out.write_all(page.as_bytes())).map(|()| path)
}

/// Who won, what to submit, and the chart.
fn answer(run: &Run, results: &Results) -> String {
    if results.inputs.is_empty() {
        return paragraph("Nothing was timed.");
    }
    let sentence =
        who_won(results, &run.own()).map(|it| format!("<p class=\"answer\">{}</p>\n", markup(&it)));
    let chart = bar_chart(results, &run.own()).map(|chart| wide(&chart));
    String::from_iter([sentence, what_to_submit(run, results), chart].into_iter().flatten())
}

/// The fastest solver that can be exported.
fn what_to_submit(run: &Run, results: &Results) -> Option<String> {
    let solvers = ranked(results).into_iter().filter(|_| results.suite == Suite::Bench);
    let (name, solver) = solvers.map(|it| it.program).find_map(|name| match built_in(run, name) {
        Some(Entry { export: Export::Never { .. }, .. }) => None,
        Some(_) => Some((name, name)),
        None => Some((name, "src/lib.rs")),
    })?;
    let file = if name == solver { "" } else { ", if it is in src/lib.rs" };
    let command = format!("<pre>outrun export --format fire3 --solver {solver} -o main.rs</pre>\n");
    Some(paragraph(&format!("To submit {name} to Kattis's problem fire3{file}:")) + &command)
}

fn built_in(run: &Run, name: &str) -> Option<&'static Entry> {
    registry().iter().find(|entry| entry.solver.name() == name && !run.own().contains(&name))
}

/// What was timed, and how far to trust it.
fn scope(run: &Run, session: &Session, results: &Results) -> String {
    if results.inputs.is_empty() {
        return String::new();
    }
    let cells = || results.inputs.iter().map(|input| input.cells);
    let sizes = match (cells().fold(u64::MAX, u64::min), cells().fold(0, u64::max)) {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let mut text = format!("{} of {sizes} cells. {}", count(results.inputs.len(), "input"), session.account);
    text.extend(run.options.flags.filter.iter().map(|filter| format!(" The filter was {filter}.")));
    text.extend(run.options.flags.quick.then_some(" This was a quick run, so its figures are rough."));
    paragraph(&text)
}

fn failures(run: &Run) -> String {
    let block = |report: &str| {
        format!("<pre class=\"alarm\">{}</pre>\n", Vec::from_iter(report.lines().map(markup)).join("\n"))
    };
    section("Failed", &String::from_iter(run.dropouts.iter().map(|(_, report)| block(&format!("{report}")))))
}

fn ranking(run: &Run, results: &Results) -> String {
    let standings = standings(results);
    let is_unranked = |name: &&str| standings.iter().all(|standing| standing.program != *name);
    let unranked = Vec::from_iter(results.programs().into_iter().filter(is_unranked)).join(", ");
    let mut html = String::new();
    if !standings.is_empty() {
        html += &paragraph(
            "The mean is the geometric mean over the inputs, and the interval is that of the ratio to the best. \
             Solvers share a rank if this run cannot tell them apart. A row with no rank is only for scale.",
        );
        html += &wide(&ranking_table(results).for_html(&run.own()));
    }
    let idea = |name| Some(format!("<dt>{name}</dt><dd>{}</dd>\n", markup(built_in(run, name)?.description)));
    let ideas = String::from_iter(fastest_first(results).into_iter().filter_map(idea));
    html.extend((!ideas.is_empty()).then(|| format!("<dl>\n{ideas}</dl>\n")));
    if !unranked.is_empty() {
        html += &paragraph(&format!("Not ranked, since they did not run on every input: {unranked}."));
    }
    section("Ranking", &html)
}

fn verdicts(run: &Run, results: &Results, comparison: &Comparison) -> String {
    let mut html = String::from_iter(comparison.notes.iter().map(|note| paragraph(note)));
    if !comparison.benchmarks.is_empty() {
        let table =
            |rows: Vec<_>| wide(&verdict_table(&rows, comparison.criteria).for_html(&["faster", "slower"]));
        html += &table(comparison.overall());
        if !fastest_first(results).is_empty() {
            html += &wide(&change_map(results, rows(run), comparison));
        }
        html += &folded("The verdict on each input", &table(comparison.each()));
    }
    section(&format!("Against the baseline {}", run.options.baseline().unwrap_or_default()), &html)
}

fn times(run: &Run, results: &Results) -> String {
    let mut html = String::new();
    if !fastest_first(results).is_empty() {
        html += &wide(&heat_map(results, rows(run)));
    }
    if !results.inputs.is_empty() {
        let summary = "As a table: milliseconds, and half the interquartile range of the batches";
        html += &folded(summary, &wide(&detail_table(results).for_html(&[])));
    }
    section("On each input", &html)
}

fn rows(run: &Run) -> Rows {
    match run.options.suite == Suite::Bench && run.options.settings.grids.is_none() {
        true => Rows::Workloads,
        false => Rows::Others,
    }
}

/// The links are relative, so that they still work when the target folder is moved or uploaded.
fn criterions_pages(folder: &Path, links: &[Link]) -> String {
    let item = |(name, page): &Link| {
        let path = pathdiff::diff_paths(page, folder)?;
        let parts = path
            .iter()
            .map(|part| utf8_percent_encode(&part.to_string_lossy(), ESCAPED_IN_LINKS).to_string());
        Some(format!("<a href=\"{}\">{}</a>", Vec::from_iter(parts).join("/"), markup(name)))
    };
    let items = Vec::from_iter(links.iter().filter_map(item));
    section(
        "Criterion's plots",
        &if items.is_empty() { String::new() } else { format!("<nav>\n{}\n</nav>\n", items.join("\n")) },
    )
}

/// Nothing, if there is nothing to put in it.
fn section(heading: &str, html: &str) -> String {
    if html.is_empty() {
        return String::new();
    }
    format!("<h2>{}</h2>\n{html}", markup(heading))
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", markup(&text.replace('\n', " ")))
}

fn folded(summary: &str, html: &str) -> String {
    format!("<details>\n<summary>{}</summary>\n{html}</details>\n", markup(summary))
}

/// It scrolls sideways by itself where the window is too narrow.
fn wide(html: &str) -> String {
    format!("<div class=\"wide\">\n{html}</div>\n")
}
