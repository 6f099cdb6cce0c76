//! How one run ended, and what it used.

use crate::tools::results::Usage;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub const MEMORY_LIMIT: u64 = 1 << 30;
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
    OutOfMemory,
    TooMuchOutput,
    TooManyProcesses,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    #[serde(skip)]
    pub output: Vec<u8>,
    /// The start of standard error.
    #[serde(skip)]
    pub errors: Vec<u8>,
}

impl Outcome {
    pub(super) fn collect_output(&mut self, scratch: &Path) -> io::Result<()> {
        const GLIMPSE: u64 = 4096;
        let kept = if matches!(self.ending, Ending::Exited(_)) { OUTPUT_LIMIT } else { GLIMPSE };
        for (name, limit, bytes) in
            [(OUTPUT_FILE, kept, &mut self.output), (ERROR_FILE, GLIMPSE, &mut self.errors)]
        {
            File::open(scratch.join(name))?.take(limit).read_to_end(bytes)?;
            fs::remove_file(scratch.join(name))?;
        }
        Ok(())
    }
}
