//! An answer for a judge that wants the route.

use crate::exportable::direction::Direction;
use crate::{Escape, Format, Grid};

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(
    format: Format,
    grid: &Grid,
    escape: Option<Escape>,
    route: fn(&Grid, Escape) -> Option<Vec<Direction>>,
) -> String {
    let moves = match escape {
        Some(escape) => route(grid, escape).expect("a solver's exit is as far away as it says"),
        None => return format!("{}\n", format.no_escape),
    };
    let heading = format!("YES\n{}\n", moves.len());
    // A route can be very long, and this way its text takes over its memory.
    let mut text: Vec<u8> = moves.into_iter().map(|way| way.initial() as u8).collect();
    text.reserve_exact(heading.len() + 1);
    text.splice(..0, heading.bytes());
    text.push(b'\n');
    String::from_utf8(text).expect("it is ASCII")
}
