//! The judges' text to a grid, and a grid or an answer to text.

pub(crate) mod buffer;
pub(crate) mod judges;
pub(crate) mod answers;
#[allow(dead_code)] // Only exports call it.
pub(crate) mod submission;
pub(crate) mod words;

pub(crate) mod properties;
#[clippy::msrv = "1.88"] // Never exported.
pub(crate) mod read;
pub(crate) mod write;
