//! A run against a baseline: finding it, and saying what changed.

use crate::bench::analysis::changes::{Comparison, Logs, Verdict};
use crate::bench::analysis::samples::{Batch, Samples};
use crate::bench::analysis::statistics::trimmed_mean;
use crate::bench::baseline::saved::Baseline;
use crate::bench::console::{complain, say};
use crate::bench::measure::run::Run;
use crate::bench::measure::scratch::Scratch;
use crate::bench::measure::timing::Timed;
use crate::bench::output::criterion::publish::publish;
use crate::bench::output::criterion::store::Store;
use crate::bench::plan::cargo::Cargo;
use crate::bench::plan::options::Mode;
use crate::bench::plan::selection::{Benchmark, Plan};
use crate::bench::results::file::Suite;
use crate::printable::printable;
use std::collections::BTreeSet;
use std::io::{Error, Result};

impl Plan<'_> {
    pub fn find_baseline(&self, benchmarks: &[Benchmark], cargo: &Cargo) -> Result<Option<Baseline>> {
        let (options, mode, store) = (self.options, self.options.mode, &Store(cargo.criterion_folder()));
        if options.suite == Suite::Why || matches!(mode, Mode::Profile(_)) {
            return Ok(None);
        }
        let baseline = match options.baseline() {
            None => None,
            Some(name) if mode == Mode::Load => Some(Baseline::Unpaired(stored(cargo, name)?)),
            Some(name) => {
                let baseline = match Baseline::find(cargo, name)? {
                    None => {
                        Some(Store::find(cargo, name)?).filter(|all| !all.is_empty()).map(Baseline::Unpaired)
                    }
                    paired => paired,
                };
                let missing = || {
                    let saved = listed(Baseline::saved(cargo).into_iter().chain(store.names()).collect());
                    format!("there is no baseline `{name}`: run the old code with `--save-baseline {name}` first. {saved}")
                };
                match baseline {
                    None if options.flags.baseline.is_some() && mode == Mode::Time => {
                        return Err(Error::other(missing()))
                    }
                    None => complain(&printable(&format!("warning: {}", missing()))),
                    Some(_) => {}
                }
                baseline
            }
        };
        let is_compared = |&benchmark: &Benchmark| {
            let (input, program) = self.names(benchmark);
            !self.programs[benchmark.program].is_yardstick
                && baseline.as_ref().is_some_and(|old| old.has(input, program))
        };
        if options.settings.fails_if_slower && mode != Mode::Test && !benchmarks.iter().any(is_compared) {
            let need =
                "OUTRUN_FAIL_IF_SLOWER needs a baseline that has a solver of this run: add `--baseline NAME`";
            return Err(Error::other(need));
        }
        Ok(baseline)
    }

    /// For `--load-baseline`.
    pub fn compare_stored(&self, baseline: Option<Baseline>, cargo: &Cargo) -> Result<()> {
        let (name, store) = (
            self.options.flags.load_baseline.as_deref().unwrap_or_default(),
            &Store(cargo.criterion_folder()),
        );
        let mut loaded = stored(cargo, name)?;
        loaded.retain(|samples| self.options.selects(&samples.input, &samples.program));
        let old = if let Some(Baseline::Unpaired(old)) = baseline { old } else { Vec::new() };
        let logs = loaded.iter().filter_map(|new| {
            let is_yardstick =
                self.programs.iter().any(|known| known.name == new.program && known.is_yardstick);
            let values = unpaired(&old, (&new.input, &new.program), new.cells, new.nanos())?;
            Some(Logs { input: &new.input, program: &new.program, is_yardstick, values })
        });
        let comparison =
            Comparison { benchmarks: logs.collect(), is_paired: false, criteria: self.options.criteria() };
        if comparison.benchmarks.is_empty() {
            return Err(Error::other(format!(
                "`{name}` and the baseline have no stored samples of the same benchmark here"
            )));
        }
        publish(&loaded, self.options, store, None, Scratch::new(&cargo.outrun_folder())?.path())?;
        self.announce(&comparison)
    }

    /// Prints the verdicts. The error is that of `OUTRUN_FAIL_IF_SLOWER`.
    pub fn announce(&self, comparison: &Comparison) -> Result<()> {
        if !comparison.benchmarks.is_empty() {
            say(&format!("Against the baseline; below 1 is faster\n{}", comparison.table().for_terminal()));
        }
        comparison.caveat().into_iter().for_each(say);
        let doubt = format!(
            "too noisy to rule out a slowdown of over {:.0}%",
            100.0 * (comparison.criteria.too_wide() - 1.0)
        );
        for (verdict, cause) in
            [(Verdict::Slower, "slower overall than the baseline"), (Verdict::Unclear, &doubt)]
        {
            let names = comparison.suspects(verdict).join(" and ");
            if self.options.settings.fails_if_slower && !names.is_empty() {
                return Err(Error::other(format!("{cause}, and OUTRUN_FAIL_IF_SLOWER is set: {names}")));
            }
        }
        Ok(())
    }
}

impl Run<'_> {
    pub fn compare(&self, timed: &[Timed]) -> Option<Comparison<'_>> {
        let baseline = self.baseline.as_ref()?;
        let logs = |(benchmark, batches): &Timed| {
            let (input, program) = self.plan.names(*benchmark);
            let values = match baseline {
                Baseline::Paired { .. } => {
                    benchmark.has_old.then(|| batches.iter().map(Batch::log_ratio).collect())?
                }
                Baseline::Unpaired(_) if benchmark.needs_few_samples => return None,
                Baseline::Unpaired(old) => {
                    let turns = batches.iter().flat_map(|batch| &batch.new).map(|turn| turn.each());
                    unpaired(old, (input, program), Some(self.input(*benchmark).cells), turns.collect())?
                }
            };
            let is_yardstick = self.plan.programs[benchmark.program].is_yardstick;
            Some(Logs { input, program, is_yardstick, values })
        };
        let (is_paired, criteria) = (matches!(baseline, Baseline::Paired { .. }), self.options.criteria());
        Some(Comparison { benchmarks: timed.iter().filter_map(logs).collect(), is_paired, criteria })
    }

    /// A sentence for each thing that the comparison leaves out.
    pub fn not_compared(&self) -> BTreeSet<String> {
        let mut notes = BTreeSet::new();
        let (Some(baseline), Plan { programs, inputs, .. }) = (&self.baseline, self.plan) else {
            return notes;
        };
        for &benchmark in self.benchmarks.iter().filter(|benchmark| !benchmark.needs_few_samples) {
            let (input, program) = self.plan.names(benchmark);
            let is_other_size = |old: &[Samples]| {
                unpaired(old, (input, program), Some(self.input(benchmark).cells), Vec::new()).is_none()
            };
            if !baseline.has(input, program) {
                notes.insert(format!("{program} is not compared where the baseline does not have it."));
            } else if matches!(baseline, Baseline::Unpaired(old) if is_other_size(old)) {
                notes.insert(format!(
                    "{input} is not compared, since the baseline's times are for another size."
                ));
            }
        }
        for input in inputs {
            let old = baseline
                .programs_on(&input.name)
                .into_iter()
                .filter(|name| self.options.selects(&input.name, name));
            let gone = old.filter(|name| programs.iter().all(|program| program.name != *name));
            notes.extend(gone.map(|name| format!("{name} is only in the baseline, so it is not compared.")));
        }
        notes
    }
}

/// The logarithms of `nanos` over the stored time of the same benchmark, at the same size.
fn unpaired(old: &[Samples], names: (&str, &str), cells: Option<u64>, nanos: Vec<f64>) -> Option<Vec<f64>> {
    let old = old.iter().find(|old| (old.input.as_str(), old.program.as_str()) == names)?;
    let is_same_size = old.cells.zip(cells).is_none_or(|(a, b)| a == b);
    // The centre that `Ratio::unpaired` takes of the new times, so that equal samples give exactly 1.
    let old = trimmed_mean(old.nanos().into_iter().map(f64::ln).collect());
    is_same_size.then(|| nanos.iter().map(|new| new.ln() - old).collect())
}

fn stored(cargo: &Cargo, name: &str) -> Result<Vec<Samples>> {
    let store = Store(cargo.criterion_folder());
    let missing =
        || format!("no samples are stored as `{name}`, and --quick stores none. {}", listed(store.names()));
    Some(Store::find(cargo, name)?)
        .filter(|samples| !samples.is_empty())
        .ok_or_else(|| Error::other(missing()))
}

fn listed(names: BTreeSet<String>) -> String {
    match Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ") {
        none if none.is_empty() => "None is saved".to_owned(),
        names => format!("Saved: {names}"),
    }
}
