//! The judges' text to a grid, and a grid or an answer to text.

#[clippy::msrv = "1.63"]
pub(crate) mod buffer;
#[clippy::msrv = "1.63"]
pub(crate) mod judges;
#[clippy::msrv = "1.63"]
pub(crate) mod minutes;
#[clippy::msrv = "1.63"]
pub(crate) mod moves;
pub(crate) mod read;
#[clippy::msrv = "1.63"]
pub(crate) mod words;
mod write;

use self::judges::Format;
use crate::grid::Grid;
use crate::solvers::solver::Escape;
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

    pub(crate) fn has_den(self) -> bool {
        self.alphabet.den.is_some()
    }

    pub(crate) fn symbols(self) -> impl Iterator<Item = u8> {
        let alphabet = self.alphabet;
        [alphabet.wall, alphabet.floor, alphabet.runner, alphabet.hazard].into_iter().chain(alphabet.den)
    }

    pub(crate) fn has_symbol(self, symbol: u8) -> bool {
        self.symbols().any(|known| known == symbol)
    }

    /// What the judge expects for one case.
    pub(crate) fn answer(self, grid: &Grid, escape: Option<Escape>) -> String {
        let print = if self.prints_route { moves::moves } else { minutes::minutes };
        print(self, grid, escape)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}
