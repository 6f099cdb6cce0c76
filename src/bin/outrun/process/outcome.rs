//! How one run ended, and what it used.

use outrun::bench::results::Usage;
use outrun::internal::limits::Breach;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

pub const OUTPUT_LIMIT: u64 = 64 << 20;
pub const PROCESS_LIMIT: usize = 64;

pub const OUTPUT_FILE: &str = "stdout";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(String),
    Breached(Breach),
    TooMuchOutput,
    TooManyProcesses,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    /// If so, its wall time says nothing of the program.
    pub was_paused: bool,
    #[serde(skip)]
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: String,
}

impl Outcome {
    pub fn cpu_time(&self) -> Duration {
        Duration::from_nanos(self.usage.cpu_nanos as u64)
    }

    pub(super) fn collect_output(&mut self, scratch: &Path) -> io::Result<()> {
        const GLIMPSE: u64 = 4096;
        let kept = if matches!(self.ending, Ending::Exited(_)) { OUTPUT_LIMIT } else { GLIMPSE };
        File::open(scratch.join(OUTPUT_FILE))?.take(kept).read_to_end(&mut self.output)?;
        fs::remove_file(scratch.join(OUTPUT_FILE))
    }
}
