//! A run against a baseline: finding it, and saying what changed.

use crate::bench::baseline::Baseline;
use crate::bench::changes::{Comparison, Logs};
use crate::bench::options::Options;
use crate::bench::plan::Plan;
use crate::bench::replay::Store;
use crate::bench::sampling::{Batch, Benchmark};
use crate::bench::text::printable;
use std::collections::BTreeSet;
use std::io::{Error, Result};
use std::path::Path;

impl Plan<'_> {
    pub(super) fn find_baseline(
        &self,
        options: &Options,
        target: &Path,
        store: &Store,
    ) -> Result<Option<Baseline>> {
        let Some(name) = options.value("baseline").or(options.value("baseline-lenient")) else {
            return Ok(None);
        };
        let baseline = Baseline::find(target, store, name)?;
        let missing =
            format!("there is no baseline `{name}`: run the old code with `--save-baseline {name}` first");
        match baseline {
            None if options.has("baseline") => return Err(Error::other(missing)),
            None => eprintln!("warning: {missing}"),
            Some(_) => {}
        }
        Ok(baseline)
    }

    pub(super) fn compare(
        &self,
        baseline: &Baseline,
        benchmarks: &[Benchmark],
        samples: &[Vec<Batch>],
    ) -> Comparison<'_> {
        let logs = |(&benchmark, batches): (&Benchmark, &Vec<Batch>)| {
            let (input, program) = self.names(benchmark);
            let values = match baseline {
                _ if benchmark.needs_few_samples || !baseline.has(input, program) => return None,
                Baseline::Paired { .. } => batches.iter().map(Batch::log_ratio).collect(),
                Baseline::Unpaired(times) => {
                    let old = times[&(input.to_owned(), program.to_owned())];
                    batches.iter().flat_map(|batch| &batch.new).map(|new| (new / old).ln()).collect()
                }
            };
            Some(Logs { input, program, is_yardstick: self.programs[benchmark.program].is_yardstick, values })
        };
        let is_paired = matches!(baseline, Baseline::Paired { .. });
        Comparison { benchmarks: benchmarks.iter().zip(samples).filter_map(logs).collect(), is_paired }
    }

    pub(super) fn print_comparison(&self, comparison: &Comparison, baseline: &Baseline, options: &Options) {
        if !comparison.benchmarks.is_empty() {
            println!("Against the baseline; below 1 is faster\n{}", comparison.table().for_terminal());
        }
        let mut notes = BTreeSet::new();
        for source in &self.inputs {
            let new =
                Vec::from_iter(self.programs[source.programs.clone()].iter().map(|program| program.name));
            let old = baseline.programs_on(&source.name);
            let is_known = |name: &str| self.programs.iter().any(|program| program.name == name);
            for name in new.iter().chain(&old).filter(|name| options.selects(&source.name, name)) {
                if !is_known(name) {
                    notes.insert(format!("{name} is only in the baseline, so it is not compared."));
                } else if !old.contains(name) {
                    notes.insert(format!("{name} is not compared where the baseline does not have it."));
                }
            }
        }
        notes.iter().for_each(|note| println!("{}", printable(note)));
        if !comparison.is_paired {
            println!(
                "This comparison is unpaired: the baseline holds times and no code, so the machine's drift \
                 since then counts as change. Save it again to time old and new in turns."
            );
        }
    }
}
