//! Those two steps, and the lines that stand in for criterion's.

use crate::bench::analysis::samples::Samples;
use crate::bench::analysis::statistics::deviation;
use crate::bench::console::say;
use crate::bench::output::criterion::replay;
use crate::bench::output::criterion::store::{Store, LATEST};
use crate::bench::output::page::Link;
use crate::bench::plan::options::{Mode, Options};
use crate::bench::results::file::Spread;
use crate::environment::variable;
use crate::printable::printable;
use std::io::{stdout, IsTerminal, Result};
use std::path::Path;

/// Criterion takes no fewer.
const FEWEST_SAMPLES: usize = 10;
/// Plenty for a dozen samples. Each of criterion's plots goes over all of them 500 times.
const RESAMPLES: u32 = 1000;

impl Samples {
    /// As libtest prints it: the median, and the standard deviation.
    fn bencher_line(&self) -> String {
        let grouped = |nanos: f64| {
            let digits = format!("{nanos:.0}");
            let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
            Vec::from_iter(groups).join(",")
        };
        let (nanos, name) = (self.nanos(), printable(&format!("{}/{}", self.input, self.program)));
        let spread = if nanos.len() > 1 { deviation(&nanos) } else { 0.0 };
        format!(
            "test {name} ... bench: {:>11} ns/iter (+/- {})",
            grouped(Spread::of(nanos).median),
            grouped(spread)
        )
    }
}

/// Prints, stores and draws as much as the flags ask. The samples are stored as `baseline` too.
/// Returns the pages that it drew.
pub fn publish(
    all: &[Samples],
    options: &Options,
    store: &Store,
    baseline: Option<&str>,
    scratch: &Path,
) -> Result<Vec<Link>> {
    if options.prints_bencher() {
        all.iter().for_each(|samples| say(&samples.bencher_line()));
    }
    let (enough, too_few): (Vec<_>, Vec<_>) =
        all.iter().partition(|each| each.batches.len() >= FEWEST_SAMPLES);
    if let Some(name) = baseline.filter(|_| options.flags.save_baseline.is_some()) {
        store.forget(name, &too_few)?;
    }
    if enough.is_empty() {
        return Ok(Vec::new());
    }

    let draft = store.at(scratch.join("criterion"));
    let lines = replay::run(&enough, scratch, &draft, &flags(options, &["--noplot"]))?;
    if options.flags.verbose && !options.prints_bencher() {
        lines.lines().for_each(say);
    }
    if options.mode == Mode::Time && !options.flags.discard_baseline {
        store.adopt(&draft, &enough, &Vec::from_iter([LATEST].into_iter().chain(baseline)))?;
    }
    if options.draws_report() {
        options.progress("Drawing criterion's pages", true);
        store.forget_summaries(&enough)?;
        // Criterion compares with whatever baseline it finds, unpaired. So it must find none.
        let loading = ["--load-baseline", LATEST, "--baseline-lenient", "(none)"];
        replay::run(&enough, scratch, store, &flags(options, &loading))?;
        return store.pages(&enough);
    }
    Ok(Vec::new())
}

/// The user's flags that are criterion's business, and `more`.
fn flags(options: &Options, more: &[&str]) -> Vec<String> {
    let given = &options.flags;
    let backend = given.plotting_backend.as_ref().filter(|_| options.draws_report());
    let is_coloured = match given.color.as_deref() {
        None | Some("auto") => {
            stdout().is_terminal()
                && variable("NO_COLOR").is_none()
                && variable("TERM").as_deref() != Some("dumb")
        }
        Some(when) => when == "always",
    };
    let optional = [
        Some(format!("--nresamples={}", given.nresamples.unwrap_or(RESAMPLES))),
        Some(format!("--confidence-level={}", options.criteria().confidence_level.min(1.0 - f64::EPSILON))),
        is_coloured.then(|| "--color=always".to_owned()),
        backend.map(|backend| format!("--plotting-backend={backend}")),
        given.verbose.then(|| "--verbose".to_owned()),
    ];
    optional.into_iter().flatten().chain(more.iter().map(|&flag| flag.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::analysis::samples::Turn;

    #[test]
    fn a_bencher_line_is_libtests() {
        let batches =
            [1_234_000.0, 1_235_000.0, 1_236_000.0].map(|each| Turn { nanos: 2.0 * each, runs: 2 }).to_vec();
        let samples =
            Samples { input: "a".to_owned(), program: "b".to_owned(), cells: None, checksum: None, batches };
        assert_eq!(samples.bencher_line(), "test a/b ... bench:   1,235,000 ns/iter (+/- 1,000)");
    }
}
