//! The limits of a run: those given, or else the judge's, or else our own.

use crate::judges::Problem;
use crate::process::Case;
use outrun::internal::limits::Limits;
use outrun::internal::text::{figure, printable};
use std::fmt;
use std::time::Duration;

const OWN_TIME: Duration = Duration::from_secs(2);
const OWN_MEGABYTES: u64 = 1024;

#[derive(Clone, Copy, clap::Args)]
pub struct GivenLimits {
    /// CPU time allowed for one run [default: the judge's, or else 2 for each full-size grid]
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

/// The limit on wall time only ends a program that sleeps or blocks, so it leaves room for a busy machine.
fn limits(cpu: Duration, megabytes: u64) -> Limits {
    Limits { cpu, wall: cpu * 5 + Duration::from_secs(5), megabytes }
}

/// A problem, and what the user said of its limits. `Display` says what they are, and whose.
#[derive(Clone, Copy)]
pub struct Rules {
    pub problem: Problem,
    pub given: GivenLimits,
}

impl Rules {
    /// For an input of one grid.
    pub fn least(self) -> Limits {
        let megabytes = self.given.megabytes.or(self.problem.megabytes).unwrap_or(OWN_MEGABYTES);
        limits(self.fixed_time().unwrap_or(OWN_TIME), megabytes)
    }

    /// A judge's limit, or one that is given, is for a whole run. Only our own grows with the input.
    pub fn on(self, case: &Case) -> Limits {
        let (least, format) = (self.least(), self.problem.format);
        let full_grids = (case.cells() / format.max_side().pow(2)).clamp(1, format.max_cases());
        limits(self.fixed_time().unwrap_or(OWN_TIME * full_grids as u32), least.megabytes)
    }

    fn fixed_time(self) -> Option<Duration> {
        self.given.time.or(self.problem.time)
    }

    /// The flags that choose these rules.
    pub fn flags(self) -> String {
        let mut flags = format!("--format {}", self.problem.name);
        flags.extend(self.given.time.map(|time| format!(" --time-limit {}", time.as_secs_f64())));
        flags.extend(self.given.megabytes.map(|megabytes| format!(" --memory-limit {megabytes}")));
        flags
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rules { problem, given } = *self;
        let whose = |is_given: bool, is_known: bool| match (is_given, is_known) {
            (true, _) => "as given".to_owned(),
            (_, true) => format!("as reported of {}", problem.title()),
            _ => "outrun's own, since the judge's is not known".to_owned(),
        };
        let whose_time = whose(given.time.is_some(), problem.time.is_some());
        let whose_memory = whose(given.megabytes.is_some(), problem.megabytes.is_some());
        let grows = self.fixed_time().is_none() && problem.format.max_cases() > 1;
        let each = if grows { " for each full-size grid in a run" } else { "" };
        let Limits { cpu, megabytes, .. } = self.least();
        write!(f, "The limit is {} s of CPU time{each}", cpu.as_secs_f64())?;
        if whose_time != whose_memory {
            write!(f, ", {whose_time},")?;
        }
        let counted = if problem.judge.counts_reserved_memory { " reserved" } else { "" };
        write!(f, " and {megabytes} MB{counted}, {whose_memory}.")
    }
}

/// The run that took the most CPU time so far.
#[derive(Clone, Default)]
pub struct Slowest {
    pub input: String,
    pub cpu: Duration,
    pub limit: Duration,
}

impl Slowest {
    pub fn note(&mut self, input: &str, cpu: Duration, limits: Limits) {
        if cpu >= self.cpu {
            *self = Slowest { input: input.to_owned(), cpu, limit: limits.cpu };
        }
    }
}

impl fmt::Display for Slowest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (cpu, limit) = (figure(self.cpu.as_secs_f64()), self.limit.as_secs_f64());
        write!(f, "slowest run took {cpu} s of the {limit} s allowed, on {}", printable(&self.input))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outrun::Workload;

    fn rules(name: &str, seconds: Option<u64>) -> Rules {
        let given = GivenLimits { time: seconds.map(Duration::from_secs), megabytes: None };
        Rules { problem: Problem::named(name).unwrap(), given }
    }

    #[test]
    fn each_name_has_its_own_judges_limits() {
        let own = "outrun's own, since the judge's is not known";
        for (name, seconds, words) in [
            ("cses1194", None, "1 s of CPU time and 512 MB, as reported of CSES 1194"),
            ("coci06c1p4", None, "0.6 s of CPU time and 32 MB reserved, as reported of DMOJ coci06c1p4"),
            ("boj3055", None, "1 s of CPU time and 128 MB, as reported of Baekjoon 3055"),
            ("slikar", None, &format!("2 s of CPU time, {own}, and 1024 MB, as reported of Kattis slikar")),
            (
                "uva11624",
                None,
                &format!("2 s of CPU time for each full-size grid in a run and 1024 MB, {own}"),
            ),
            ("fire2", Some(9), "9 s of CPU time, as given, and 1024 MB, as reported of Kattis fire2"),
        ] {
            assert_eq!(rules(name, seconds).to_string(), format!("The limit is {words}."));
        }
    }

    #[test]
    fn only_our_own_limit_grows_with_the_input() {
        let format = outrun::Format::BOJ5427;
        let case =
            Case::new(format.into(), vec![Workload::all()[0].generate(1000, 1000, 1, format).unwrap(); 3]);
        assert_eq!([None, Some(1)].map(|given| rules("fire2", given).on(&case).cpu.as_secs()), [6, 1]);
    }
}
