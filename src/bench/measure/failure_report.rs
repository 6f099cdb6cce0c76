//! A failure in words, with a saved grid and a command that repeats it.

use crate::bench::console::while_trying;
use crate::bench::environment::variable;
use crate::bench::measure::reproduce::{Reproducer, Reproduction};
use crate::bench::measure::run::{Dropout, Run};
use crate::bench::plan::inputs::InputText;
use crate::bench::plan::program::grids;
use crate::bench::plan::selection::Version;
use crate::bench::results::file::Suite;
use crate::bench::text::printable;
use crate::check::hunt::Symptom;
use crate::files;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Result;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The most bytes of a grid that are printed.
const PRINTABLE_BYTES: usize = 1500;

impl Dropout {
    /// One line, for the moment at which it happens.
    pub fn headline(&self, run: &Run) -> String {
        self.headline_with(run, self.failure.case)
    }

    fn headline_with(&self, run: &Run, case: Option<usize>) -> String {
        let who = run.plan.names(self.benchmark).1;
        let place = run.place(self.benchmark, case, self.failure.symptom);
        let stage = if self.was_timed { "while timed" } else { "in the check" };
        let whose = format!("{}, {stage}", run.whose(self.version));
        let message = &self.failure.message;
        printable(&match self.failure.symptom.is_wrong_answer() {
            true => format!("error: {who} is wrong on {place}: {message} ({whose})"),
            false => format!("error: {who} failed on {place}: it {message} ({whose})"),
        })
    }

    /// Shrinks and saves the grid, and says all that is known.
    pub fn report(&self, run: &Run) -> Result<String> {
        let (input, program) = run.plan.names(self.benchmark);
        let (prepared, path) = (run.input(self.benchmark), self.path(run));
        let text = InputText { bytes: fs::read(&prepared.file)?, format: prepared.format };
        let findings = if run.options.settings.grids.as_ref() == Some(&path) {
            // This is the repeat of a failure, so the grid is as small as it gets.
            Reproduction { case: self.failure.case, text, shrunk: None, is_repeatable: true }
        } else {
            let names = printable(&format!("{program} fails on {input}"));
            run.options.progress(format_args!("Looking for a smaller grid, since {names}: up to 20 s\n"));
            Reproducer::new(run, self).shrink(text)?
        };
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
        files::replace(&path, |out| out.write_all(&findings.text.bytes))?;

        let advice = match self.failure.symptom {
            Symptom::OutOfTime => Some("If it is only slow, raise the limit with OUTRUN_TIME_LIMIT=SECONDS."),
            Symptom::OutOfMemory => {
                Some("If it really needs more, raise the limit with OUTRUN_MEMORY_LIMIT=MB.")
            }
            _ => None,
        };
        let latest = findings.shrunk.as_ref().map_or(&self.failure, |(failure, _)| failure);
        let hint = prepared.of_check.as_ref().and_then(|input| input.hint_for(latest.symptom));
        let mut lines = Vec::from_iter(hint.filter(|_| findings.is_repeatable));
        lines.extend(advice.map(String::from));
        if let Some((failure, _)) = &findings.shrunk {
            lines.push(format!("On a smaller input, {}: {}", size_of(&findings.text), failure.message));
        } else if !findings.is_repeatable {
            lines.push(
                "It passed this input in a new process, so earlier calls or chance play a part.".to_owned(),
            );
        }
        if findings.text.bytes.len() <= PRINTABLE_BYTES {
            lines.push(format!("The input ({}):", findings.text.format.legend()));
            lines.extend(String::from_utf8_lossy(&findings.text.bytes).lines().map(|row| format!("  {row}")));
        }
        lines.push(format!("Saved, for `outrun show`: {}", path.display()));
        lines.push("To repeat the failure:".to_owned());
        lines.push(format!("  {}", self.command(run, &findings, &path)));
        let details = lines.iter().map(|line| format!("\n  {}", printable(line)));
        Ok(self.headline_with(run, findings.case) + &String::from_iter(details))
    }

    fn path(&self, run: &Run) -> PathBuf {
        let (input, program) = run.plan.names(self.benchmark);
        let folder = plain(program) + if self.version == Version::Old { ".baseline" } else { "" };
        run.cargo.outrun_folder().join("failures").join(folder).join(plain(input) + ".in")
    }

    fn command(&self, run: &Run, findings: &Reproduction, path: &Path) -> String {
        let given = |name| Some((name, variable(name)?));
        let mut words = run.cargo.command(run.options.flags.bench);
        let [time, memory] = ["OUTRUN_TIME_LIMIT", "OUTRUN_MEMORY_LIMIT"];
        let limits = match findings.shrunk.as_ref().map(|(failure, limits)| (failure.symptom, limits)) {
            Some((Symptom::OutOfTime, limits)) => {
                [Some((time, limits.time.as_secs_f64().to_string())), given(memory)]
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
        let settings = settings.iter().map(|(name, value)| format!("{name}={} ", shell_words::quote(value)));
        String::from_iter(settings) + &shell_words::join(words)
    }
}

fn size_of(text: &InputText) -> String {
    let sizes = grids(&text.bytes[..], text.format).map(|grid| format!("{}x{}", grid.rows(), grid.cols()));
    match &Vec::from_iter(sizes)[..] {
        [only] => only.clone(),
        several => format!("of {} cases", several.len()),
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
