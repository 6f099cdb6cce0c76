//! Stores finished runs in `data/`, and rewrites the figures in the docs from it.

mod charts;
mod parts;
mod readme;
mod scaling;
mod sections;

use self::sections::Section;
use crate::export::{entry, own_code};
use anyhow::{bail, ensure, Context, Result};
use outrun::bench::results::{Results, Size, Suite};
use outrun::internal::bench::ranking::{standings, Standing};
use outrun::internal::bench::{bar_chart, heat_map, Checkout, Rows};
use outrun::internal::files::Staged;
use outrun::internal::registry::{registry, Entry};
use outrun::internal::text::printable;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// In percent. A quiet run has 1 to 5, and one that a slow phase cut through has over 10.
const WIDEST_SPREAD: f64 = 8.0;

/// Records every full run that is waiting, and says what it did.
pub fn report() -> Result<String> {
    let checkout = Checkout::find().context(
        "report rewrites the project's README and data folder, so it needs a checkout of outrun: \
         run it there, after `cargo bench` or `outrun race`",
    )?;
    let (mut runs, mut waiting) = (Vec::new(), Vec::new());
    for &suite in Suite::all() {
        let Some(path) = [checkout.waiting(suite), checkout.stored(suite)].into_iter().find(|it| it.exists())
        else {
            continue;
        };
        let run = Results::load(&path)?;
        ensure!(run.suite == suite, "{} holds a {} run", path.display(), run.suite.name());
        if path == checkout.waiting(suite) {
            check_spread(&run, &path)?;
            check_solvers(&run, &path)?;
            waiting.push(suite);
        }
        runs.push(run);
    }
    for run in runs.iter_mut().filter(|run| run.suite == Suite::Bench && waiting.contains(&run.suite)) {
        // Stored with the times, so that editing a solver does not put the README out of date.
        let size = |entry: &Entry| Size::of(entry.solver.name(), &own_code(entry.path));
        run.sizes = registry().iter().map(size).collect();
    }
    let sections = sections::of(&runs);
    let mut files = render(checkout.root(), &runs, &sections)?;
    files.extend(runs.iter().map(|run| (checkout.stored(run.suite), run.to_json())));
    // git may have given the files other line ends.
    files.retain(|path, text| !fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines())));
    // Nothing is replaced until everything has been written.
    let stage = |(path, text): (&PathBuf, &String)| Staged::new(path, |out| out.write_all(text.as_bytes()));
    files.iter().map(stage).collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Staged::commit)?;

    let mut lines = Vec::new();
    for &suite in &waiting {
        fs::remove_file(checkout.waiting(suite))?;
        lines.push(format!("recorded the last full {} run", suite.name()));
    }
    if waiting.is_empty() {
        lines.push(
            "no new run: one counts only if it is whole, with no filter, baseline or failure".to_owned(),
        );
    }
    lines.extend(
        files
            .keys()
            .map(|path| format!("wrote {}", path.strip_prefix(checkout.root()).unwrap_or(path).display())),
    );
    lines.extend(sections.iter().flat_map(|section| &section.notes).map(|note| format!("note: {note}")));
    Ok(lines.join("\n") + "\n")
}

fn check_spread(run: &Results, path: &Path) -> Result<()> {
    let timings = run.inputs.iter().flat_map(|input| &input.timings);
    let mut spreads = Vec::from_iter(timings.map(|timing| timing.nanos.percent()));
    spreads.sort_by(f64::total_cmp);
    let typical = spreads.get(spreads.len() / 2).copied().unwrap_or(0.0);
    ensure!(
        typical <= WIDEST_SPREAD,
        "the last {} run is too noisy to publish: its typical spread is ±{typical:.1}%, and the most is ±{WIDEST_SPREAD}%. \
         Run it again with nothing else running, or remove {} to record the rest",
        run.suite.name(),
        path.display()
    );
    Ok(())
}

/// An installed program may be older than the checkout, and has no words or size for a solver that is newer.
fn check_solvers(run: &Results, path: &Path) -> Result<()> {
    let is_solver =
        |it: &Standing| run.suite == Suite::Bench && it.rank.is_some() || run.is_export(it.program);
    match standings(run).into_iter().find(|it| is_solver(it) && entry(it.program).is_none()) {
        None => Ok(()),
        Some(unknown) => bail!(
            "the last {} run has the solver `{}`, which this outrun was built without. \
             Use `cargo run --release -- report`. If src/solvers/registry.rs lacks it too, add it there, or remove {}",
            run.suite.name(),
            printable(unknown.program),
            path.display()
        ),
    }
}

/// Every page and chart that shows `runs`, as it should read.
fn render(root: &Path, runs: &[Results], sections: &[Section]) -> Result<BTreeMap<PathBuf, String>> {
    let mut files = BTreeMap::new();
    for run in runs {
        let charts = match run.suite {
            Suite::Bench => vec![
                ("terrain.svg", Some(heat_map(run, Rows::Workloads))),
                ("ranking.svg", bar_chart(run, &[])),
            ],
            Suite::Growth => vec![("growth.svg", Some(charts::growth(run)))],
            _ => continue,
        };
        files.extend(
            charts
                .into_iter()
                .filter_map(|(name, chart)| Some((root.join("data/charts").join(name), chart?))),
        );
    }
    for section in sections {
        let path = root.join(section.page);
        let page = files.remove(&path).map_or_else(|| fs::read_to_string(&path), Ok);
        let page = page.map_err(Into::into).and_then(|page| splice(&page, section));
        files.insert(path, page.with_context(|| format!("cannot update {}", section.page))?);
    }
    Ok(files)
}

fn splice(page: &str, Section { name, text, notes, .. }: &Section) -> Result<String> {
    let (open, close) = (format!("<!-- outrun report: {name} -->"), format!("<!-- end of {name} -->"));
    let parts = page.split_once(&open).and_then(|(before, rest)| Some((before, rest.split_once(&close)?.1)));
    let (before, after) = parts.with_context(|| format!("it needs `{open}` and then `{close}`"))?;
    let line_end = if page.contains("\r\n") { "\r\n" } else { "\n" };
    let notes = String::from_iter(notes.iter().map(|note| format!("> **Note:** {note}\n\n")));
    Ok(format!("{before}{open}{}{close}{after}", format!("\n\n{text}\n{notes}").replace('\n', line_end)))
}
