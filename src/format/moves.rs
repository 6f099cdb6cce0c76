//! An answer for a judge that wants the route.

use crate::Format;

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(format: Format, initials: Option<Vec<u8>>) -> String {
    let mut text = match initials {
        Some(initials) => initials,
        None => return format!("{}\n", format.no_escape),
    };
    // A route can be very long, and this way its text takes over its memory.
    let (heading, count) = (format!("YES\n{}\n", text.len()), text.len());
    text.reserve_exact(heading.len() + 1);
    text.resize(heading.len() + count + 1, b'\n');
    text.copy_within(..count, heading.len());
    text[..heading.len()].copy_from_slice(heading.as_bytes());
    String::from_utf8(text).expect("it is ASCII")
}
