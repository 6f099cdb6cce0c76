//! Finds the lines of numbers among titles and captions.

use crate::format::read::error::{Place, ReadError, ReadErrorKind};
use crate::format::read::lines::{Line, Lines};
use crate::{Format, Grid};
use std::io::Read;

/// The most characters of titles or captions in one place.
const MAX_PROSE: usize = 1 << 16;

const NO_HEADER: &str = "no header: expected the grid's size, such as `5 7`";
const ZERO_BYTES: &str = "zero bytes, as in UTF-32 or in UTF-16 without a byte-order mark; save it as UTF-8";

#[derive(Clone, Copy)]
pub enum Numbers {
    Count(usize),
    Size(usize, usize),
}

impl Numbers {
    /// One number or two, if that is all the line holds. Huge ones saturate.
    pub fn of(line: &Line) -> Option<Numbers> {
        let mut numbers: Vec<usize> = Vec::new();
        let mut in_number = false;
        for mark in &line.marks {
            if let Some(digit) = mark.symbol.to_digit(10) {
                if !in_number || mark.follows_space {
                    numbers.push(0);
                }
                let number = numbers.last_mut()?;
                *number = number.saturating_mul(10).saturating_add(digit as usize);
            } else if numbers.is_empty() || !",;:/|*xX\u{D7}".contains(mark.symbol) {
                return None;
            }
            in_number = mark.symbol.is_ascii_digit();
        }
        match numbers[..] {
            [count] => Some(Numbers::Count(count)),
            [first, second] => Some(Numbers::Size(first, second)),
            _ => None,
        }
    }
}

/// The numbers that open an input.
pub struct Opening {
    /// The last lone number before the size: a case count, or else a title.
    pub number: Option<(Place, usize)>,
    /// The first grid's header, if the input gets that far.
    pub size: Option<(Place, Numbers)>,
}

/// Skips whatever comes before the first header.
pub fn opening(lines: &mut Lines<impl Read>) -> Result<Opening, ReadError> {
    let (mut number, mut first, mut suspect, mut skipped) = (None, None, None, 0);
    while let Some(line) = lines.next()? {
        let place = line.place(0);
        match Numbers::of(&line) {
            Some(size @ Numbers::Size(..)) => return Ok(Opening { number, size: Some((place, size)) }),
            Some(Numbers::Count(count)) => number = Some((place, count)),
            None if line.marks.iter().any(|mark| mark.symbol == '\0') => {
                return Err(place.error(ReadErrorKind::Header, ZERO_BYTES));
            }
            None => {
                first.get_or_insert(place);
                if line.marks[0].symbol.is_ascii_digit() || line.is_mostly_cells() {
                    suspect.get_or_insert(place);
                }
            }
        }
        skipped += line.marks.len();
        if skipped > MAX_PROSE {
            let cause = format!("no header within the limit of {MAX_PROSE} characters");
            return Err(suspect.unwrap_or(place).error(ReadErrorKind::Limit, cause));
        }
    }
    match suspect.or(first) {
        Some(place) => Err(place.error(ReadErrorKind::Header, NO_HEADER)),
        None if number.is_some() => Ok(Opening { number, size: None }),
        None => Err(Place::START.error(ReadErrorKind::Header, "the input is empty")),
    }
}

/// What follows a grid.
pub struct Sequel {
    /// The next line of numbers, unless the input ends.
    pub numbers: Option<(Place, Numbers)>,
    /// The first line before it that is nearly a row of the grid.
    pub near_miss: Option<usize>,
}

/// Skips the captions after `grid`. Only a line that could be one of its rows is refused.
///
/// If the grid `is_last`, a lone number is a caption too: a sample is often pasted with its answer.
pub fn sequel(
    lines: &mut Lines<impl Read>,
    format: Format,
    grid: &Grid,
    is_last: bool,
) -> Result<Sequel, ReadError> {
    let (mut near_miss, mut skipped) = (None, 0);
    while let Some(line) = lines.next()? {
        let place = line.place(0);
        let numbers = Numbers::of(&line);
        if let Some(numbers) = numbers.filter(|it| !is_last || matches!(it, Numbers::Size(..))) {
            return Ok(Sequel { numbers: Some((place, numbers)), near_miss });
        }
        let cells = line.cells();
        let fitting = cells.iter().take(grid.cols()).filter(|&&cell| format.has_symbol(cell)).count();
        match (grid.cols() - fitting, cells.len() > grid.cols()) {
            (0, false) => {
                let cause = format!("more rows than the {} declared", grid.rows());
                return Err(place.error(ReadErrorKind::Surplus, cause));
            }
            // A row with more after it, or a row with one cell wrong or missing.
            (0, true) | (1, false) if numbers.is_none() => near_miss = near_miss.or(Some(place.line)),
            _ => {}
        }
        skipped += cells.len();
        if skipped > MAX_PROSE {
            let cause = format!("past the limit of {MAX_PROSE} characters of text around a grid");
            return Err(place.error(ReadErrorKind::Limit, cause));
        }
    }
    Ok(Sequel { numbers: None, near_miss })
}
