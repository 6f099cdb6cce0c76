//! Small pieces of what the program says.

use std::io::{self, Write};

/// A line on standard error.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "outrun: {text}");
}

/// Such as `1 input` or `2 inputs`.
pub fn count(number: usize, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}
