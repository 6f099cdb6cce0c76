//! Grids as a judge's input.

use crate::{Cell, Format, Grid, Sketch};
use std::io::{self, Error, ErrorKind, Write};

impl Format {
    /// Writes `grids` as one input in this format.
    ///
    /// # Errors
    /// Those of `out`, and [`ErrorKind::InvalidInput`], with nothing written, if
    /// the format cannot hold this number of grids or their kind of goal.
    ///
    /// ```
    /// # use outrun::{Format, Grid};
    /// let grid: Grid = "1 3\nF.J".parse()?;
    /// let mut text = Vec::new();
    /// Format::BOJ5427.write(&[grid], &mut text)?;
    /// assert_eq!(text, b"1\n3 1\n*.@\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, grids: &[Grid], mut out: impl Write) -> io::Result<()> {
        let refuse = |cause: String| Err(Error::new(ErrorKind::InvalidInput, cause));
        if grids.is_empty() || (grids.len() > 1 && !self.has_case_count()) {
            return refuse(format!("a {self} input cannot hold {} grids", grids.len()));
        }
        if grids.iter().any(|grid| grid.den().is_some() != self.has_den()) {
            return refuse(format!("a {self} grid has {} den", if self.has_den() { "a" } else { "no" }));
        }
        if self.has_case_count() {
            writeln!(out, "{}", grids.len())?;
        }
        for grid in grids {
            let (first, second) = self.orient(grid.rows(), grid.cols());
            writeln!(out, "{first} {second}")?;
            for mut line in Sketch::of(grid).lines(self.alphabet) {
                line.push(b'\n');
                out.write_all(&line)?;
            }
        }
        Ok(())
    }

    /// The plainest format that can hold this one grid.
    pub(crate) fn fitting(grid: &Grid) -> Format {
        if grid.den().is_some() {
            Format::BOJ3055
        } else {
            Format::BOJ4179
        }
    }

    /// What its symbols mean, for a reader who did not choose the format.
    pub(crate) fn legend(self) -> String {
        let [wall, runner, hazard] = [Cell::Wall, Cell::Runner, Cell::Hazard].map(|cell| self.symbol(cell));
        let den = if self.has_den() { ", D den" } else { "" };
        format!("{wall} wall, {runner} runner, {hazard} hazard{den}")
    }

    /// The input for grids that are known to suit this format.
    pub(crate) fn text(self, grids: &[Grid]) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(grids, &mut text).expect("the grids were made for this format");
        text
    }
}
