//! Small pieces of what the program says.

use std::io::{self, Write};

/// A line on standard error.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "outrun: {text}");
}
