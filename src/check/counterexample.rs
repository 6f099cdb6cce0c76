//! A grid on which a solver fails, written up for a person.

use crate::check::hunt::Failure;
use crate::oracle::{describe, Timeline};
use crate::{Format, Grid};
use std::fs::File;
use std::io::Write;
use std::{env, fmt, process};

/// The most cells, and the most rows, that are worth printing.
const PRINTABLE: (usize, usize) = (5000, 300);

/// A grid on which a solver fails, from [`check`](crate::check()).
///
/// `Display` and `Debug` both say what was expected and what came, and end with
/// the grid's [`text`](Counterexample::text), unless that is too large to print.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    solver: String,
    grid: Grid,
    failure: Failure,
    origin: String,
    diagnosis: Option<Diagnosis>,
}

/// What is known of the cause.
#[derive(Clone, PartialEq, Eq)]
pub enum Diagnosis {
    /// It gave one grid a right answer and a wrong one.
    KeepsState,
    /// It passes the small grids that have the other kind of goal.
    KnowsOneGoal,
    /// The line that explains the mistake that the grid was made to catch.
    Pitfall(String),
}

impl Counterexample {
    /// The smallest failing grid that was found.
    pub fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// That grid as an input for `outrun show`, `OUTRUN_GRIDS` or [`str::parse`], however large it is.
    pub fn text(&self) -> String {
        text_of(self.grid())
    }

    pub(super) fn new(
        solver: &str,
        grid: Grid,
        failure: Failure,
        origin: String,
        diagnosis: Option<Diagnosis>,
    ) -> Self {
        Counterexample(Box::new(Details { solver: solver.to_owned(), grid, failure, origin, diagnosis }))
    }
}

fn text_of(grid: &Grid) -> String {
    String::from_utf8(Format::fitting(grid).text(std::slice::from_ref(grid))).expect("the formats are ASCII")
}

fn is_printable(grid: &Grid) -> bool {
    grid.rows() * grid.cols() <= PRINTABLE.0 && grid.rows() <= PRINTABLE.1
}

/// The end of a sentence: the grid itself, or the name of a new file that holds it.
pub fn shown_or_saved(grid: &Grid) -> String {
    let (text, path) = (text_of(grid), env::temp_dir().join(format!("outrun-abort-{}.in", process::id())));
    if !is_printable(grid)
        && File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).is_ok()
    {
        return format!(
            "a {}x{} grid, saved for `outrun show`: {}\n",
            grid.rows(),
            grid.cols(),
            path.display()
        );
    }
    format!("this grid ({}), for `outrun show`:\n{text}", Format::fitting(grid).legend())
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { solver, grid, failure, origin, diagnosis } = &*self.0;
        let Failure { symptom, message, .. } = failure;
        match symptom.is_wrong_answer() {
            true => writeln!(f, "{solver} is wrong: {message}")?,
            false => writeln!(f, "{solver} {message}\nexpected {}", describe(Timeline::of(grid).escape()))?,
        }
        writeln!(f, "It first failed on {origin}.")?;
        match diagnosis {
            Some(Diagnosis::KeepsState) => writeln!(
                f,
                "It keeps state between calls, or depends on chance: it was both right and wrong on one grid.\n\
                 So the grid below may pass by itself. Reset every static and every buffer at the start of `solve`."
            )?,
            Some(Diagnosis::KnowsOneGoal) => {
                let (passed, failed) =
                    if grid.den().is_some() { ("the border", "a den") } else { ("a den", "the border") };
                writeln!(
                    f,
                    "It passes the small grids whose goal is {passed}, and fails where it is {failed}. \
                     A solver must handle both, which `Grid::exits` does for it."
                )?
            }
            Some(Diagnosis::Pitfall(hint)) => writeln!(f, "{hint}")?,
            None => {}
        }
        let (rows, cols) = (grid.rows(), grid.cols());
        let is_shrunk = *diagnosis != Some(Diagnosis::KeepsState);
        f.write_str(if is_shrunk { "The smallest grid found" } else { "That grid" })?;
        if is_printable(grid) {
            return write!(f, " ({}), for `outrun show`:\n{}", Format::fitting(grid).legend(), self.text());
        }
        let goal = if grid.den().is_some() { "a den" } else { "no den" };
        writeln!(
            f,
            " is too large to print: {rows}x{cols}, with {goal}, and the hazard on {} of its cells.\n\
             To save it: std::fs::write(\"failure.in\", counterexample.text())",
            grid.hazards().count()
        )
    }
}

/// As `Display`, since this is what `unwrap` prints.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
