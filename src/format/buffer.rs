//! A small window onto the input. Reusing a few pages is far cheaper for a
//! cold process than faulting in enough of them to hold the whole text.

use std::io::{ErrorKind, Read, Result};

const CHUNK: usize = 32 * 1024;

pub struct Buffer<R> {
    source: R,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
}

impl<R: Read> Buffer<R> {
    pub fn new(source: R) -> Self {
        Buffer { source, bytes: vec![0; CHUNK], start: 0, end: 0, ended: false }
    }

    /// The unread bytes: at least `wanted` of them, unless the input ends first.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> Result<&[u8]> {
        if self.end - self.start < wanted && !self.ended {
            self.refill(wanted)?;
        }
        Ok(&self.bytes[self.start..self.end])
    }

    /// Passes over bytes that `peek` returned.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    #[inline(never)]
    fn refill(&mut self, wanted: usize) -> Result<()> {
        self.bytes.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.bytes.len() < wanted {
            self.bytes.resize(wanted, 0);
        }
        while self.end < wanted && !self.ended {
            match self.source.read(&mut self.bytes[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
