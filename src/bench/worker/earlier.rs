//! All that the workers of the first baselines need.

use crate::bench::plan::inputs::Prepared;
use crate::bench::worker::process::death;
use crate::check::hunt::{Failure, Symptom};
use crate::limits::child::end_of;
use crate::limits::{watch, Limits, Stopwatch, Used};
use regex::{Captures, Regex};
use std::io::{sink, Result};
use std::path::Path;
use std::process::{Command, Stdio};

/// A baseline from the time of version 2 results files replies only with times. But it has its own `--test`.
pub fn check_by_itself(
    executable: &Path,
    input: &Prepared,
    program: &str,
    limits: Limits,
) -> Result<std::result::Result<(), Failure>> {
    let name = format!("{}/{program}", input.file.file_name().unwrap_or_default().display());
    let mut command = Command::new(executable);
    command.args(["--bench", "--test", "--exact", &name]).env("OUTRUN_GRIDS", &input.file);
    command.env("CRITERION_HOME", input.file.with_file_name("criterion"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let (errors, mut clock) = (end_of(child.stderr.take().expect("it is piped"), sink()), Stopwatch::start());
    // It runs the solver twice.
    let words = watch(&errors, || limits.check(Used { wall: clock.read() / 2, ..Used::default() }));
    let words = words.inspect_err(|_| _ = child.kill()).ok().flatten().unwrap_or_default();
    let status = child.wait()?;
    Ok(match words.lines().rev().find_map(|line| line.split_once(": expected ")) {
        _ if status.success() => Ok(()),
        Some((_, rest)) => {
            Err(Failure::new(Symptom::OtherAnswer, counted_from_one(&format!("expected {rest}"))))
        }
        None => Err(death(Some(status), &words)),
    })
}

/// It counts rows and columns from 0.
fn counted_from_one(message: &str) -> String {
    let place = Regex::new("(row|column) ([0-9]{1,30})").expect("it is valid");
    let next = |found: &Captures| format!("{} {}", &found[1], found[2].parse::<u128>().unwrap_or(0) + 1);
    place.replace_all(message, next).into_owned()
}
