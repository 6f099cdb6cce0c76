//! An answer for a judge that wants the route.

use crate::format::judges::Format;
use crate::grid::Grid;
use crate::route::{route, Direction};
use crate::solvers::solver::Escape;

/// `YES`, the number of moves and their initials, each on a line.
pub fn moves(format: Format, grid: &Grid, escape: Option<Escape>) -> String {
    let moves = match escape {
        Some(escape) => route(grid, escape).expect("a back end's exit is as far away as it says"),
        None => return format!("{}\n", format.no_escape),
    };
    let mut text = format!("YES\n{}\n", moves.len());
    text.reserve(moves.len() + 1);
    text.extend(moves.into_iter().map(initial));
    text + "\n"
}

pub fn initial(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Left => 'L',
        Direction::Right => 'R',
        Direction::Down => 'D',
    }
}
