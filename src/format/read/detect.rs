//! Tells the formats apart by their symbols, as the rows go by.

use crate::format::judges::Format;

/// The formats that fit all that has been read. Never empty.
pub struct Candidates(Vec<Format>);

impl Candidates {
    pub fn new(given: Option<Format>, has_case_count: bool) -> Candidates {
        let fitting =
            Format::all().iter().copied().filter(|format| format.has_case_count() == has_case_count);
        Candidates(given.map_or_else(|| fitting.collect(), |format| vec![format]))
    }

    pub fn best(&self) -> Format {
        self.0[0]
    }

    /// Whether some candidate reads a header's two numbers as this size.
    pub fn may_read(&self, (first, second): (usize, usize), size: (usize, usize)) -> bool {
        self.0.iter().any(|format| format.orient(first, second) == size)
    }

    /// Whether `row` means the same to all, so that [`Self::best`] may read it.
    #[inline]
    pub fn agree_on(&self, row: &[u8]) -> bool {
        if self.0.len() == 1 {
            return true;
        }
        let alphabet = self.best().alphabet;
        let same_wall = self.0.iter().all(|format| format.alphabet.wall == alphabet.wall);
        let wall = if same_wall { alphabet.wall } else { alphabet.floor };
        row.iter().fold(0, |other, &cell| other | (cell ^ wall).min(cell ^ alphabet.floor)) == 0
    }

    /// Drops the candidates that lack a symbol which another has.
    pub fn narrow(&mut self, row: &[u8]) {
        for &cell in row {
            if self.0.len() > 1 && self.0.iter().any(|format| format.has_symbol(cell)) {
                self.0.retain(|format| format.has_symbol(cell));
            }
        }
    }
}
