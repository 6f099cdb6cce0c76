//! The order of a run's steps, and what each kind of run does at them.

mod comparison;
pub mod contests;
pub mod steps;
pub mod timed;
pub mod why;
