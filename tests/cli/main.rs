//! The `outrun` program, as a user runs it.

mod export;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod judging;
#[cfg(unix)]
mod race;
mod report;
mod show;
mod solve;
#[cfg(unix)]
mod starter;
#[cfg(unix)]
mod stress;

use ::outrun::internal::registry::{Entry, Export};
use assert_cmd::Command;
use std::fs;
use std::path::Path;
use std::process::Output;
use tempfile::TempDir;

/// What a run left behind.
#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The output of a run that had nothing to complain of.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{}", self.out);
        self.out
    }

    /// The message of a refusal.
    #[track_caller]
    fn refused(self) -> String {
        assert_eq!((self.status, self.out.as_str()), (1, ""), "{}", self.err);
        self.err
    }
}

fn command_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outrun"));
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE");
    // `stress` keeps a failing input there.
    command.env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn outrun_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    command_in(folder, arguments).write_stdin(input).output().unwrap().into()
}

fn exportable() -> impl Iterator<Item = &'static str> {
    let is_exportable = |entry: &&Entry| !matches!(entry.export, Export::Never { .. });
    ::outrun::internal::registry::registry().iter().filter(is_exportable).map(|entry| entry.solver.name())
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Outside the checkout, so that nothing is left for `outrun report`.
fn outrun(arguments: &[&str], input: &str) -> Run {
    outrun_in(&std::env::temp_dir(), arguments, input)
}
