//! The reader for submissions: a judge's input is words between white space.

use crate::format::buffer::Buffer;
use crate::grid::builder::Builder;
use crate::{Format, Grid};
use std::io::{Error, ErrorKind, Read, Result};

pub struct Words<R> {
    input: Buffer<R>,
    format: Format,
}

impl<R: Read> Words<R> {
    pub fn new(source: R, format: Format) -> Self {
        Words { input: Buffer::new(source), format }
    }

    pub fn case_count(&mut self) -> Result<usize> {
        if self.format.has_case_count() {
            self.number()
        } else {
            Ok(1)
        }
    }

    pub fn grid(&mut self) -> Result<Grid> {
        let (format, first, second) = (self.format, self.number()?, self.number()?);
        let (rows, cols) = format.orient(first, second);
        if !Grid::allows(rows, cols) {
            return Err(invalid("the grid's size is out of range"));
        }
        let mut builder = Builder::new(rows, cols);
        for row in 1..=rows {
            // Nearly always, all that comes before a row is one line end.
            match self.input.peek(2)? {
                [b'\n', b'!'..=u8::MAX, ..] => self.input.consume(1),
                _ => self.skip_space()?,
            }
            let text = self.input.peek(cols + 1)?;
            let fits = text.len() >= cols && text.get(cols).map_or(true, |&next| next <= b' ');
            if !fits || builder.push_row(&text[..cols], format.alphabet).is_err() {
                return Err(invalid(&format!("row {} has a wrong length or character", row)));
            }
            self.input.consume(cols);
        }
        builder.finish(format.alphabet).map_err(|_| invalid("the runner or the den is missing"))
    }

    #[inline(never)]
    fn number(&mut self) -> Result<usize> {
        self.skip_space()?;
        let mut number = None;
        while let Some(&digit @ b'0'..=b'9') = self.input.peek(1)?.first() {
            let tens = number.unwrap_or(0usize).saturating_mul(10);
            number = Some(tens.saturating_add(usize::from(digit - b'0')));
            self.input.consume(1);
        }
        number.ok_or_else(|| invalid("a header's number is missing"))
    }

    #[inline(never)]
    fn skip_space(&mut self) -> Result<()> {
        while let Some(0..=b' ') = self.input.peek(1)?.first() {
            self.input.consume(1);
        }
        Ok(())
    }
}

fn invalid(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidData, cause)
}
