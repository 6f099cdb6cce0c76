//! What each judge's input and output look like.

use crate::grid::builder::Alphabet;

/// A judge's way of writing the problem down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    pub(crate) name: &'static str,
    /// The same problem's name on Kattis.
    pub(crate) alias: Option<&'static str>,
    pub(crate) alphabet: Alphabet,
    /// The most cases that the judge puts in an input. Above 1, a count comes first.
    pub(crate) max_cases: usize,
    /// The most rows, and columns, that the judge uses.
    pub(crate) max_side: usize,
    pub(crate) width_first: bool,
    pub(crate) prints_route: bool,
    pub(crate) no_escape: &'static str,
}

const fn symbols([wall, floor, runner, hazard]: [u8; 4], den: Option<u8>) -> Alphabet {
    Alphabet { wall, floor, runner, hazard, den }
}

impl Format {
    /// Baekjoon 4179 and Kattis `fire3`: leave the grid before the fire.
    pub const BOJ4179: Format = Format {
        name: "boj4179",
        alias: Some("fire3"),
        alphabet: symbols(*b"#.JF", None),
        max_cases: 1,
        max_side: 1000,
        width_first: false,
        prints_route: false,
        no_escape: "IMPOSSIBLE",
    };

    /// Baekjoon 3055 and Kattis `slikar`: reach the den before the water.
    pub const BOJ3055: Format = Format {
        name: "boj3055",
        alias: Some("slikar"),
        alphabet: symbols(*b"X.S*", Some(b'D')),
        max_side: 50,
        no_escape: "KAKTUS",
        ..Format::BOJ4179
    };

    /// Baekjoon 5427 and Kattis `fire2`: many cases, each with its width first.
    pub const BOJ5427: Format = Format {
        name: "boj5427",
        alias: Some("fire2"),
        alphabet: symbols(*b"#.@*", None),
        max_cases: 100,
        width_first: true,
        ..Format::BOJ4179
    };

    /// UVa 11624: many cases of Baekjoon 4179.
    pub const UVA11624: Format = Format { name: "uva11624", alias: None, max_cases: 100, ..Format::BOJ4179 };

    /// CSES 1194, "Monsters": print a route to the border.
    pub const CSES1194: Format = Format {
        name: "cses1194",
        alias: None,
        alphabet: symbols(*b"#.AM", None),
        prints_route: true,
        no_escape: "NO",
        ..Format::BOJ4179
    };

    pub(crate) fn has_case_count(self) -> bool {
        self.max_cases > 1
    }

    /// Turns a header's two numbers into rows and columns, or back again.
    pub(crate) fn orient(self, first: usize, second: usize) -> (usize, usize) {
        if self.width_first {
            (second, first)
        } else {
            (first, second)
        }
    }
}
