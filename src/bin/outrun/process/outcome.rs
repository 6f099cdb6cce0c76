//! How one run ended, and what it used.

use outrun::bench::results::Usage;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// For standard output, and again for standard error.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
pub const PROCESS_LIMIT: usize = 64;

pub const OUTPUT_FILE: &str = "stdout";
pub const ERROR_FILE: &str = "stderr";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(String),
    OutOfTime,
    OutOfMemory { megabytes: u64 },
    TooMuchOutput,
    TooManyProcesses,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    #[serde(skip)]
    pub output: Vec<u8>,
    /// The end of standard error.
    #[serde(skip)]
    pub errors: Vec<u8>,
}

impl Outcome {
    pub(super) fn collect_output(&mut self, scratch: &Path) -> io::Result<()> {
        const GLIMPSE: u64 = 4096;
        let kept = if matches!(self.ending, Ending::Exited(_)) { OUTPUT_LIMIT } else { GLIMPSE };
        File::open(scratch.join(OUTPUT_FILE))?.take(kept).read_to_end(&mut self.output)?;
        let mut errors = File::open(scratch.join(ERROR_FILE))?;
        errors.seek(SeekFrom::Start(errors.metadata()?.len().saturating_sub(GLIMPSE)))?;
        errors.read_to_end(&mut self.errors)?;
        [OUTPUT_FILE, ERROR_FILE].iter().try_for_each(|name| fs::remove_file(scratch.join(name)))
    }
}
