//! A named file, or else the standard streams.

pub use outrun::internal::files::{check_replaceable, replace, Staged};

use anyhow::{Context, Result};
use outrun::internal::files::fill_buffered;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// An input, and what to call it in messages. No path, or `-`, is standard input.
pub fn open(path: Option<&Path>) -> Result<(Box<dyn Read>, String)> {
    match path.filter(|path| path.as_os_str() != "-") {
        None => Ok((Box::new(io::stdin().lock()), "standard input".to_owned())),
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
            Ok((Box::new(file), path.display().to_string()))
        }
    }
}

/// Writes to a file with [`replace`], or to standard output for no path or `-`.
pub fn write_to(path: Option<&Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => Ok(replace(path, fill)?),
        None => fill_buffered(io::stdout().lock(), fill).context("cannot write to standard output"),
    }
}
