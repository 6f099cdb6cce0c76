//! When the runner and the hazard would each reach every cell.

use crate::grid::distances::Distances;
use crate::grid::sketch::positions;
use crate::grid::{Grid, Position};
use crate::oracle::Mismatch;
use crate::solvers::solver::Escape;

pub struct Timeline<'a> {
    pub grid: &'a Grid,
    runner: Distances,
    pub hazard: Distances,
}

impl<'a> Timeline<'a> {
    pub fn of(grid: &'a Grid) -> Timeline<'a> {
        let (size, is_floor) = ((grid.rows(), grid.cols()), |at| grid.is_floor(at));
        let runner = Distances::measure(size, is_floor, [grid.runner()]);
        Timeline { grid, runner, hazard: Distances::measure(size, is_floor, grid.hazards()) }
    }

    /// When the runner can first stand at `at`, if that is before the hazard.
    pub fn safe_arrival(&self, at: Position) -> Option<u32> {
        self.runner.to(at).filter(|&minute| self.hazard.to(at).is_none_or(|burns| minute < burns))
    }

    fn escapes(&self) -> impl Iterator<Item = Escape> + '_ {
        self.grid.exits().filter_map(|exit| Some(Escape::new(self.safe_arrival(exit)? + 1, exit)))
    }

    pub fn escape(&self) -> Option<Escape> {
        self.escapes().min_by_key(|escape| escape.minutes)
    }

    pub fn check(&self, actual: Option<Escape>) -> Result<(), Mismatch> {
        let expected = self.escape();
        let is_right = match (expected, actual) {
            (Some(best), Some(given)) => given.minutes == best.minutes && self.escapes().any(|e| e == given),
            _ => expected == actual,
        };
        is_right.then_some(()).ok_or(Mismatch { expected, actual })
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
    /// work in a grid that depends on no back end.
    pub fn cells_visited(&self) -> usize {
        let (_, last) = self.finish();
        let by_then = |distances: &Distances, at| distances.to(at).is_some_and(|minute| minute <= last);
        let cells = positions(self.grid.rows(), self.grid.cols());
        cells.filter(|&at| by_then(&self.runner, at) || by_then(&self.hazard, at)).count()
    }
}
