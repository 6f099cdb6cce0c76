//! A run's own page, `report.html`: one file, with no script and nothing to fetch.

use crate::bench::analysis::changes::Comparison;
use crate::bench::analysis::ranking::{detail_table, ranking_table, standings};
use crate::bench::measure::run::Run;
use crate::bench::output::heat_map::{heat_map, slowest_first, Rows};
use crate::bench::results::file::{Results, Suite};
use crate::bench::text::markup;
use crate::files;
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
    results: &Results,
    comparison: Option<&Comparison>,
    links: &[Link],
) -> Result<PathBuf> {
    let (folder, title) = (run.cargo.outrun_folder(), markup(&format!("outrun: {}", run.cargo.bench_name())));
    let body = [
        scope(run, results),
        failures(run),
        ranking(run, results),
        comparison.map_or(String::new(), |comparison| verdicts(run, comparison)),
        times(run, results),
        section("Machine", &paragraph(&format!("{}.", results.machine))),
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

/// What was timed, and how far to trust it.
fn scope(run: &Run, results: &Results) -> String {
    let Some(first) = results.inputs.first() else { return paragraph("Nothing was timed.") };
    let cells = || results.inputs.iter().map(|input| input.cells);
    let sizes = match (cells().fold(u64::MAX, u64::min), cells().fold(0, u64::max)) {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let (count, batches) = (results.inputs.len(), first.timings[0].batches.len());
    let plural = if count == 1 { "" } else { "s" };
    let mut text = format!("{count} input{plural} of {sizes} cells, timed in {batches} batches.");
    text.extend(run.options.flags.filter.iter().map(|filter| format!(" The filter was {filter}.")));
    text.extend(run.options.flags.quick.then_some(" This was a quick run, so its figures are rough."));
    let warning = run.busy_warning().map(|line| format!("<p class=\"alarm\">{}.</p>\n", markup(&line)));
    paragraph(&text) + &warning.unwrap_or_default()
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
        let own = Vec::from_iter(run.plan.programs.iter().filter(|it| it.is_own).map(|it| it.name));
        html += &wide(&ranking_table(results).for_html(&own));
    }
    if !unranked.is_empty() {
        html += &paragraph(&format!("Not ranked, since they did not run on every input: {unranked}."));
    }
    section("Ranking", &html)
}

fn verdicts(run: &Run, comparison: &Comparison) -> String {
    let mut html = String::new();
    if !comparison.benchmarks.is_empty() {
        let table =
            |changes, overall| wide(&comparison.table_of(changes, overall).for_html(&["faster", "slower"]));
        let (changes, overall) = (comparison.changes(), comparison.overall());
        html += &paragraph("The new time over the old, so below 1 is faster.");
        html += &(table(&[], &overall) + &folded("The verdict on each input", &table(&changes, &[])));
    }
    html.extend(comparison.caveat().map(paragraph));
    html.extend(run.not_compared().iter().map(|note| paragraph(note)));
    section(&format!("Against the baseline {}", run.options.baseline().unwrap_or_default()), &html)
}

fn times(run: &Run, results: &Results) -> String {
    let are_workloads = results.suite == Suite::Bench && run.options.settings.grids.is_none();
    let mut html = String::new();
    if !slowest_first(results).is_empty() {
        html += &wide(&heat_map(results, if are_workloads { Rows::Workloads } else { Rows::Others }));
    }
    if !results.inputs.is_empty() {
        let summary = "As a table: milliseconds, and half the interquartile range of the batches";
        html += &folded(summary, &wide(&detail_table(results).for_html(&[])));
    }
    section("On each input", &html)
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
