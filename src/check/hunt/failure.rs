//! The ways in which a solution can fail.

use crate::oracle::Mismatch;

/// What was seen of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    MissedEscape,
    FalseEscape,
    TooFewMinutes,
    TooManyMinutes,
    /// Wrong in any other way, such as a wrong exit or a misspelt word.
    OtherAnswer,
    Crash,
    OutOfTime,
    OutOfMemory,
}

impl Symptom {
    /// Of a wrong answer, where `None` is no escape.
    pub fn of_minutes(expected: Option<u32>, actual: Option<u32>) -> Symptom {
        match (expected, actual) {
            (Some(_), None) => Symptom::MissedEscape,
            (None, Some(_)) => Symptom::FalseEscape,
            _ if actual < expected => Symptom::TooFewMinutes,
            _ if actual > expected => Symptom::TooManyMinutes,
            _ => Symptom::OtherAnswer,
        }
    }

    pub fn of_mismatch(mismatch: &Mismatch) -> Symptom {
        Symptom::of_minutes(mismatch.expected.map(|it| it.minutes), mismatch.actual.map(|it| it.minutes))
    }
}
