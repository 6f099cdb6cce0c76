//! When the runner and the hazard would each reach every cell.

use crate::grid::sketch::positions;
use crate::oracle::distances::Distances;
use crate::oracle::{describe, in_words, Answers, Mismatch};
use crate::{Direction, Escape, Grid, Position};

/// When the runner and the hazard reach each cell of a grid. It takes linear
/// time to make, and eight bytes a cell.
///
/// ```
/// # use outrun::{oracle::Timeline, Grid, Position};
/// let grid: Grid = "1 5\nJ...F".parse()?;
/// let (timeline, middle) = (Timeline::of(&grid), Position { row: 0, col: 2 });
/// assert_eq!((timeline.hazard_arrival(middle), timeline.safe_arrival(middle)), (Some(2), None));
/// # Ok::<(), outrun::ReadError>(())
/// ```
pub struct Timeline<'a> {
    grid: &'a Grid,
    runner: Distances,
    hazard: Distances,
}

impl<'a> Timeline<'a> {
    /// Searches from the runner and from the hazards.
    pub fn of(grid: &'a Grid) -> Timeline<'a> {
        let (size, is_floor) = ((grid.rows(), grid.cols()), |at| grid.is_floor(at));
        let runner = Distances::measure(size, is_floor, [grid.runner()]);
        Timeline { grid, runner, hazard: Distances::measure(size, is_floor, grid.hazards()) }
    }

    /// The minute at which the hazard reaches `at`, if it ever does.
    pub fn hazard_arrival(&self, at: Position) -> Option<u32> {
        self.hazard.to(at)
    }

    /// When the runner can first stand at `at`, if that is before the hazard.
    pub fn safe_arrival(&self, at: Position) -> Option<u32> {
        self.runner.to(at).filter(|&minute| self.hazard.to(at).is_none_or(|burns| minute < burns))
    }

    fn escapes(&self) -> impl Iterator<Item = Escape> + '_ {
        self.grid.exits().filter_map(|exit| Some(Escape::new(self.safe_arrival(exit)? + 1, exit)))
    }

    /// A right answer.
    pub fn escape(&self) -> Option<Escape> {
        self.escapes().min_by_key(|escape| escape.minutes)
    }

    /// As [`check`](super::check), without searching again.
    pub fn check(&self, actual: Option<Escape>) -> Result<(), Mismatch> {
        if self.answers().include(actual) {
            return Ok(());
        }
        let expected = self.escape();
        let by_other_exit = actual.filter(|given| expected.is_none_or(|right| right.exit != given.exit));
        Err(Mismatch {
            expected,
            actual,
            objection: by_other_exit.map(|given| self.objection_to(given.exit)),
        })
    }

    /// For the exit of an answer that is known to be wrong.
    fn objection_to(&self, exit: Position) -> String {
        let words = match (self.runner.to(exit), self.safe_arrival(exit)) {
            _ if exit.row >= self.grid.rows() || exit.col >= self.grid.cols() => {
                "that cell is outside the grid"
            }
            _ if self.grid.den() == Some(exit) => "that cell is the den, and an exit is the cell before it",
            _ if !self.grid.is_floor(exit) => "that cell is a wall",
            _ if self.grid.exits().all(|other| other != exit) => match self.grid.den() {
                Some(_) => "that cell is not beside the den",
                None => "that cell is not on the border",
            },
            (None, _) => "walls cut the runner off from that exit",
            (arrival, None) if arrival == self.hazard.to(exit) => {
                "the hazard reaches that exit together with the runner"
            }
            (_, None) => "the hazard reaches that exit before the runner",
            (_, Some(arrival)) => return format!("leaving by that exit takes {}", in_words(arrival + 1)),
        };
        words.to_owned()
    }

    /// Whether `moves` lead safely to the exit of `escape` in its minutes, and if not, why not.
    pub fn check_route(&self, escape: Escape, moves: &[Direction]) -> Result<(), String> {
        let mut at = self.grid.runner();
        for (minute, way) in (1..).zip(moves) {
            at = way.apply(at);
            if !self.grid.is_floor(at) {
                return Err(format!("move {minute} leaves the floor"));
            } else if self.hazard_arrival(at).is_some_and(|arrival| arrival <= minute) {
                return Err(format!("move {minute} meets the hazard"));
            }
        }
        match Escape::new(moves.len() as u32 + 1, at) {
            walked if walked == escape => Ok(()),
            walked => {
                Err(format!("the moves make {}, not {}", describe(Some(walked)), describe(Some(escape))))
            }
        }
    }

    pub(crate) fn answers(&self) -> Answers {
        let best = self.escape().map(|escape| escape.minutes);
        Answers(self.escapes().filter(|escape| Some(escape.minutes) == best).collect())
    }

    /// Where and when the runner's race ends: at the exit, or else at the last
    /// new cell that it can reach.
    pub fn finish(&self) -> (Position, u32) {
        if let Some(escape) = self.escape() {
            return (escape.exit, escape.minutes - 1);
        }
        let arrivals =
            positions(self.grid.rows(), self.grid.cols()).filter_map(|at| Some((at, self.safe_arrival(at)?)));
        arrivals.max_by_key(|&(_, minute)| minute).unwrap_or((self.grid.runner(), 0))
    }

    /// The cells that either front has reached by the finish: a measure of the
    /// work in a grid that depends on no solver.
    pub fn cells_visited(&self) -> usize {
        let (_, last) = self.finish();
        let by_then = |distances: &Distances, at| distances.to(at).is_some_and(|minute| minute <= last);
        let cells = positions(self.grid.rows(), self.grid.cols());
        cells.filter(|&at| by_then(&self.runner, at) || by_then(&self.hazard, at)).count()
    }
}
