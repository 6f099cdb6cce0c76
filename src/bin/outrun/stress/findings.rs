//! What a hunt comes to: a pass, or a failure that can be repeated.

use crate::files;
use crate::process::{CommandLine, Slowest};
use crate::stress::{Stress, Subject};
use anyhow::Result;
use outrun::internal::hunt::FailureReport;
use outrun::internal::text::count;
use std::path::Path;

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

pub struct Failed {
    pub program: CommandLine,
    pub report: FailureReport,
}

impl Stress {
    /// Saves the failing input at `path`, or else in a temporary file that is kept, and says how to use it.
    pub fn save(&self, Failed { program, report }: &mut Failed, path: Option<&Path>) -> Result<()> {
        let path = match path {
            Some(path) => path.to_owned(),
            None => tempfile::Builder::new().prefix("outrun-failure-").suffix(".in").tempfile()?.keep()?.1,
        };
        files::write_to(Some(&path), |out| out.write_all(&report.text()))?;
        let file = shell_words::quote(&path.to_string_lossy()).into_owned();
        report.command = Some(match &self.subject {
            // Quoted word by word, so that a shell runs just what we ran.
            Subject::Command(_) => {
                format!("{} < {file}", shell_words::join(program.words.iter().map(|it| it.to_string_lossy())))
            }
            Subject::Solver(solver) => {
                let (flags, solver) = (self.rules.flags(), shell_words::quote(solver));
                format!("outrun race {flags} --solver={solver} --dir={file}")
            }
        });
        report.saved = Some(path);
        Ok(())
    }
}
