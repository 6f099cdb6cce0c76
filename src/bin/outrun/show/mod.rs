//! Draws an escape, or how far the runner got.

mod canvas;
pub mod image;
pub mod terminal;

use outrun::internal::text::count;
use outrun::oracle::Timeline;
use outrun::{Direction, Grid, Position};

pub struct Scene<'a> {
    grid: &'a Grid,
    timeline: Timeline<'a>,
    escapes: bool,
    moves: Vec<Direction>,
    end: Position,
}

impl<'a> Scene<'a> {
    pub fn of(grid: &'a Grid) -> Scene<'a> {
        let timeline = Timeline::of(grid);
        let (end, minute) = timeline.finish();
        let (mut moves, mut at) = (Vec::new(), end);
        for earlier in (0..minute).rev() {
            let leads_back = |way: &Direction| timeline.safe_arrival(way.apply(at)) == Some(earlier);
            let back = Direction::ALL.into_iter().find(leads_back).expect("the runner came from somewhere");
            at = back.apply(at);
            moves.push(back.opposite());
        }
        moves.reverse();
        Scene { grid, escapes: timeline.escape().is_some(), timeline, moves, end }
    }

    /// The minute in which the runner reaches the end of its route.
    fn last_minute(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Where the runner is at each minute.
    fn trail(&self) -> impl Iterator<Item = Position> + '_ {
        let later = self.moves.iter().scan(self.grid.runner(), |at, direction| {
            *at = direction.apply(*at);
            Some(*at)
        });
        [self.grid.runner()].into_iter().chain(later)
    }

    fn is_reached(&self, at: Position, minute: u32) -> bool {
        self.timeline.safe_arrival(at).is_some_and(|arrival| arrival <= minute)
    }

    /// The outcome in a line, with rows and columns counted from 1.
    pub fn summary(&self) -> String {
        let (Position { row, col }, moves) = (self.end, self.moves.len());
        let place = format!("row {}, column {}", row + 1, col + 1);
        if self.escapes {
            let goal = if self.grid.den().is_some() { "into the den" } else { "off the grid" };
            format!(
                "Escapes in {}: {} to {place}, and one {goal}.\n",
                count(moves + 1, "minute"),
                count(moves, "move")
            )
        } else {
            format!("No escape. The runner gets {} at most, to {place}.\n", count(moves, "move"))
        }
    }
}
