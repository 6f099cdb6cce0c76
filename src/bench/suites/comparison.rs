//! A run against a baseline: finding it, and saying what changed.

use crate::bench::analysis::changes::{Compared, Comparison};
use crate::bench::analysis::samples::{Batch, Samples, Turn};
use crate::bench::analysis::statistics::{mean, trimmed_mean};
use crate::bench::baseline::saved::Baseline;
use crate::bench::console::{remark, say, tell};
use crate::bench::measure::run::Run;
use crate::bench::measure::scratch::Scratch;
use crate::bench::measure::timing::Timed;
use crate::bench::output::criterion::publish::publish;
use crate::bench::output::criterion::store::Store;
use crate::bench::output::summary::verdicts;
use crate::bench::plan::cargo::Cargo;
use crate::bench::plan::options::{Mode, Options};
use crate::bench::plan::selection::Plan;
use crate::bench::results::file::Suite;
use crate::bench::text::screen_width;
use std::collections::BTreeSet;
use std::io::{Error, Result};

const UNPAIRED: &str = "This comparison is unpaired: it is with stored times, so the machine's drift since then counts \
                        as change. To time old and new code in turns, use --save-baseline, then --baseline alone.";

pub fn find_baseline(options: &Options, cargo: &Cargo, scratch: &Scratch) -> Result<Option<Baseline>> {
    let is_used = options.suite != Suite::Why && !matches!(options.mode, Mode::Profile(_));
    let Some(name) = options.baseline().filter(|_| is_used) else { return Ok(None) };
    if options.mode == Mode::Load {
        return Ok(Some(Baseline::Unpaired(stored(cargo, name)?)));
    }
    let baseline = match Baseline::find(cargo, name, scratch)? {
        None => Some(Store::find(cargo, name)?).filter(|all| !all.is_empty()).map(Baseline::Unpaired),
        paired => paired,
    };
    if baseline.is_none() {
        let saved = listed(Baseline::saved(cargo).into_iter().chain(Store::of(cargo).names()).collect());
        let missing = format!(
            "there is no baseline `{name}`: run the old code with `--save-baseline {name}` first. {saved}"
        );
        if options.mode == Mode::Time
            && (options.flags.baseline.is_some() || options.settings.fails_if_slower)
        {
            return Err(Error::other(missing));
        }
        remark(&format!("warning: {missing}"));
    }
    Ok(baseline)
}

/// For `--load-baseline`.
pub fn compare_stored(plan: &Plan, old: &[Samples], cargo: &Cargo, scratch: &Scratch) -> Result<()> {
    let name = plan.options.flags.load_baseline.as_deref().unwrap_or_default();
    let mut loaded = stored(cargo, name)?;
    loaded.retain(|samples| plan.options.selects(&samples.input, &samples.program));
    let comparison = unpaired(plan, old, &loaded);
    if comparison.benchmarks.is_empty() {
        return Err(Error::other(format!(
            "`{name}` and the baseline have no stored samples of the same benchmark here"
        )));
    }
    publish(&loaded, plan.options, &Store::of(cargo), None, scratch.path())?;
    announce(&comparison, plan.options)
}

/// Prints the verdicts. The error is that of `OUTRUN_FAIL_IF_SLOWER`.
pub fn announce(comparison: &Comparison, options: &Options) -> Result<()> {
    comparison.notes.iter().for_each(|note| tell(note));
    if !comparison.benchmarks.is_empty() {
        say(&format!("\n{}", verdicts(comparison, screen_width())));
    }
    let objection = comparison.objection().filter(|_| options.settings.fails_if_slower);
    objection.map_or(Ok(()), |cause| Err(gate_error(&cause)))
}

pub fn gate_error(cause: &str) -> Error {
    Error::other(format!("OUTRUN_FAIL_IF_SLOWER is set, and {cause}"))
}

/// `build` is how the new code was built.
pub fn compare(run: &Run, timed: &[Timed], build: &str) -> Option<Comparison> {
    let (plan, baseline) = (run.plan, run.baseline.as_ref()?);
    let timed = timed.iter().filter(|(benchmark, _)| !benchmark.needs_few_samples);
    let mut comparison = match baseline {
        Baseline::Unpaired(old) => {
            let turns = |(benchmark, batches): &Timed| {
                run.samples(*benchmark, batches.iter().flat_map(|it| it.new.clone()))
            };
            unpaired(plan, old, &Vec::from_iter(timed.clone().map(turns)))
        }
        Baseline::Paired { build: old_build, .. } => Comparison {
            benchmarks: timed.clone().filter(|it| it.0.has_old).map(|it| paired(plan, it)).collect(),
            is_paired: true,
            criteria: run.options.criteria(),
            notes: BTreeSet::from_iter(other_build(old_build.as_deref(), build)),
        },
    };
    let absent = timed.map(|it| plan.names(it.0)).filter(|(input, program)| !baseline.has(input, program));
    comparison.notes.extend(
        absent.map(|(_, name)| format!("{name} is not compared where the baseline does not have it.")),
    );
    for input in &plan.inputs {
        let old = baseline
            .programs_on(&input.name)
            .into_iter()
            .filter(|name| run.options.selects(&input.name, name));
        let gone = old.filter(|name| plan.programs.iter().all(|program| program.name != *name));
        comparison
            .notes
            .extend(gone.map(|name| format!("{name} is only in the baseline, so it is not compared.")));
    }
    Some(comparison)
}

fn other_build(old: Option<&str>, new: &str) -> Option<String> {
    match old {
        None => Some(
            "An earlier outrun saved this baseline, with no record of its package or build settings.".into(),
        ),
        Some(old) => (old != new)
            .then(|| format!("The baseline was built with other settings: {old}. This code has {new}.")),
    }
}

fn paired(plan: &Plan, (benchmark, batches): &Timed) -> Compared {
    let (input, program) = plan.names(*benchmark);
    let typical = |turns: fn(&Batch) -> &[Turn]| {
        mean(&Vec::from_iter(
            batches.iter().filter_map(|batch| Turn::middle_half(turns(batch))).map(Turn::each),
        ))
    };
    Compared {
        input: input.to_owned(),
        program: program.to_owned(),
        is_yardstick: benchmark.is_yardstick,
        nanos: [typical(|batch| &batch.old), typical(|batch| &batch.new)],
        logs: batches.iter().map(Batch::log_ratio).collect(),
    }
}

/// Each of the `new` against the stored times of the same benchmark, on the same grids.
fn unpaired(plan: &Plan, old: &[Samples], new: &[Samples]) -> Comparison {
    let mut notes = BTreeSet::from([UNPAIRED.to_owned()]);
    let compared = |new: &Samples| {
        let old = old.iter().find(|old| (&old.input, &old.program) == (&new.input, &new.program))?;
        if !old.has_input_of(new) {
            notes.insert(
                "Where the baseline's times are for another size or grid, nothing is compared.".to_owned(),
            );
            return None;
        }
        // The centre that `unpaired_ratio` takes of the new times, so that equal samples give exactly 1.
        let centre = |samples: &Samples| trimmed_mean(samples.nanos().into_iter().map(f64::ln).collect());
        let old_centre = centre(old);
        Some(Compared {
            input: new.input.clone(),
            program: new.program.clone(),
            is_yardstick: plan.programs.iter().any(|known| known.name == new.program && known.is_yardstick),
            nanos: [old_centre.exp(), centre(new).exp()],
            logs: new.nanos().iter().map(|nanos| nanos.ln() - old_centre).collect(),
        })
    };
    let benchmarks = new.iter().filter_map(compared).collect();
    Comparison { benchmarks, is_paired: false, criteria: plan.options.criteria(), notes }
}

fn stored(cargo: &Cargo, name: &str) -> Result<Vec<Samples>> {
    let missing = || {
        format!(
            "no samples are stored as `{name}`, and --quick stores none. {}",
            listed(Store::of(cargo).names())
        )
    };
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
