//! An answer for a judge that wants the route.

use crate::exportable::direction::Direction;
use crate::Format;

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(format: Format, route: Option<Vec<Direction>>) -> String {
    let moves = match route {
        Some(moves) => moves,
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
