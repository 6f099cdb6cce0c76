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

/// A wrong answer. Its `Display` says what is wrong with it, and counts rows and columns from 1.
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

/// Every right answer for a grid, which is far less to keep than its [`Timeline`].
pub(crate) struct Answers(Vec<Escape>);

impl Answers {
    pub fn check(&self, actual: Option<Escape>) -> Result<(), Mismatch> {
        let is_right = actual.map_or(self.0.is_empty(), |given| self.0.contains(&given));
        is_right.then_some(()).ok_or(Mismatch { expected: self.0.first().copied(), actual })
    }
}

/// An answer in words.
pub(crate) fn describe(answer: Option<Escape>) -> String {
    let Some(Escape { minutes, exit }) = answer else { return "no escape".to_owned() };
    // A wrong answer may hold any number at all.
    let [row, col] = [exit.row, exit.col].map(|index| index as u128 + 1);
    format!("{minutes} minute{} by row {row}, column {col}", if minutes == 1 { "" } else { "s" })
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected {}, got {}", describe(self.expected), describe(self.actual))
    }
}

impl std::error::Error for Mismatch {}
