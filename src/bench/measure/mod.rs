//! Has the programs checked and timed, and looks into any that fail.

pub mod check;
mod dropout;
pub mod profile;
mod reproduce;
pub mod run;
mod schedule;
pub mod scratch;
pub mod timing;
