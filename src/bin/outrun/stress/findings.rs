//! A pass or a failure, written up so that it can be understood and repeated.

use crate::files;
use crate::process::{advice, verdict, Case, CommandLine, Outcome, Slowest};
use crate::stress::{Stress, Subject};
use crate::text::{count, ending, excerpt};
use anyhow::Result;
use outrun::internal::hunt::Failure;
use std::io::Write;
use std::path::{Path, PathBuf};

/// What a program has passed so far.
#[derive(Default)]
pub struct Passed {
    pub inputs: usize,
    /// How many of those were stock cases, and how many workloads.
    pub stock: usize,
    pub workloads: usize,
    /// The grids in them all.
    pub cases: usize,
    pub slowest: Slowest,
}

impl Passed {
    pub fn random(&self) -> usize {
        self.inputs - self.stock - self.workloads
    }

    pub fn describe(&self, stress: &Stress) -> String {
        let Passed { stock, workloads, cases, slowest, .. } = self;
        format!(
            "{cases} cases passed, in all {stock} stock inputs, all {workloads} workloads and {}.\n{}\nThe {slowest}.\n",
            count(self.random(), "random input"),
            stress.rules
        )
    }
}

/// A run that failed.
pub struct Failed {
    pub case: Case,
    pub failure: Failure,
    pub outcome: Outcome,
}

/// The smallest such run, and what led to it.
pub struct FailingCase {
    pub program: CommandLine,
    pub failed: Failed,
    pub origin: String,
    /// What the input that first failed is named for, if it is a stock case.
    pub hint: Option<String>,
    pub found_cells: usize,
    pub passed: usize,
}

impl FailingCase {
    /// To a file, or else to standard output.
    pub fn write_to(&self, path: Option<&Path>) -> Result<()> {
        files::write_to(path, |out| out.write_all(&self.failed.case.input()))
    }

    /// Returns a file that now holds the input: the one at `path`, or else a temporary one that is kept.
    pub fn save(&self, path: Option<&Path>) -> Result<PathBuf> {
        if let Some(path) = path {
            return self.write_to(Some(path)).map(|()| path.to_owned());
        }
        let (mut file, path) =
            tempfile::Builder::new().prefix("outrun-failure-").suffix(".in").tempfile()?.keep()?;
        file.write_all(&self.failed.case.input())?;
        Ok(path)
    }

    /// `saved` is the file that holds the input, if one does.
    pub fn describe(&self, Stress { subject, rules, .. }: &Stress, saved: Option<&Path>) -> String {
        let FailingCase { program, failed, origin, hint, found_cells, passed } = self;
        let Failed { case, failure, outcome } = failed;
        let (cells, input) = (case.cells(), case.input());
        let shrunk = if cells < *found_cells {
            format!("; shrunk from {found_cells} cells to {cells}")
        } else {
            String::new()
        };
        let mut text = format!("{}: {}\n", verdict(Some(failure)), failure.message);
        text += &format!("It first failed on {origin}, after passing {passed}{shrunk}.\n");
        text.extend(hint.iter().map(|hint| format!("{hint}\n")));
        text += &format!("{rules}\n");
        text.extend(advice::on_failure(program, case, outcome).map(|advice| advice + "\n"));
        text += &format!("\nInput ({}):\n{}", case.format, excerpt(&input));
        text += &format!("\nExpected output:\n{}", excerpt(case.expected.as_bytes()));
        text += &format!("\nActual output:\n{}", excerpt(&outcome.output));
        if !outcome.errors.is_empty() {
            text += &format!("\nStandard error:\n{}", ending(&outcome.errors));
        }

        let Some(saved) = saved.map(Path::to_string_lossy) else { return text };
        let file = shell_words::quote(&saved);
        let again = match subject {
            // Quoted word by word, so that a shell runs just what we ran.
            Subject::Command(_) => {
                format!(
                    "{} < {file}",
                    shell_words::join(program.words.iter().map(|word| word.to_string_lossy()))
                )
            }
            Subject::Solver(solver) => {
                format!("outrun race {} --solver={} --dir={file}", rules.flags(), shell_words::quote(solver))
            }
        };
        text + &format!("\nReproduce:\n  {again}\nSee the escape:\n  outrun show -- {file}\n")
    }
}
