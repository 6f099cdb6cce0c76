//! The whole job of a submission: a judge's input to the judge's output.

use crate::format::words::Words;
use crate::{Format, Grid};
use std::io::{stdin, stdout, Result, Write};
use std::process::exit;

/// Answers standard input on standard output, and ends the process.
pub fn run(format: Format, answer: impl Fn(&Grid) -> String) {
    let answer_all = || -> Result<String> {
        let mut input = Words::new(stdin().lock(), format);
        let mut output = String::new();
        for _ in 0..input.case_count()? {
            let answer = answer(&input.grid()?);
            // A route can be very long, so do not copy it.
            output = if output.is_empty() { answer } else { output + &answer };
        }
        Ok(output)
    };
    match answer_all().map(|output| stdout().write_all(output.as_bytes()).and_then(|()| stdout().flush())) {
        Ok(Ok(())) => exit(0),
        Ok(Err(error)) => eprintln!("cannot write the answer: {}", error),
        Err(error) => eprintln!("not valid {} input: {}", format.name, error),
    }
    exit(1)
}
