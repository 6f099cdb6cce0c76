//! The right answer, found in ways that share no search with any solver.
//!
//! [`simulate`] plays the rules out literally, and suits small grids. [`check`]
//! takes linear time, so it suits any size; the tests hold it to [`simulate`].

pub(crate) mod distances;
mod simulation;
mod timeline;

pub use simulation::simulate;
pub use timeline::Timeline;

use crate::{Escape, Grid};
use std::fmt;

/// A wrong answer. Its `Display` says what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// A right answer.
    pub expected: Option<Escape>,
    /// The answer that was checked.
    pub actual: Option<Escape>,
}

/// Checks both the minutes and the exit of a solver's answer.
///
/// ```
/// # use outrun::{oracle, Grid};
/// let grid: Grid = "3 3\n###\n#J.\n###".parse()?;
/// assert!(oracle::check(&grid, outrun::solve(&grid)).is_ok());
/// assert!(oracle::check(&grid, None).is_err());
/// # Ok::<(), outrun::ReadError>(())
/// ```
pub fn check(grid: &Grid, answer: Option<Escape>) -> Result<(), Mismatch> {
    Timeline::of(grid).check(answer)
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let describe = |answer: Option<Escape>| match answer {
            Some(Escape { minutes, exit }) => {
                format!("{minutes} minutes by row {}, column {}", exit.row, exit.col)
            }
            None => "no escape".to_owned(),
        };
        write!(f, "expected {}, got {}", describe(self.expected), describe(self.actual))
    }
}

impl std::error::Error for Mismatch {}
