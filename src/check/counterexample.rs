//! What `check` returns.

use crate::check::report::FailureReport;
use crate::Grid;
use std::fmt;

/// A grid on which a solver fails, from [`check`](crate::check()).
///
/// `Display` and `Debug` both say what was expected and what came, and end with
/// the grid's [`text`](Counterexample::text), unless that is too large to print.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample(pub(super) Box<FailureReport>);

impl Counterexample {
    /// The smallest failing grid that was found.
    pub fn grid(&self) -> &Grid {
        &self.0.input.as_ref().expect("`check` gives it one").1[0]
    }

    /// That grid as an input for `outrun show`, `OUTRUN_GRIDS` or [`str::parse`], however large it is.
    pub fn text(&self) -> String {
        String::from_utf8(self.0.text()).expect("the formats are ASCII")
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)?;
        if self.0.is_printable() {
            return Ok(());
        }
        writeln!(f, "To save it: std::fs::write(\"failure.in\", counterexample.text())")
    }
}

/// As `Display`, since this is what `unwrap` prints.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
