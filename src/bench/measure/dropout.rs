//! A program that has failed: its report, with a saved grid and a command that repeats the failure.

use crate::bench::console::{complain, note, while_trying};
use crate::bench::measure::reproduce::{Reproducer, Reproduction};
use crate::bench::measure::run::Run;
use crate::bench::plan::inputs::InputText;
use crate::bench::plan::program::grids;
use crate::bench::plan::selection::{Benchmark, Version};
use crate::bench::results::file::Suite;
use crate::check::hunt::{Failure, Symptom};
use crate::check::report::FailureReport;
use crate::environment::variable;
use crate::limits::allowance::{advice, MEMORY_VARIABLE, TIME_VARIABLE};
use crate::{files, shell};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Result;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A program's first failure, after which it is not run again on that version.
pub struct Dropout {
    pub benchmark: Benchmark,
    pub version: Version,
    pub was_timed: bool,
    pub failure: Failure,
}

impl Dropout {
    /// Old code is run only to be compared, so it goes when the new code does.
    pub fn rules_out(&self, benchmark: Benchmark, version: Version) -> bool {
        benchmark.program == self.benchmark.program
            && (self.version == Version::New || version == Version::Old)
    }

    /// One line, for the moment at which it happens.
    pub fn announce(&self, run: &Run) {
        complain(&format!("error: {}", self.report(run, self.failure.case).headline()));
    }

    /// Shrinks and saves the grid, and says all that is known.
    pub fn investigate(&self, run: &Run) -> FailureReport {
        self.full_report(run).unwrap_or_else(|error| FailureReport {
            advice: vec![format!("No grid was saved: {error}")],
            ..self.report(run, self.failure.case)
        })
    }

    fn report(&self, run: &Run, case: Option<usize>) -> FailureReport {
        let input = run.place(self.benchmark, case, self.failure.symptom);
        let stage = if self.was_timed { "while timed" } else { "in the check" };
        let place = format!("{input} ({}, {stage})", run.whose(self.version));
        FailureReport::new(run.plan.names(self.benchmark).1, &place, self.failure.clone())
    }

    fn full_report(&self, run: &Run) -> Result<FailureReport> {
        let (input, program) = run.plan.names(self.benchmark);
        let (prepared, path) = (run.input(self.benchmark), self.path(run));
        let text = InputText { bytes: fs::read(&prepared.file)?, format: prepared.format };
        let as_found =
            |text| Reproduction { case: self.failure.case, text, shrunk: None, is_repeatable: true };
        let findings = if run.options.settings.grids.as_ref() == Some(&path) {
            // This is the repeat of a failure, so the grid is as small as it gets.
            as_found(text)
        } else {
            run.options.progress(
                &format!("Looking for a smaller grid, since {program} fails on {input}: up to 20 s"),
                true,
            );
            Reproducer::new(run, self).shrink(text.clone()).unwrap_or_else(|error| {
                note(&format!("the grid was not shrunk: {error}"));
                as_found(text)
            })
        };
        let (InputText { bytes, format }, folder) = (&findings.text, path.with_file_name(""));
        fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
        files::replace(&path, |out| out.write_all(bytes))?;

        let on_smaller = findings.shrunk.as_ref().map(|(failure, _)| failure.clone());
        let symptom = on_smaller.as_ref().unwrap_or(&self.failure).symptom;
        let by_chance = "It passed this input in a new process, so earlier calls or chance play a part.";
        Ok(FailureReport {
            on_smaller,
            hint: match findings.is_repeatable {
                true => prepared.of_check.as_ref().and_then(|input| input.hint_for(symptom)),
                false => Some(by_chance.to_owned()),
            },
            advice: Vec::from_iter(advice(self.failure.symptom)),
            input: Some((*format, grids(&bytes[..], *format).collect())),
            command: Some(self.command(run, &findings, &path)),
            saved: Some(path),
            ..self.report(run, findings.case)
        })
    }

    fn path(&self, run: &Run) -> PathBuf {
        let (input, program) = run.plan.names(self.benchmark);
        let folder = plain(program) + if self.version == Version::Old { ".baseline" } else { "" };
        run.cargo.outrun_folder().join("failures").join(folder).join(plain(input) + ".in")
    }

    fn command(&self, run: &Run, findings: &Reproduction, path: &Path) -> String {
        let given = |name| Some((name, variable(name)?));
        let mut words = run.cargo.command(run.options.flags.bench);
        let [time, memory] = [TIME_VARIABLE, MEMORY_VARIABLE];
        let limits = match findings.shrunk.as_ref().map(|(failure, limits)| (failure.symptom, limits)) {
            Some((Symptom::OutOfTime, limits)) => {
                [Some((time, limits.wall.as_secs_f64().to_string())), given(memory)]
            }
            Some((Symptom::OutOfMemory, limits)) => {
                [given(time), Some((memory, limits.megabytes.to_string()))]
            }
            _ => [given(time), given(memory)],
        };
        let mut settings = Vec::from_iter(limits.into_iter().flatten());
        // A failure that came late may need all of a run's turns. And only `bench::run` takes other grids.
        let is_early = !self.was_timed || findings.shrunk.is_some();
        if findings.is_repeatable && is_early && run.options.suite == Suite::Bench {
            settings.push(("OUTRUN_GRIDS", path.to_string_lossy().into_owned()));
            let (input, program) = (path.file_stem().unwrap_or_default(), run.plan.names(self.benchmark).1);
            let baseline = run.options.baseline().filter(|_| self.version == Version::Old);
            words.extend(baseline.map(|name| format!("--baseline={name}")));
            words.extend([if self.was_timed { "--quick" } else { "--test" }, "--exact"].map(String::from));
            words.push(format!("{}/{program}", input.display()));
        } else {
            settings.extend(["OUTRUN_SIZE", "OUTRUN_SEED", "OUTRUN_GRIDS"].into_iter().filter_map(given));
            let arguments = env::args_os().skip(1).filter(|word| word != "--bench");
            words.extend(arguments.map(|word| word.to_string_lossy().into_owned()));
        }
        shell::command(&settings, &words)
    }
}

/// A file's name that no other name gets, even where letter case does not count. Its own is itself.
fn plain(name: &str) -> String {
    let is_plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(*c);
    if name.len() <= 100 && name.chars().all(|c| is_plain(&c)) {
        return name.to_owned();
    }
    let start = String::from_iter(name.to_lowercase().chars().filter(is_plain).take(80));
    format!("{start}_{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(name))
}
