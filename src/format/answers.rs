//! An answer for a judge that wants the route.

use crate::{Direction, Format};

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(format: Format, route: Option<Vec<Direction>>) -> String {
    // A route can be very long, and this way its text takes over its memory.
    let mut text: Vec<u8> = match route {
        Some(route) => route.into_iter().map(|way| way.initial() as u8).collect(),
        None => return format!("{}\n", format.no_escape),
    };
    let (heading, count) = (format!("YES\n{}\n", text.len()), text.len());
    text.reserve_exact(heading.len() + 1);
    text.resize(heading.len() + count + 1, b'\n');
    text.copy_within(..count, heading.len());
    text[..heading.len()].copy_from_slice(heading.as_bytes());
    String::from_utf8(text).expect("it is ASCII")
}
