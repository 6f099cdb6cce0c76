//! Other programs' output and users' names, made fit to show.

use outrun::internal::text::printable;
use std::io::{self, Write};

const WIDTH: usize = 120;

/// A line on standard error.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "outrun: {text}");
}

/// Such as `1 input` or `2 inputs`.
pub fn count(number: usize, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}

/// The start of an input or an output, indented.
pub fn excerpt(bytes: &[u8]) -> String {
    const LINES: usize = 40;
    let text = String::from_utf8_lossy(bytes);
    let shown: String = text.lines().take(LINES).map(indented).collect();
    match text.lines().count() {
        0 => "  (nothing)\n".to_owned(),
        count if count > LINES => format!("{shown}  ... {} more lines\n", count - LINES),
        _ => shown,
    }
}

/// The end of a standard error, where the cause usually is, indented.
pub fn ending(text: &str) -> String {
    const LINES: usize = 20;
    let hidden = text.lines().count().saturating_sub(LINES);
    text.lines()
        .skip(hidden)
        .map(indented)
        .fold(if hidden > 0 { "  ...\n" } else { "" }.to_owned(), |all, line| all + &line)
}

fn indented(line: &str) -> String {
    let start: String = line.chars().take(WIDTH).collect();
    format!("  {}{}\n", printable(&start), if start.len() < line.len() { " ..." } else { "" })
}
