//! Old code, kept to be timed again.

pub mod earlier;
pub mod saved;
