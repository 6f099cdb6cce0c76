//! How a solution failed on one input.

use crate::oracle::Mismatch;

/// A failure of a solver or a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub symptom: Symptom,
    /// In a few words.
    pub message: String,
    /// Of an input with several, from 0, if that is known.
    pub case: Option<usize>,
}

impl Failure {
    pub fn new(symptom: Symptom, message: impl Into<String>) -> Failure {
        Failure { symptom, message: message.into(), case: None }
    }

    pub fn of_mismatch(mismatch: Mismatch) -> Failure {
        let [expected, actual] =
            [mismatch.expected, mismatch.actual].map(|answer| answer.map(|it| it.minutes));
        Failure::new(Symptom::of_minutes(expected, actual), mismatch.to_string())
    }
}

/// What was seen of it.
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

    pub fn is_wrong_answer(self) -> bool {
        !self.is_runaway() && self != Symptom::Crash
    }

    /// A search that grows without end meets either limit, whichever comes first.
    pub fn is_runaway(self) -> bool {
        matches!(self, Symptom::OutOfTime | Symptom::OutOfMemory)
    }

    /// Whether a smaller input that fails so is likely to show the same mistake.
    pub fn is_like(self, other: Symptom) -> bool {
        (self.is_wrong_answer(), self.is_runaway()) == (other.is_wrong_answer(), other.is_runaway())
    }
}
