//! A failure, written up for a person. `check`, the benchmark, `race` and `stress` all tell of one in this way.

use crate::check::hunt::{Failure, Input};
use crate::printable::{beginning, ending, printable};
use crate::{Format, Grid};
use std::fmt::{self, Formatter};
use std::path::PathBuf;

/// The most cells, and the most rows, of an input that is worth printing.
const PRINTABLE: (usize, usize) = (5000, 300);

/// All that is known of a failure. What is empty is left out.
#[derive(Clone, PartialEq, Eq)]
pub struct FailureReport {
    pub who: String,
    /// The name of the input that it first failed on, and how it failed there.
    pub place: String,
    pub failure: Failure,
    /// How it fails on the `input`, if that is a smaller one.
    pub on_smaller: Option<Failure>,
    /// The mistake that the first input was made to catch.
    pub hint: Option<String>,
    pub advice: Vec<String>,
    pub input: Option<(Format, Vec<Grid>)>,
    /// The expected output, and the actual.
    pub outputs: Option<[String; 2]>,
    /// The end of its standard error.
    pub errors: String,
    /// A file that holds the input.
    pub saved: Option<PathBuf>,
    /// It repeats the failure.
    pub command: Option<String>,
}

impl FailureReport {
    pub fn new(who: &str, place: &str, failure: Failure) -> FailureReport {
        FailureReport {
            who: who.to_owned(),
            place: place.to_owned(),
            failure,
            on_smaller: None,
            hint: None,
            advice: Vec::new(),
            input: None,
            outputs: None,
            errors: String::new(),
            saved: None,
            command: None,
        }
    }

    /// On one of the hunt's inputs, which may be named for a mistake.
    pub fn on(who: &str, input: &Input, failure: Failure) -> FailureReport {
        let (place, hint) = (input.name_for(failure.symptom), input.hint_for(failure.symptom));
        FailureReport { hint, ..FailureReport::new(who, &place, failure) }
    }

    /// The input, as the judge would send it.
    pub fn text(&self) -> Vec<u8> {
        self.input.as_ref().map_or(Vec::new(), |(format, grids)| format.text(grids))
    }

    pub fn is_printable(&self) -> bool {
        let sum = |size: fn(&Grid) -> usize| self.input.iter().flat_map(|it| &it.1).map(size).sum::<usize>();
        sum(|grid| grid.rows() * grid.cols()) <= PRINTABLE.0 && sum(Grid::rows) <= PRINTABLE.1
    }

    /// Who failed, where and how.
    pub fn headline(&self) -> String {
        let verb = if self.failure.symptom.is_wrong_answer() { "is wrong" } else { "failed" };
        let (who, place) = (printable(&self.who), printable(&self.place));
        format!("{who} {verb} on {place}: {}", in_lines(&self.failure.message))
    }

    fn write_input(&self, f: &mut Formatter, format: Format, grids: &[Grid]) -> fmt::Result {
        let size = match grids {
            [only] => format!("{}x{}", only.rows(), only.cols()),
            several => format!("{} cases", several.len()),
        };
        if let Some(failure) = &self.on_smaller {
            writeln!(f, "On a smaller input, of {size}: {}", in_lines(&failure.message))?;
        }
        if !self.is_printable() {
            let hazards: usize = grids.iter().map(|grid| grid.hazards().count()).sum();
            return writeln!(
                f,
                "The input is too large to print: {size} in {format}, with {hazards} hazards."
            );
        }
        writeln!(f, "The input ({}), for `outrun show`:", format.legend())?;
        f.write_str(&String::from_utf8_lossy(&self.text()))
    }
}

impl fmt::Display for FailureReport {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        self.hint.iter().chain(&self.advice).try_for_each(|line| writeln!(f, "{}", printable(line)))?;
        if let Some((format, grids)) = &self.input {
            self.write_input(f, *format, grids)?;
        }
        if let Some([expected, actual]) = &self.outputs {
            write!(f, "Expected output:\n{}Actual output:\n{}", beginning(expected), beginning(actual))?;
        }
        if !self.errors.is_empty() {
            write!(f, "Standard error:\n{}", ending(&self.errors))?;
        }
        if let Some(path) = &self.saved {
            writeln!(f, "Saved, for `outrun show`: {}", printable(&path.to_string_lossy()))?;
        }
        self.command
            .iter()
            .try_for_each(|command| writeln!(f, "To repeat the failure:\n  {}", printable(command)))
    }
}

/// A panic's message may have several.
fn in_lines(message: &str) -> String {
    Vec::from_iter(message.lines().map(printable)).join("\n")
}
