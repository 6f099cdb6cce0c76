//! An answer for a judge that wants only the time.

use crate::{Escape, Format};

/// The minutes, on a line.
pub fn minutes(format: Format, escape: Option<Escape>) -> String {
    match escape {
        Some(escape) => format!("{}\n", escape.minutes),
        None => format!("{}\n", format.no_escape),
    }
}
