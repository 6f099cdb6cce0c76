//! Has the programs checked and timed, and looks into any that fail.

mod check;
mod failure_report;
mod profile;
mod reproduce;
pub mod run;
mod schedule;
pub mod scratch;
pub mod timing;
