//! Tells the formats apart by their symbols, as the rows go by.

use crate::Format;

/// The formats that fit all that has been read. Never empty.
pub struct Candidates(Vec<Format>);

impl Candidates {
    /// After a lone number, a format without a count comes last: the number would be a title.
    pub fn new(given: Option<Format>, follows_number: bool) -> Candidates {
        let (counted, single): (Vec<Format>, _) =
            Format::all().iter().partition(|format| format.has_case_count());
        let fitting = if follows_number { [counted, single].concat() } else { single };
        Candidates(given.map_or(fitting, |format| vec![format]))
    }

    /// Keeps the formats with a case count, or those without, if there are any such.
    pub fn prefer(&mut self, has_case_count: bool) {
        if self.0.iter().any(|format| format.has_case_count() == has_case_count) {
            self.0.retain(|format| format.has_case_count() == has_case_count);
        }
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
        let alphabet = self.best().alphabet;
        if self.0.iter().all(|format| format.alphabet == alphabet) {
            return true;
        }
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
