//! An answer for a judge that wants the route.

use crate::exportable::route::{route, Direction};
use crate::{Escape, Format, Grid};

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(format: Format, grid: &Grid, escape: Option<Escape>) -> String {
    let moves = match escape {
        Some(escape) => route(grid, escape).expect("a solver's exit is as far away as it says"),
        None => return format!("{}\n", format.no_escape),
    };
    let mut text = format!("YES\n{}\n", moves.len());
    text.reserve(moves.len() + 1);
    text.extend(moves.into_iter().map(Direction::initial));
    text + "\n"
}
