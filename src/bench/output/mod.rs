//! Writes a run up: the tables, criterion's files and the results file.

pub mod checkout;
mod comparison;
pub mod criterion;
pub mod destinations;
mod timings;

pub use self::timings::time;
