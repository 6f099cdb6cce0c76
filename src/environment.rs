//! Variables, the numbers in them, and other programs' answers.

use std::env;
use std::io::{self, Error};

/// A value, or what was expected in its place.
pub type Parsed<T> = Result<T, &'static str>;

/// A variable, unless it is unset or empty.
pub fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

pub fn parsed<T>(name: &str, parse: fn(&str) -> Parsed<T>) -> io::Result<Option<T>> {
    let Some(value) = variable(name) else { return Ok(None) };
    parse(&value).map(Some).map_err(|cause| Error::other(format!("{name} is `{value}`: {cause}")))
}

pub fn number<T: std::str::FromStr>(text: &str, is_sound: fn(&T) -> bool, wanted: &'static str) -> Parsed<T> {
    text.trim().parse().ok().filter(is_sound).ok_or(wanted)
}

pub fn seconds(text: &str) -> Parsed<f64> {
    number(text, |seconds| (1e-6..=1e6).contains(seconds), "expected seconds, from 0.000001 to 1000000")
}

/// In full, so that messages show it: cargo runs a bench in its package's folder, not in the user's.
#[cfg(feature = "bench")]
pub fn path_in(name: &str) -> Option<std::path::PathBuf> {
    let path = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(std::path::absolute(&path).unwrap_or(path.into()))
}

/// What a command prints, if it succeeds and prints anything.
#[cfg(feature = "bench")]
pub fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let run = std::process::Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8_lossy(&run.stdout).trim().to_owned();
    (run.status.success() && !text.is_empty()).then_some(text)
}
