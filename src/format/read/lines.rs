//! Cleans text a line at a time, and remembers where each character came from.

use crate::format::buffer::Buffer;
use crate::format::read::error::{Place, ReadError, ReadErrorKind};
use crate::{Format, Grid};
use std::io::Read;

/// The most blanks in a row, counting line ends and code fences.
pub const MAX_BLANKS: usize = 1 << 20;

/// A character that is not blank.
#[derive(Clone, Copy)]
pub struct Mark {
    pub symbol: char,
    pub column: usize,
    pub follows_space: bool,
}

/// A line with at least one mark.
pub struct Line {
    pub number: usize,
    pub marks: Vec<Mark>,
}

impl Line {
    /// Where mark `index` is, or the place just after the last.
    pub fn place(&self, index: usize) -> Place {
        let after_last = || self.marks.last().map_or(1, |mark| mark.column + 1);
        Place { line: self.number, column: self.marks.get(index).map_or_else(after_last, |mark| mark.column) }
    }

    /// The marks in upper case, with 0 for those outside ASCII.
    pub fn cells(&self) -> Vec<u8> {
        let cell = |symbol: char| if symbol.is_ascii() { symbol.to_ascii_uppercase() as u8 } else { 0 };
        self.marks.iter().map(|mark| cell(mark.symbol)).collect()
    }

    /// Whether this is more likely a row, perhaps a damaged one, than prose.
    pub fn is_mostly_cells(&self) -> bool {
        let cells = self.cells();
        Format::all()
            .iter()
            .any(|format| 2 * cells.iter().filter(|&&cell| format.has_symbol(cell)).count() >= cells.len())
    }

    fn is_fence(&self) -> bool {
        let opens_with =
            |tick| self.marks.len() >= 3 && self.marks[..3].iter().all(|mark| mark.symbol == tick);
        opens_with('`') || opens_with('~')
    }
}

pub struct Lines<R> {
    input: Buffer<R>,
    /// Of the line that comes next.
    number: usize,
    put_back: Option<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines { input: Buffer::new(source), number: 1, put_back: None }
    }

    pub fn place(&self) -> Place {
        Place { line: self.number, column: 1 }
    }

    pub fn put_back(&mut self, line: Line) {
        self.put_back = Some(line);
    }

    /// The fast way: if a line ends after just `length` bytes, offers them to
    /// `accept` as they are, and moves on if it takes them.
    #[inline]
    pub fn offer_raw(
        &mut self,
        length: usize,
        accept: impl FnOnce(&[u8]) -> bool,
    ) -> Result<bool, ReadError> {
        let place = self.place();
        let bytes = self.input.peek(length + 2).map_err(|error| place.io_error(error))?;
        let line_end = match bytes.get(length..) {
            Some([b'\n', ..]) => 1,
            Some([b'\r', b'\n', ..]) => 2,
            _ => return Ok(false),
        };
        let is_taken = self.put_back.is_none() && accept(&bytes[..length]);
        if is_taken {
            self.input.consume(length + line_end);
            self.number += 1;
        }
        Ok(is_taken)
    }

    /// The next line that is neither blank nor a code fence.
    pub fn next(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.put_back.take() {
            return Ok(Some(line));
        }
        let mut blanks = 0;
        loop {
            let blanks_before = blanks;
            let mut line = Line { number: self.number, marks: Vec::new() };
            let more_follows = self.read_marks(&mut line, &mut blanks)?;
            if line.is_fence() {
                blanks += blanks_before + line.place(usize::MAX).column;
            } else if !line.marks.is_empty() {
                return Ok(Some(line));
            }
            if blanks > MAX_BLANKS {
                return Err(too_many_blanks(self.place()));
            }
            if !more_follows {
                return Ok(None);
            }
        }
    }

    /// Reads through the line's end, and tells whether it had one.
    fn read_marks(&mut self, line: &mut Line, blanks: &mut usize) -> Result<bool, ReadError> {
        let (mut column, mut follows_space) = (0, false);
        while let Some(symbol) = self.next_char()? {
            column += 1;
            *blanks += 1;
            let place = Place { line: self.number, column };
            if matches!(symbol, '\n' | '\u{85}' | '\u{2028}' | '\u{2029}') {
                self.number += 1;
                return Ok(true);
            } else if symbol.is_whitespace() {
                follows_space = true;
            } else if !is_invisible(symbol) {
                let (symbol, count) = as_typed(symbol);
                line.marks.extend(std::iter::repeat_n(Mark { symbol, column, follows_space }, count));
                (*blanks, follows_space) = (0, false);
            }
            if *blanks > MAX_BLANKS {
                return Err(too_many_blanks(place));
            }
            if line.marks.len() > Grid::MAX_SIDE {
                let cause = format!("the line is past the limit of {} characters", Grid::MAX_SIDE);
                return Err(place.error(ReadErrorKind::Limit, cause));
            }
        }
        // What is missing is missing from the line after a last one without an end.
        self.number += usize::from(!line.marks.is_empty());
        Ok(false)
    }

    /// The next character, with CR and CRLF as `\n`.
    fn next_char(&mut self) -> Result<Option<char>, ReadError> {
        let place = self.place();
        let bytes = self.input.peek(4).map_err(|error| place.io_error(error))?;
        let (symbol, length) = match *bytes {
            [] => return Ok(None),
            [b'\r', b'\n', ..] => ('\n', 2),
            [b'\r', ..] => ('\n', 1),
            [byte, ..] if byte.is_ascii() => (char::from(byte), 1),
            [byte, ..] => {
                let valid = bytes[..bytes.len().min(4)]
                    .utf8_chunks()
                    .next()
                    .and_then(|text| text.valid().chars().next());
                // A lone 0xA0 is the no-break space of the Windows code pages.
                let stray = if byte == 0xA0 { ' ' } else { char::REPLACEMENT_CHARACTER };
                valid.map_or((stray, 1), |symbol| (symbol, symbol.len_utf8()))
            }
        };
        self.input.consume(length);
        Ok(Some(symbol))
    }
}

fn too_many_blanks(place: Place) -> ReadError {
    place.error(ReadErrorKind::Limit, format!("past the limit of {MAX_BLANKS} blanks in a row"))
}

/// Ctrl-Z, the soft hyphen, zero-width characters and direction marks.
fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{1A}' | '\u{AD}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Undoes an editor's or an input method's substitutions: what was typed, and how often.
fn as_typed(symbol: char) -> (char, usize) {
    match symbol {
        '\u{2026}' => ('.', 3),
        '\u{FF01}'..='\u{FF5E}' => (char::from((symbol as u32 - 0xFEE0) as u8), 1),
        _ => (symbol, 1),
    }
}
