//! Where each problem can be submitted. None of this could be tried, so it is all as others report it.

use crate::process::Limits;
use outrun::Format;
use std::time::Duration;

/// The problems that can be submitted today, and what `--format` calls each.
pub const OPEN: [(&str, &str); 4] = [
    ("Kattis fire3 (Baekjoon 4179)", "fire3"),
    ("Kattis fire2 (Baekjoon 5427)", "fire2"),
    ("Kattis slikar, DMOJ coci06c1p4 (Baekjoon 3055)", "slikar"),
    ("CSES 1194", "cses1194"),
];

/// A format, under the name that the user knows it by.
#[derive(Clone, Copy)]
pub struct Problem {
    pub format: Format,
    pub name: &'static str,
}

#[derive(Clone, Copy, clap::Args)]
pub struct GivenLimits {
    /// Wall time allowed for one run, or for each full-size grid that outrun makes [default: the judge's, or else 2]
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Memory allowed for one run, the stack included [default: the judge's, or else 1024]
    #[arg(long = "memory-limit", value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    megabytes: Option<u64>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}

impl Problem {
    pub fn named(name: &str) -> Option<Problem> {
        let format = Format::named(name)?;
        Some(Problem { format, name: format.alias().filter(|&alias| alias == name).unwrap_or(format.name()) })
    }

    /// Kattis and CSES take 128 KB. DMOJ has only this one problem, and takes 65,536 characters.
    pub fn max_bytes(self) -> usize {
        if self.format == Format::BOJ3055 {
            60_000
        } else {
            128_000
        }
    }

    /// The README's pick, then those to fall back on where that does not fit.
    pub fn picks(self) -> &'static [&'static str] {
        if self.format == Format::BOJ3055 {
            &["queue", "deque"]
        } else {
            &["adaptive", "bitset", "queue", "deque"]
        }
    }

    /// Kattis builds for its own CPU.
    pub fn is_built_natively(self) -> bool {
        self.format.alias().is_some()
    }

    /// The limits of a run, and a sentence that says whose they are.
    pub fn limits(self, given: GivenLimits) -> (Limits, String) {
        let (whose, millis, megabytes) = match self.name {
            "boj4179" => ("as reported of Baekjoon 4179", 1000, 256),
            "boj3055" | "slikar" => ("as reported of DMOJ coci06c1p4", 600, 32),
            "cses1194" => ("as reported of CSES 1194", 1000, 512),
            _ => ("outrun's own, since the judge's is not known", 2000, 1024),
        };
        let time = given.time.unwrap_or(Duration::from_millis(millis));
        let limits = Limits { time, megabytes: given.megabytes.unwrap_or(megabytes) };
        let sources =
            [given.time.is_some(), given.megabytes.is_some()].map(|is| if is { "as given" } else { whose });
        let (seconds, megabytes) = (time.as_secs_f64(), limits.megabytes);
        let sentence = match sources {
            [one, other] if one == other => format!("The limit is {seconds} s and {megabytes} MB, {one}."),
            [one, other] => format!("The limit is {seconds} s, {one}, and {megabytes} MB, {other}."),
        };
        (limits, sentence)
    }
}

impl From<Format> for Problem {
    fn from(format: Format) -> Problem {
        Problem { format, name: format.name() }
    }
}
