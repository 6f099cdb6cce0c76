//! What a program may ask of a format.

use crate::format::answers;
use crate::{Cell, Escape, Format, Grid};
use std::fmt;

impl Format {
    /// Every format.
    pub fn all() -> &'static [Format] {
        &[Format::BOJ4179, Format::BOJ3055, Format::BOJ5427, Format::UVA11624, Format::CSES1194]
    }

    /// The format with this name, or with this name on Kattis.
    ///
    /// ```
    /// # use outrun::Format;
    /// assert_eq!(Format::named("slikar"), Some(Format::BOJ3055));
    /// ```
    pub fn named(name: &str) -> Option<Format> {
        Format::all().iter().copied().find(|format| format.name == name || format.alias == Some(name))
    }

    /// The name, such as `boj4179`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The same problem's name on Kattis.
    pub fn alias(self) -> Option<&'static str> {
        self.alias
    }

    /// The most rows, and the most columns, that the judge uses.
    pub fn max_side(self) -> usize {
        self.max_side
    }

    /// The most cases that the judge puts in an input. Above 1, a count comes first.
    pub fn max_cases(self) -> usize {
        self.max_cases
    }

    /// Whether a header gives the columns before the rows.
    pub fn is_width_first(self) -> bool {
        self.width_first
    }

    /// Whether the judge wants the moves, and not only the minutes.
    pub fn prints_route(self) -> bool {
        self.prints_route
    }

    /// What the judge expects where there is no escape, such as `IMPOSSIBLE`.
    pub fn no_escape(self) -> &'static str {
        self.no_escape
    }

    /// Whether the goal is a den, and not the border.
    pub fn has_den(self) -> bool {
        self.alphabet.den.is_some()
    }

    /// The character for a cell. Where the format has no den, a den is floor.
    pub fn symbol(self, cell: Cell) -> char {
        char::from(cell.symbol(self.alphabet))
    }

    pub(crate) fn symbols(self) -> impl Iterator<Item = u8> {
        let alphabet = self.alphabet;
        [alphabet.wall, alphabet.floor, alphabet.runner, alphabet.hazard].into_iter().chain(alphabet.den)
    }

    pub(crate) fn has_symbol(self, symbol: u8) -> bool {
        self.symbols().any(|known| known == symbol)
    }

    /// What the judge expects for one case, with its line end.
    ///
    /// # Panics
    /// If the format prints a route, and `escape` is not an answer for `grid`.
    ///
    /// ```
    /// # use outrun::{Format, Grid};
    /// let grid: Grid = "3 3\n###\n#A.\n###".parse()?;
    /// assert_eq!(Format::CSES1194.answer(&grid, outrun::solve(&grid)), "YES\n1\nR\n");
    /// # Ok::<(), outrun::ReadError>(())
    /// ```
    pub fn answer(self, grid: &Grid, escape: Option<Escape>) -> String {
        let route = |escape| crate::route(grid, escape).expect("the escape is not an answer for this grid");
        let mut text = Vec::new();
        let written = match self.prints_route {
            true => answers::moves(self, escape.map(route), &mut text),
            false => answers::minutes(self, escape, &mut text),
        };
        written.ok().and(String::from_utf8(text).ok()).expect("ASCII was written to memory")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}
