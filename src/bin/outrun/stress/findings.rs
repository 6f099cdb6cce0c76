//! A failure, written up so that it can be understood and repeated.

use crate::files;
use crate::process::{advice, verdict, Case, CommandLine, Outcome};
use crate::text::{ending, excerpt};
use anyhow::Result;
use outrun::internal::{files::is_written_through, hunt::Failure};
use std::io::Write;
use std::path::{Path, PathBuf};

/// A run that failed.
pub struct Failed {
    pub case: Case,
    pub failure: Failure,
    pub outcome: Outcome,
}

/// The smallest such run, and what led to it.
pub struct FailingCase {
    pub failed: Failed,
    pub origin: String,
    pub found_cells: usize,
    pub passed: usize,
}

impl FailingCase {
    /// Writes the input to `path`, and returns a file that holds it: that one, or else a temporary one that is kept.
    pub fn save(&self, path: Option<PathBuf>) -> Result<PathBuf> {
        let input = self.failed.case.input();
        if let Some(path) = path {
            files::write_to(Some(&path), |out| out.write_all(&input))?;
            if files::named(Some(&path)).is_some() && !is_written_through(&path)? {
                return Ok(path);
            }
        }
        let (mut file, path) =
            tempfile::Builder::new().prefix("outrun-failure-").suffix(".in").tempfile()?.keep()?;
        file.write_all(&input)?;
        Ok(path)
    }

    /// `saved` is the file that holds the input, if one does.
    pub fn describe(&self, program: &CommandLine, limits: &str, saved: Option<&Path>) -> String {
        let FailingCase { failed: Failed { case, failure, outcome }, origin, found_cells, passed } = self;
        let (cells, input) = (case.cells(), case.input());
        let shrunk = if cells < *found_cells {
            format!("; shrunk from {found_cells} cells to {cells}")
        } else {
            String::new()
        };
        let mut text = format!("{}: {}\n", verdict(Some(failure)), failure.message);
        text += &format!("It first failed on {origin}, after passing {passed}{shrunk}.\n{limits}\n");
        text.extend(advice::on_failure(program, case.format, outcome).map(|advice| advice + "\n"));
        text += &format!("\nInput ({}):\n{}", case.format, excerpt(&input));
        text += &format!("\nExpected output:\n{}", excerpt(case.expected.as_bytes()));
        text += &format!("\nActual output:\n{}", excerpt(&outcome.output));
        if !outcome.errors.is_empty() {
            text += &format!("\nStandard error:\n{}", ending(&outcome.errors));
        }

        // Quoted word by word, so that a shell runs just what we ran.
        let command = shell_words::join(program.words.iter().map(|word| word.to_string_lossy()));
        let Some(file) = saved.map(|path| shell_words::quote(&path.to_string_lossy()).into_owned()) else {
            return text;
        };
        text + &format!("\nReproduce:\n  {command} < {file}\nSee the escape:\n  outrun show -- {file}\n")
    }
}
