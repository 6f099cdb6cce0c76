//! The whole job of a submission: a judge's input to the judge's output.

use crate::format::words::Words;
use crate::{Format, Grid};
use std::io::{stdin, stdout, BufWriter, Result, Stdout, Write};
use std::process::exit;

/// Answers standard input on standard output, and ends the process.
pub fn run(format: Format, answer: impl Fn(&Grid, &mut BufWriter<Stdout>) -> Result<()>) {
    let mut input = Words::new(stdin().lock(), format);
    let mut output = BufWriter::new(stdout());
    let not_valid = || format!("not valid {} input", format.name);
    let cannot_write = || "cannot write the answer".to_owned();
    for _ in 0..or_exit(input.case_count(), not_valid) {
        let grid = or_exit(input.grid(), not_valid);
        or_exit(answer(&grid, &mut output), cannot_write);
    }
    or_exit(output.flush(), cannot_write);
    exit(0)
}

fn or_exit<T>(outcome: Result<T>, complaint: impl Fn() -> String) -> T {
    outcome.unwrap_or_else(|error| {
        eprintln!("{}: {}", complaint(), error);
        exit(1)
    })
}
