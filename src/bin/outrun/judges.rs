//! Where each problem can be submitted. None of this could be tried, so it is all as others report it.

use outrun::Format;

pub struct Judge {
    pub problem: &'static str,
    /// What `--format` calls it.
    pub format: &'static str,
    /// The same problem's number on Baekjoon.
    pub baekjoon: Option<u32>,
    /// Seconds and megabytes for a run, where they are known.
    pub limits: Option<(f64, u64)>,
    pub is_open: bool,
}

const KATTIS: Judge = Judge { problem: "", format: "", baekjoon: None, limits: None, is_open: true };

pub const JUDGES: [Judge; 6] = [
    Judge { problem: "Kattis fire3", format: "fire3", baekjoon: Some(4179), ..KATTIS },
    Judge { problem: "Kattis fire2", format: "fire2", baekjoon: Some(5427), ..KATTIS },
    Judge { problem: "Kattis slikar", format: "slikar", baekjoon: Some(3055), ..KATTIS },
    Judge {
        problem: "CSES 1194",
        format: "cses1194",
        baekjoon: None,
        limits: Some((1.0, 512)),
        is_open: true,
    },
    Judge {
        problem: "DMOJ coci06c1p4",
        format: "slikar",
        baekjoon: Some(3055),
        limits: Some((0.6, 32)),
        is_open: true,
    },
    Judge {
        problem: "Baekjoon 4179",
        format: "boj4179",
        baekjoon: Some(4179),
        limits: Some((1.0, 256)),
        is_open: false,
    },
];

/// A judge of this format whose limits are known, and those.
pub fn known_limits(format: Format) -> Option<(&'static str, (f64, u64))> {
    let mut of_format = JUDGES.iter().filter(|judge| Format::named(judge.format) == Some(format));
    of_format.find_map(|judge| Some((judge.problem, judge.limits?)))
}

/// The judge of this format whose compiler is known, and the minor number of its version.
pub fn reported_rust(format: Format) -> Option<(&'static str, u32)> {
    match format {
        Format::CSES1194 => Some(("CSES", 75)),
        _ => format.alias().map(|_| ("Kattis", 78)),
    }
}
