//! What every solver does.

use crate::{Direction, Grid, Position};

/// A way to solve the problem. It keeps nothing from one call to the next.
pub trait Solver {
    /// The name in reports and on the command line.
    fn name(&self) -> &str;

    /// The quickest escape, or `None` if the runner cannot get out.
    fn solve(&self, grid: &Grid) -> Option<Escape>;

    /// The same, with the runner's moves to the exit, as `cses1194` wants them. The last step out is not among them.
    ///
    /// As provided, it finds them by a second, plain search. Override it if your own search can keep them.
    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let escape = self.solve(grid)?;
        Some((escape, crate::route::plain::moves_to(grid, escape.exit)?))
    }
}

/// A quickest way out. Where several exits tie, any of them is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// Minutes taken, the last step off the grid or into the den included.
    pub minutes: u32,
    /// The cell from which that last step is taken.
    pub exit: Position,
}

impl Escape {
    /// An escape that takes `minutes`, the last step from `exit` included.
    pub fn new(minutes: u32, exit: Position) -> Escape {
        Escape { minutes, exit }
    }
}
