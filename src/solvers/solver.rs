//! What every solver does.

use crate::{Grid, Position};

/// A way to solve the problem. It keeps nothing from one call to the next.
pub trait Solver {
    /// The name in reports and on the command line.
    fn name(&self) -> &str;

    /// The quickest escape, or `None` if the runner cannot get out.
    fn solve(&self, grid: &Grid) -> Option<Escape>;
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
