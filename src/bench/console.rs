//! What a run prints.

use crate::printable::printable;
use std::fmt::Display;
use std::io::{stderr, stdout, Error, Result, Write};

pub fn or_exit(outcome: Result<()>) {
    end_with(outcome, None)
}

/// The same, with a line that comes last even after an error.
pub fn end_with(outcome: Result<()>, last_line: Option<String>) {
    if let Err(error) = &outcome {
        complain(&format!("error: {}", printable(&error.to_string())));
    }
    last_line.iter().for_each(|line| say(&printable(line)));
    if outcome.is_err() {
        std::process::exit(1);
    }
}

/// A line of the results. A reader that has gone away must not stop the files from being written.
pub fn say(line: &str) {
    _ = writeln!(stdout(), "{line}");
}

pub fn complain(line: &str) {
    _ = writeln!(stderr(), "{line}");
}

pub fn note(text: &str) {
    complain(&format!("note: {}", printable(text)));
}

/// For `map_err`: says what was being done when an error came.
pub fn while_trying<E: Display>(task: impl Display) -> impl FnOnce(E) -> Error {
    move |cause| Error::other(format!("cannot {task}: {cause}"))
}
