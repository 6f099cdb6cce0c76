//! Finds the lines of numbers among titles and captions.

use crate::format::judges::Format;
use crate::format::read::error::{Place, ReadError, ReadErrorKind};
use crate::format::read::lines::{Line, Lines};
use std::io::Read;

/// The most characters of titles or captions in one place.
const MAX_PROSE: usize = 1 << 16;

const NO_HEADER: &str = "no header: expected the grid's size, such as `5 7`";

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

/// Skips whatever comes before the input's first line of numbers.
pub fn first_numbers(lines: &mut Lines<impl Read>) -> Result<(Place, Numbers), ReadError> {
    let (mut first, mut suspect, mut skipped) = (None, None, 0);
    while let Some(line) = lines.next()? {
        let place = line.place(0);
        if let Some(numbers) = Numbers::of(&line) {
            return Ok((place, numbers));
        }
        first.get_or_insert(place);
        if line.marks[0].symbol.is_ascii_digit() || line.looks_like_row(Format::all()) {
            suspect.get_or_insert(place);
        }
        skipped += line.marks.len();
        if skipped > MAX_PROSE {
            let cause = format!("no header within the limit of {MAX_PROSE} characters");
            return Err(suspect.unwrap_or(place).error(ReadErrorKind::Limit, cause));
        }
    }
    Err(match suspect.or(first) {
        Some(place) => place.error(ReadErrorKind::Header, NO_HEADER),
        None => Place::START.error(ReadErrorKind::Header, "the input is empty"),
    })
}

/// Skips the captions after a grid of `rows` rows, up to more numbers or the end.
pub fn next_numbers(
    lines: &mut Lines<impl Read>,
    formats: &[Format],
    rows: usize,
) -> Result<Option<(Place, Numbers)>, ReadError> {
    let mut skipped = 0;
    while let Some(line) = lines.next()? {
        let place = line.place(0);
        if let Some(numbers) = Numbers::of(&line) {
            return Ok(Some((place, numbers)));
        }
        if line.looks_like_row(formats) {
            return Err(match rows {
                0 => place.error(ReadErrorKind::Header, NO_HEADER),
                _ => place.error(ReadErrorKind::Surplus, format!("more rows than the {rows} declared")),
            });
        }
        skipped += line.marks.len();
        if skipped > MAX_PROSE {
            let cause = format!("past the limit of {MAX_PROSE} characters of text around a grid");
            return Err(place.error(ReadErrorKind::Limit, cause));
        }
    }
    Ok(None)
}
