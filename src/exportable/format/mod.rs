//! The judges' text, exactly as they send and expect it.

pub(crate) mod buffer;
pub(crate) mod judges;
pub(crate) mod minutes;
pub(crate) mod moves;
pub(crate) mod words;
