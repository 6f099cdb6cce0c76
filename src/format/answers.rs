//! An answer as its judge wants it.

use crate::{Direction, Escape, Format};
use std::io::{Result, Write};

/// The minutes, on a line.
pub fn minutes(format: Format, escape: Option<Escape>, out: &mut impl Write) -> Result<()> {
    match escape {
        Some(escape) => writeln!(out, "{}", escape.minutes),
        None => writeln!(out, "{}", format.no_escape),
    }
}

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(format: Format, route: Option<Vec<Direction>>, out: &mut impl Write) -> Result<()> {
    let route = match route {
        Some(route) => route,
        None => return writeln!(out, "{}", format.no_escape),
    };
    writeln!(out, "YES\n{}", route.len())?;
    // A route can be very long, and this way its text takes over its memory.
    let mut line: Vec<u8> = route.into_iter().map(|way| way.initial() as u8).collect();
    // Standard output searches what it is given for the last line end, so that goes in the same write.
    line.reserve_exact(1);
    line.push(b'\n');
    out.write_all(&line)
}
