//! Input as people have it: pasted, saved on Windows, in any judge's format.
//!
//! Each row is first offered to the grid builder as it is. Only one that the
//! builder refuses is decoded and cleaned, so clean input never pays for that.

mod detect;
mod encoding;
mod error;
mod header;
mod lines;
mod rows;

pub(crate) use error::outside_limits;
pub use error::{ReadError, ReadErrorKind};

use self::detect::Candidates;
use self::encoding::{decode, Decoded};
use self::error::Place;
use self::header::{first_numbers, next_numbers, Numbers};
use self::lines::Lines;
use self::rows::Rows;
use crate::format::judges::Format;
use crate::grid::Grid;
use std::io::Read;
use std::str::FromStr;

const MAX_CASES: usize = 1_000_000;

/// The grids of one input, read one at a time. It ends after an error.
///
/// ```
/// # use outrun::{Format, Reader};
/// let text = "2\r\n2 1\r\n@*\r\n1 1\r\n@";
/// let mut reader = Reader::new(text.as_bytes(), None)?;
/// let grids = reader.by_ref().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((grids.len(), reader.format()), (2, Format::BOJ5427));
/// # Ok::<(), outrun::ReadError>(())
/// ```
pub struct Reader<R> {
    lines: Lines<Decoded<R>>,
    candidates: Candidates,
    declared: usize,
    found: usize,
    /// What follows the last grid read; `None` at the end of the input.
    next: Option<(Place, Numbers)>,
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads up to the first header. With no `format`, it is detected.
    pub fn new(source: R, format: Option<Format>) -> Result<Self, ReadError> {
        let mut lines = Lines::new(decode(source)?);
        let (place, numbers) = first_numbers(&mut lines)?;
        let candidates = Candidates::new(format, matches!(numbers, Numbers::Count(_)));
        let format = candidates.best();
        let refuse = |kind, cause: String| Err(place.error(kind, cause));
        let (declared, next) = match (numbers, format.has_case_count()) {
            (Numbers::Size(..), false) => (1, Some((place, numbers))),
            (Numbers::Count(count @ 1..=MAX_CASES), true) => {
                (count, next_numbers(&mut lines, Format::all(), 0)?)
            }
            (Numbers::Count(_), true) => {
                return refuse(
                    ReadErrorKind::Limit,
                    format!("the case count is outside the limits of 1 to {MAX_CASES}"),
                )
            }
            (Numbers::Count(_), false) => {
                return refuse(
                    ReadErrorKind::Header,
                    format!("one number, where {format} starts with the grid's two sides"),
                )
            }
            (Numbers::Size(..), true) => {
                return refuse(
                    ReadErrorKind::Header,
                    format!("two numbers, where {format} starts with a case count"),
                )
            }
        };
        Ok(Reader { lines, candidates, declared, found: 0, next, has_failed: false })
    }

    /// The input's format. A detected one is certain once a grid has been read.
    pub fn format(&self) -> Format {
        self.candidates.best()
    }

    /// Once all the declared cases are read: the line where another starts, if
    /// one does. Nothing after that line is read.
    pub fn undeclared_case(&self) -> Option<usize> {
        self.next.filter(|_| self.found == self.declared && !self.has_failed).map(|(place, _)| place.line)
    }

    fn read_case(&mut self) -> Result<Grid, ReadError> {
        let (header, size) = match self.next {
            Some((place, Numbers::Size(first, second))) => (place, (first, second)),
            Some((place, Numbers::Count(_))) => return Err(stray_number(place)),
            None => {
                let cause = format!("{} cases declared, {} found", self.declared, self.found);
                return Err(self.lines.place().error(ReadErrorKind::Truncated, cause));
            }
        };
        let grid = Rows { lines: &mut self.lines, candidates: &mut self.candidates, header }.grid(size)?;
        self.found += 1;
        let format = self.format();
        self.next = next_numbers(&mut self.lines, &[format], grid.rows())?;
        match self.next {
            Some((place, Numbers::Count(_))) => Err(stray_number(place)),
            Some((place, _)) if !format.has_case_count() => {
                Err(place.error(ReadErrorKind::Surplus, format!("a second grid, where {format} has one")))
            }
            _ => Ok(grid),
        }
    }

    /// The grid of an input that is to have just one.
    pub(crate) fn only_grid(&mut self) -> Result<Grid, ReadError> {
        let grid = self.read_case()?;
        match self.next {
            Some((place, _)) => {
                Err(place.error(ReadErrorKind::Surplus, "a second grid, where one is expected"))
            }
            None => self.next().unwrap_or(Ok(grid)),
        }
    }
}

fn stray_number(place: Place) -> ReadError {
    place.error(ReadErrorKind::Header, "a lone number, which is neither a row nor a grid's two sides")
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Grid, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.found == self.declared {
            return None;
        }
        let case = self.read_case();
        self.has_failed = case.is_err();
        Some(case)
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads an input of one case, in any format.
    fn from_str(text: &str) -> Result<Grid, ReadError> {
        Reader::new(text.as_bytes(), None)?.only_grid()
    }
}
