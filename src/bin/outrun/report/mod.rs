//! Stores finished runs in `data/`, and rewrites the figures in the docs from it.

mod charts;
mod parts;
mod readme;
mod scaling;
mod sections;

use self::sections::Section;
use crate::export::own_code;
use anyhow::{bail, ensure, Context, Result};
use outrun::bench::results::{Results, Size, Suite};
use outrun::internal::bench::Checkout;
use outrun::internal::files::Staged;
use outrun::internal::registry::{registry, Entry};
use outrun::Workload;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Records every full run that is waiting, and says what it did.
pub fn report() -> Result<String> {
    let checkout = Checkout::find().context(
        "report rewrites the project's README and data folder, so it needs a checkout of outrun: \
         run it there, after `cargo bench` or `outrun race`",
    )?;
    let (waiting, partial): (Vec<Suite>, Vec<Suite>) = Suite::all()
        .iter()
        .copied()
        .filter(|&suite| checkout.waiting(suite).exists() || checkout.partial_mark(suite).exists())
        .partition(|&suite| checkout.waiting(suite).exists());
    let refusals: Vec<String> = partial.iter().map(|&suite| refusal(suite)).collect();
    if waiting.is_empty() && !partial.is_empty() {
        bail!("{}", refusals.join("; "));
    }

    let source =
        |suite| if waiting.contains(&suite) { checkout.waiting(suite) } else { checkout.stored(suite) };
    let mut runs = load_runs(source)?;
    for run in runs.iter_mut().filter(|run| run.suite == Suite::Bench && waiting.contains(&run.suite)) {
        // Stored with the times, so that editing a solver does not put the README out of date.
        let size = |entry: &Entry| Size::of(entry.solver.name(), &own_code(entry.path));
        run.sizes = registry().iter().map(size).collect();
    }
    let mut files = render(checkout.root(), &runs)?;
    files.extend(runs.iter().map(|run| (checkout.stored(run.suite), run.to_json())));
    files.retain(|path, text| fs::read_to_string(path).ok().as_ref() != Some(text));
    // Nothing is replaced until everything has been written.
    let stage = |(path, text): (&PathBuf, &String)| Staged::new(path, |out| out.write_all(text.as_bytes()));
    files.iter().map(stage).collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Staged::commit)?;

    let mut lines = refusals;
    for suite in Suite::all().iter().copied() {
        _ = fs::remove_file(checkout.partial_mark(suite));
        if fs::remove_file(checkout.waiting(suite)).is_ok() {
            lines.push(format!("recorded the last full {} run", suite.name()));
        }
    }
    if waiting.is_empty() {
        lines.push("no new run; make one with `cargo bench` or `outrun race`".to_owned());
    }
    lines.extend(
        files
            .keys()
            .map(|path| format!("wrote {}", path.strip_prefix(checkout.root()).unwrap_or(path).display())),
    );
    Ok(lines.join("\n") + "\n")
}

fn refusal(suite: Suite) -> String {
    let needs = match suite {
        Suite::Race => "every export and workload in boj4179, with every program accepted",
        Suite::SmallRace | Suite::CasesRace | Suite::RouteRace => {
            "every export and workload, with every program accepted"
        }
        _ => "the project's own workloads, with no filter, --quick or baseline",
    };
    format!("the last {} run was partial and is not recorded: a full one needs {needs}", suite.name())
}

/// Each suite's run, from wherever `source` says, if it is there.
fn load_runs(source: impl Fn(Suite) -> PathBuf) -> Result<Vec<Results>> {
    let load = |suite| {
        let (path, run) = (source(suite), Results::load(&source(suite))?);
        ensure!(run.suite == suite, "{} holds a {} run", path.display(), run.suite.name());
        if !matches!(suite, Suite::Growth | Suite::Parts | Suite::Why) {
            let programs = run.programs().len();
            let is_whole = run
                .inputs
                .iter()
                .all(|input| input.timings.len() == programs && Workload::named(&input.name).is_some());
            ensure!(is_whole, "{} is a partial run", path.display());
        }
        Ok(run)
    };
    Suite::all().iter().copied().filter(|&suite| source(suite).exists()).map(load).collect()
}

/// Every page and chart that shows `runs`, as it should read.
fn render(root: &Path, runs: &[Results]) -> Result<BTreeMap<PathBuf, String>> {
    let mut files = BTreeMap::new();
    for run in runs {
        let (name, chart) = match run.suite {
            Suite::Bench => ("terrain.svg", charts::terrain(run)),
            Suite::Growth => ("growth.svg", charts::growth(run)),
            _ => continue,
        };
        files.insert(root.join("data/charts").join(name), chart);
    }
    for section in sections::of(runs) {
        let path = root.join(section.page);
        let page = files.remove(&path).map_or_else(|| fs::read_to_string(&path), Ok);
        let page = page.map_err(Into::into).and_then(|page| splice(&page, &section));
        files.insert(path, page.with_context(|| format!("cannot update {}", section.page))?);
    }
    Ok(files)
}

fn splice(page: &str, Section { name, text, .. }: &Section) -> Result<String> {
    let (open, close) = (format!("<!-- outrun report: {name} -->"), format!("<!-- end of {name} -->"));
    let parts = page.split_once(&open).and_then(|(before, rest)| Some((before, rest.split_once(&close)?.1)));
    let (before, after) = parts.with_context(|| format!("it needs `{open}` and then `{close}`"))?;
    let line_end = if page.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{before}{open}{}{close}{after}", format!("\n\n{text}\n").replace('\n', line_end)))
}
