//! Variables, and other programs' answers.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// A variable, unless it is unset or empty.
pub fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

/// In full, so that messages show it: cargo runs a bench in its package's folder, not in the user's.
pub fn path_in(name: &str) -> Option<PathBuf> {
    let path = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(std::path::absolute(&path).unwrap_or(path.into()))
}

/// What a command prints, if it succeeds and prints anything.
pub fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let run = Command::new(program).args(arguments).output().ok().filter(|run| run.status.success())?;
    Some(String::from_utf8_lossy(&run.stdout).trim().to_owned()).filter(|text| !text.is_empty())
}
