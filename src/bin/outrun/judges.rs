//! The judges and their problems. None of them could be tried, so all of this is as others report it.

use outrun::Format;
use std::time::Duration;

/// How every judge that takes Rust is taken to build it. Before Rust 1.86, `-O` is only level 2.
pub const JUDGE_FLAGS: [&str; 4] = ["-C", "opt-level=3", "--edition", "2021"];
const NATIVE: &str = "-Ctarget-cpu=native";

#[derive(Clone, Copy)]
pub struct Judge {
    pub name: &'static str,
    /// Whether Rust can be submitted there today.
    pub is_open: bool,
    /// Its version of Rust, if that is known.
    pub rust: Option<&'static str>,
    /// What it adds to [`JUDGE_FLAGS`].
    pub flags: &'static [&'static str],
    /// The most source that an export for it may have.
    pub max_bytes: usize,
    /// Whether its memory limit is on all the data that a program reserves, touched or not.
    pub counts_reserved_memory: bool,
    /// Whether it takes an answer in any letter case.
    pub ignores_case: bool,
}

const KATTIS: Judge = Judge {
    name: "Kattis",
    is_open: true,
    rust: Some("1.78"),
    flags: &[NATIVE],
    max_bytes: 128_000,
    counts_reserved_memory: false,
    ignores_case: true,
};
const CSES: Judge = Judge { name: "CSES", rust: Some("1.75"), flags: &[], ignores_case: false, ..KATTIS };
/// It takes 65,536 characters. The rest is room for an editor that changes the white space.
const DMOJ: Judge =
    Judge { name: "DMOJ", rust: None, max_bytes: 60_000, counts_reserved_memory: true, ..CSES };
/// It took 512 KB, but a file written for it can now only go to Kattis.
const BAEKJOON: Judge =
    Judge { name: "Baekjoon", is_open: false, rust: None, flags: &[], ignores_case: false, ..KATTIS };
const UVA: Judge = Judge { name: "UVa", ..BAEKJOON };

/// One judge's problem.
#[derive(Clone, Copy)]
pub struct Problem {
    /// What `--format` calls it.
    pub name: &'static str,
    pub judge: Judge,
    /// What the judge calls it.
    pub code: &'static str,
    pub format: Format,
    /// The CPU time of one run, if that is known.
    pub time: Option<Duration>,
    /// The memory of one run, if that is known.
    pub megabytes: Option<u64>,
    /// The solver to export, then those to fall back on where that does not fit.
    pub picks: &'static [&'static str],
}

const FASTEST: &[&str] = &["adaptive", "bitset", "queue", "deque"];
/// On 50x50, starting the process takes far longer than any search. So all tie, and the shortest wins.
const PLAINEST: &[&str] = &["deque"];

#[rustfmt::skip]
pub const PROBLEMS: [Problem; 9] = [
    //      name          judge     code          format            CPU ms      MB          picks
    problem("fire3",      KATTIS,   "fire3",      Format::BOJ4179,  None,       Some(1024), FASTEST),
    problem("fire2",      KATTIS,   "fire2",      Format::BOJ5427,  None,       Some(1024), FASTEST),
    problem("slikar",     KATTIS,   "slikar",     Format::BOJ3055,  None,       Some(1024), PLAINEST),
    problem("coci06c1p4", DMOJ,     "coci06c1p4", Format::BOJ3055,  Some(600),  Some(32),   PLAINEST),
    problem("cses1194",   CSES,     "1194",       Format::CSES1194, Some(1000), Some(512),  FASTEST),
    problem("boj4179",    BAEKJOON, "4179",       Format::BOJ4179,  Some(1000), Some(256),  FASTEST),
    problem("boj5427",    BAEKJOON, "5427",       Format::BOJ5427,  None,       None,       FASTEST),
    problem("boj3055",    BAEKJOON, "3055",       Format::BOJ3055,  Some(1000), Some(128),  PLAINEST),
    problem("uva11624",   UVA,      "11624",      Format::UVA11624, None,       None,       FASTEST),
];

const fn problem(
    name: &'static str,
    judge: Judge,
    code: &'static str,
    format: Format,
    millis: Option<u64>,
    megabytes: Option<u64>,
    picks: &'static [&'static str],
) -> Problem {
    let time = if let Some(millis) = millis { Some(Duration::from_millis(millis)) } else { None };
    Problem { name, judge, code, format, time, megabytes, picks }
}

impl Problem {
    pub fn named(name: &str) -> Option<Problem> {
        PROBLEMS.into_iter().find(|problem| problem.name == name)
    }

    /// Such as `Kattis fire3`.
    pub fn title(self) -> String {
        format!("{} {}", self.judge.name, self.code)
    }

    /// Whether its judge builds for its own CPU.
    pub fn is_built_natively(self) -> bool {
        self.judge.flags.contains(&NATIVE)
    }
}

/// The problem that the format is named for.
impl From<Format> for Problem {
    fn from(format: Format) -> Problem {
        Problem::named(format.name()).expect("each format is named for a problem")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_librarys_names_mean_the_same_formats_here() {
        for &format in Format::all() {
            let mut names = format.alias().into_iter().chain([format.name()]);
            assert!(names.all(|name| Problem::named(name).unwrap().format == format), "{format}");
        }
    }
}
