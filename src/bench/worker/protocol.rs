//! What is said to a worker, and what it answers.
//!
//! A worker is the bench executable, started again with `OUTRUN_WORKER` set. It
//! names its programs, then answers each line of JSON. Saved baselines speak
//! this too, so it may grow but must not change.

use crate::bench::analysis::load::Load;
use crate::bench::plan::inputs::Prepared;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub const WORKER_VARIABLE: &str = "OUTRUN_WORKER";
/// Starts each reply, since a solver may print too.
pub const MARK: &str = "@outrun ";

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub program: String,
    pub file: PathBuf,
    pub format: String,
    /// One cold run that streams the file, in place of a warm turn.
    pub once: bool,
    /// Asks for [`Reply::Answered`].
    #[serde(default)]
    pub wants_answers: bool,
    /// Asks for a [`Reply::Starting`] before each case, which spoils the time.
    #[serde(default)]
    pub wants_cases: bool,
}

impl Prepared {
    /// For a timed turn.
    pub fn request(&self, program: &str) -> Request {
        let (program, file, format) = (program.to_owned(), self.file.clone(), self.format.to_string());
        Request { program, file, format, once: false, wants_answers: true, wants_cases: false }
    }

    /// For one cold run that does nothing else.
    pub fn cold_request(&self, program: &str) -> Request {
        Request { once: true, wants_answers: false, ..self.request(program) }
    }
}

/// Minutes, row and column.
pub type Answer = Option<(u32, usize, usize)>;

/// Cases count from 0.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reply {
    /// For one run. The first baselines know no other reply.
    Nanos(f64),
    /// The timed runs together, and every different answer that any run gave to each case.
    Answered {
        nanos: f64,
        runs: u64,
        answers: Vec<(usize, Answer)>,
        /// Of all the runs, the one that warms up included. Earlier baselines do not say.
        #[serde(default)]
        load: Load,
    },
    Panicked {
        case: usize,
        panic: String,
    },
    Starting {
        case: usize,
    },
}
