//! The grid and the reader of a short export: safe, and quick to read.
//!
//! The program only copies their text. They are compiled here so that the lints see them, and so that
//! the tests can hold this `Grid` to the library's.

#[clippy::msrv = "1.63"]
mod grid;
#[clippy::msrv = "1.63"]
#[allow(dead_code)] // Only exports call it.
mod submission;
mod tests;
