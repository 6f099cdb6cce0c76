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
    /// What is wrong with that answer's exit, if it is not the expected one.
    objection: Option<String>,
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
    pub fn include(&self, answer: Option<Escape>) -> bool {
        answer.map_or(self.0.is_empty(), |given| self.0.contains(&given))
    }
}

/// An answer in words.
pub(crate) fn describe(answer: Option<Escape>) -> String {
    let Some(Escape { minutes, exit }) = answer else { return "no escape".to_owned() };
    // A wrong answer may hold any number at all.
    let [row, col] = [exit.row, exit.col].map(|index| index as u128 + 1);
    format!("{} via row {row}, column {col}", in_words(minutes))
}

fn in_words(minutes: u32) -> String {
    format!("{minutes} minute{}", if minutes == 1 { "" } else { "s" })
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected {}, got {}", describe(self.expected), describe(self.actual))?;
        let Some(objection) = &self.objection else { return Ok(()) };
        let [expected, actual] = [self.expected, self.actual].map(|answer| answer.map(|it| it.minutes));
        let joint = if expected == actual { "; any quickest exit will do, but" } else { ", but" };
        write!(f, "{joint} {objection}")
    }
}

impl std::error::Error for Mismatch {}
