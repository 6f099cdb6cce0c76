//! How a solver failed.

use crate::bench::plan::{Benchmark, Version};
use crate::limits::Breach;
use std::fmt;
use std::mem::discriminant;
use std::process::ExitStatus;

#[derive(Clone)]
pub enum Fault {
    /// What was expected, and what came.
    Wrong(String),
    Panic(String),
    Overflow,
    Exit(String),
    Runaway(Breach),
}

/// A fault, and where in a file it came if that is known. Cases count from 0.
#[derive(Clone)]
pub struct Mishap {
    pub case: Option<usize>,
    pub fault: Fault,
}

/// The first mishap of a program, after which it is not run again on that version.
pub struct Failure {
    pub benchmark: Benchmark,
    pub version: Version,
    pub was_timed: bool,
    pub mishap: Mishap,
}

impl Failure {
    /// Old code is run only to be compared, so it goes when the new code does.
    pub fn rules_out(&self, benchmark: Benchmark, version: Version) -> bool {
        benchmark.program == self.benchmark.program
            && (self.version == Version::New || version == Version::Old)
    }
}

impl Fault {
    /// From how a process ended, and the end of its standard error.
    pub fn of_death(status: Option<ExitStatus>, last_words: &str) -> Fault {
        if last_words.contains("has overflowed its stack") {
            return Fault::Overflow;
        }
        let panic = last_words.rfind("panicked at").map(|start| last_words[start..].lines().take(2));
        match (panic, status) {
            (Some(lines), _) => Fault::Panic(Vec::from_iter(lines).join(" ")),
            (None, Some(status)) => Fault::Exit(format!("ended the process, with {status}")),
            (None, None) => Fault::Exit(format!("ended with: {}", last_words.lines().last().unwrap_or(""))),
        }
    }

    pub fn is_like(&self, other: &Fault) -> bool {
        match (self, other) {
            (Fault::Runaway(this), Fault::Runaway(that)) => discriminant(this) == discriminant(that),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

/// What follows "it".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Wrong(mismatch) => write!(f, "is wrong: {mismatch}"),
            Fault::Panic(words) | Fault::Exit(words) => f.write_str(words),
            Fault::Overflow => f.write_str("overflowed its stack"),
            Fault::Runaway(Breach::Time(limit)) => {
                write!(f, "did not return within the limit of {} s", limit.as_secs_f64())
            }
            Fault::Runaway(Breach::Megabytes(limit)) => {
                write!(f, "ran out of memory, at the limit of {limit} MB")
            }
        }
    }
}
