//! Input as people have it: pasted, saved on Windows, in any judge's format.
//!
//! Each row is first offered to the grid builder as it is. Only one that the
//! builder refuses is decoded and cleaned, so clean input never pays for that.

mod detect;
mod error;
mod header;
mod lines;
mod rows;

pub(crate) use error::outside_limits;
pub use error::{ReadError, ReadErrorKind};

use self::detect::Candidates;
use self::error::Place;
use self::header::{opening, sequel, Numbers, Opening, Sequel};
use self::lines::Lines;
use self::rows::Rows;
use crate::{Format, Grid};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::Read;
use std::str::FromStr;

const MAX_CASES: usize = 1_000_000;
const ADD_A_COUNT: &str = "for one case, put a line with 1 first";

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
    lines: Lines<DecodeReaderBytes<R, Vec<u8>>>,
    candidates: Candidates,
    /// The lone number above the first header.
    number: Option<(Place, usize)>,
    /// Settled once a grid has been read.
    declared: usize,
    found: usize,
    /// What follows the last grid read; `None` at the end of the input.
    next: Option<(Place, Numbers)>,
    near_misses: Vec<usize>,
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads up to the first header. With no `format`, it is detected.
    pub fn new(source: R, format: Option<Format>) -> Result<Self, ReadError> {
        // UTF-16 is known by its byte-order mark, and all else passes through.
        let mut lines =
            Lines::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source));
        let Opening { number, size } = opening(&mut lines)?;
        let candidates = Candidates::new(format, number.is_some());
        let format = candidates.best();
        let reader = Reader {
            lines,
            candidates,
            number,
            declared: 1,
            found: 0,
            next: size,
            near_misses: Vec::new(),
            has_failed: false,
        };
        match (number, size, format.has_case_count()) {
            (None, Some((place, _)), true) => {
                let cause = format!("two numbers, where {format} starts with a case count; {ADD_A_COUNT}");
                Err(place.error(ReadErrorKind::Header, cause))
            }
            (Some((place, _)), None, false) => {
                let cause = format!("one number, where {format} starts with the grid's two sides");
                Err(place.error(ReadErrorKind::Header, cause))
            }
            (Some(_), None, true) => Ok(Reader { declared: reader.case_count()?, ..reader }),
            _ => Ok(reader),
        }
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

    /// The lines so far that were taken for text after a grid, but are nearly
    /// rows of it, such as a row followed by a comment. At most one for each grid.
    pub fn possible_extra_rows(&self) -> &[usize] {
        &self.near_misses
    }

    /// Those two in words, each with its line.
    pub fn warnings(&self) -> Vec<String> {
        let rows = self.near_misses.iter().map(|line| {
            format!("line {line}: this looks like one more row than the header declares; it is not read")
        });
        let cases = self.undeclared_case().map(|line| {
            format!("line {line}: more cases than the {} declared; the rest are not read", self.declared)
        });
        rows.chain(cases).collect()
    }

    fn case_count(&self) -> Result<usize, ReadError> {
        match self.number.filter(|_| self.format().has_case_count()) {
            None => Ok(1),
            Some((_, count @ 1..=MAX_CASES)) => Ok(count),
            Some((place, _)) => {
                let cause = format!("the case count is outside the limits of 1 to {MAX_CASES}");
                Err(place.error(ReadErrorKind::Limit, cause))
            }
        }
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
        let lacks_count = self.number.is_none();
        let grid = Rows { lines: &mut self.lines, candidates: &mut self.candidates, header, lacks_count }
            .grid(size)?;
        let format = self.format();
        let Sequel { mut numbers, mut near_miss } = sequel(&mut self.lines, format, &grid, false)?;
        let is_lone_number = matches!(numbers, Some((_, Numbers::Count(_))));
        self.found += 1;
        if self.found == 1 {
            // Above one grid, a number that no judge uses as a count is a title. Any
            // other is a count where the symbols allow, so that a cut-off file is noticed.
            let is_count = self.number.is_some_and(|(_, count)| (1..=format.max_cases).contains(&count));
            self.candidates.prefer(is_count || (numbers.is_some() && !is_lone_number));
            self.declared = self.case_count()?;
        }
        let format = self.format();
        if is_lone_number && self.found == self.declared {
            let rest = sequel(&mut self.lines, format, &grid, true)?;
            (numbers, near_miss) = (rest.numbers, near_miss.or(rest.near_miss));
        }
        self.near_misses.extend(near_miss);
        self.next = numbers;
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
