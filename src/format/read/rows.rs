//! Reads the rows under one header.

use crate::format::read::detect::Candidates;
use crate::format::read::error::{outside_limits, Place, ReadError, ReadErrorKind};
use crate::format::read::header::Numbers;
use crate::format::read::lines::{Line, Lines};
use crate::format::read::ADD_A_COUNT;
use crate::grid::builder::{Builder, Flaw};
use crate::{Format, Grid};
use std::io::Read;

pub struct Rows<'a, R> {
    pub lines: &'a mut Lines<R>,
    pub candidates: &'a mut Candidates,
    pub header: Place,
    pub lacks_count: bool,
}

impl<R: Read> Rows<'_, R> {
    /// The grid whose header holds these two numbers.
    pub fn grid(&mut self, (first, second): (usize, usize)) -> Result<Grid, ReadError> {
        if !Grid::allows(first, second) {
            return Err(self
                .header
                .error(ReadErrorKind::Limit, format!("the header is {}", outside_limits())));
        }
        let (rows, cols) = self.candidates.best().orient(first, second);
        let Some(line) = self.lines.next()? else { return self.read(rows, cols) };
        let misfit =
            (line.marks.len() != cols && line.marks.len() == rows).then(|| wrong_length(&line, cols));
        self.lines.put_back(line);
        let grid = match misfit {
            None => self.read(rows, cols)?,
            // The first row fits the other number: see whether the rest does too.
            Some(_) if self.candidates.may_read((first, second), (cols, rows)) => self.read(cols, rows)?,
            Some(error) => self.read(cols, rows).map_err(|found| {
                if found.kind() == ReadErrorKind::UnknownSymbol {
                    found
                } else {
                    error
                }
            })?,
        };

        let (format, (rows, cols)) = (self.candidates.best(), (grid.rows(), grid.cols()));
        if format.orient(first, second) != (rows, cols) {
            let order = if format.width_first { "the width" } else { "the number of rows" };
            let cause = format!("the header looks swapped: the grid is {rows} rows of {cols}, and {format} puts {order} first");
            return Err(self.header.error(ReadErrorKind::SwappedHeader, cause));
        }
        Ok(grid)
    }

    fn read(&mut self, rows: usize, cols: usize) -> Result<Grid, ReadError> {
        let mut builder = Builder::new(rows, cols);
        for found in 0..rows {
            let candidates = &*self.candidates;
            let push = |row: &[u8]| {
                candidates.agree_on(row) && builder.push_row(row, candidates.best().alphabet).is_ok()
            };
            if self.lines.offer_raw(cols, push)? {
                continue;
            }
            let truncated = |place: Place| {
                place.error(ReadErrorKind::Truncated, format!("{rows} rows declared, {found} found"))
            };
            match self.lines.next()? {
                None => return Err(truncated(self.lines.place())),
                Some(line) if matches!(Numbers::of(&line), Some(Numbers::Size(..))) => {
                    return Err(truncated(line.place(0)))
                }
                Some(line) => self.push_cleaned(&mut builder, &line, cols)?,
            }
        }
        let format = self.candidates.best();
        builder.finish(format.alphabet).map_err(|symbol| {
            let cause = format!("the grid has no {} {}", role(format, symbol), char::from(symbol));
            self.header.error(ReadErrorKind::MissingSymbol, cause)
        })
    }

    fn push_cleaned(&mut self, builder: &mut Builder, line: &Line, cols: usize) -> Result<(), ReadError> {
        let cells = line.cells();
        if !self.candidates.agree_on(&cells) {
            self.candidates.narrow(&cells);
        }
        let format = self.candidates.best();
        let flaw = if cells.len() == cols {
            builder.push_row(&cells, format.alphabet).err()
        } else {
            // A stray character is the likelier cause than the length it makes.
            let stray = cells.iter().position(|&cell| !format.has_symbol(cell));
            Some(Flaw::Unknown { col: stray.ok_or_else(|| wrong_length(line, cols))? })
        };
        match flaw {
            None => Ok(()),
            Some(Flaw::Unknown { col }) => {
                let known: Vec<String> = format.symbols().map(|symbol| char::from(symbol).into()).collect();
                let mut cause = format!(
                    "{:?} is not in the {format} format, whose cells are {}",
                    line.marks[col].symbol,
                    known.join(" ")
                );
                if self.lacks_count && cells.iter().all(|&cell| Format::BOJ5427.has_symbol(cell)) {
                    cause += &format!(". The row fits boj5427, but its case count is missing: {ADD_A_COUNT}");
                }
                Err(line.place(col).error(ReadErrorKind::UnknownSymbol, cause))
            }
            Some(Flaw::Second { col }) => {
                let cause = format!("a second {} {}", role(format, cells[col]), char::from(cells[col]));
                Err(line.place(col).error(ReadErrorKind::RepeatedSymbol, cause))
            }
        }
    }
}

fn wrong_length(line: &Line, cols: usize) -> ReadError {
    let cause = format!("the row has {} cells, {cols} expected", line.marks.len());
    line.place(cols).error(ReadErrorKind::RowLength, cause)
}

fn role(format: Format, symbol: u8) -> &'static str {
    if symbol == format.alphabet.runner {
        "runner"
    } else {
        "den"
    }
}
