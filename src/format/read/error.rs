//! Why an input was refused, and where.

use crate::Grid;
use std::{error, fmt, io};

/// A refused input. Its `Display` gives the line, the column and the cause.
///
/// ```
/// # use outrun::{Grid, ReadErrorKind};
/// let error = "2 3\n#J#\n#?#".parse::<Grid>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (3, 2));
/// assert_eq!(error.kind(), ReadErrorKind::UnknownSymbol);
/// ```
#[derive(Debug)]
pub struct ReadError {
    place: Place,
    kind: ReadErrorKind,
    cause: String,
    io: Option<io::Error>,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The source could not be read.
    Io,
    /// A header or a case count is missing or malformed, or the input is empty.
    Header,
    /// The header gives the sides in the wrong order for the format.
    SwappedHeader,
    /// A size, a count, or a stretch of text or blanks is past its limit.
    Limit,
    /// A row has more or fewer cells than the header says.
    RowLength,
    /// There are fewer rows or cases than declared.
    Truncated,
    /// There are more rows or grids than the format and the header allow.
    Surplus,
    /// A character is not one of the format's cells.
    UnknownSymbol,
    /// The runner or the den is missing.
    MissingSymbol,
    /// There is a second runner or den.
    RepeatedSymbol,
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Place = Place { line: 1, column: 1 };

    pub fn error(self, kind: ReadErrorKind, cause: impl Into<String>) -> ReadError {
        ReadError { place: self, kind, cause: cause.into(), io: None }
    }

    pub fn io_error(self, error: io::Error) -> ReadError {
        ReadError { place: self, kind: ReadErrorKind::Io, cause: "cannot read".to_owned(), io: Some(error) }
    }
}

pub fn outside_limits() -> String {
    format!("outside the size limits of 1 to {} a side and {} cells in all", Grid::MAX_SIDE, Grid::MAX_CELLS)
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.place.line, self.place.column, self.cause)
    }
}

impl error::Error for ReadError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.io.as_ref().map(|error| error as _)
    }
}
