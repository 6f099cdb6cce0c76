//! The process that does the timing, and the way to talk to one.
//!
//! A worker is the bench executable, started again with `OUTRUN_WORKER` set. It
//! names its programs, then answers each line of JSON with a time. Saved
//! baselines speak this too, so it may grow but must not change.

use crate::bench::program::Program;
use crate::bench::{or_exit, while_trying};
use crate::Format;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Error, Read, Result, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

const VARIABLE: &str = "OUTRUN_WORKER";
/// Starts each reply, since a solver may print too.
const MARK: &str = "@outrun ";
/// A turn repeats a quick program for this long.
const TURN: Duration = Duration::from_millis(1);
/// A run this long gains nothing from a warm start.
const WARMS_ITSELF: Duration = Duration::from_millis(40);

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub program: String,
    pub file: PathBuf,
    pub format: String,
    /// One cold run that streams the file, in place of a warm turn.
    pub once: bool,
}

/// In a worker, serves until its input ends, and never returns.
pub fn serve_if_asked(programs: &[Program]) {
    if std::env::var_os(VARIABLE).is_some() {
        or_exit(serve(programs));
        std::process::exit(0);
    }
}

fn serve(programs: &[Program]) -> Result<()> {
    reply(Vec::from_iter(programs.iter().map(|program| program.name)))?;
    let (mut loaded, mut text) = (PathBuf::new(), Vec::new());
    for line in io::stdin().lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let program = programs.iter().find(|program| program.name == request.program);
        let (program, format) = program.zip(Format::named(&request.format)).ok_or_else(|| {
            Error::other(format!("this executable cannot run {} in {}", request.program, request.format))
        })?;
        if request.once {
            black_box(program.run(File::open(request.file)?, format));
            reply(0)?;
            continue;
        }
        if request.file != loaded {
            (text, loaded) = (fs::read(&request.file)?, request.file);
        }
        reply(take_turn(|| drop(black_box(program.run(&text[..], format)))))?;
    }
    Ok(())
}

fn reply(value: impl Serialize) -> Result<()> {
    writeln!(io::stdout(), "\n{MARK}{}", serde_json::to_string(&value)?)
}

/// Nanoseconds a run, after one that puts the caches, the allocator and the
/// branch predictor in this program's state and not the last one's.
fn take_turn(run: impl Fn()) -> f64 {
    let start = Instant::now();
    run();
    if start.elapsed() > WARMS_ITSELF {
        return start.elapsed().as_nanos() as f64;
    }
    let (start, mut runs) = (Instant::now(), 0);
    while runs == 0 || start.elapsed() < TURN {
        run();
        runs += 1;
    }
    start.elapsed().as_nanos() as f64 / f64::from(runs)
}

pub struct Worker {
    child: Child,
    replies: BufReader<ChildStdout>,
    pub programs: Vec<String>,
}

impl Worker {
    /// `command` runs a bench executable.
    pub fn start(command: &mut Command) -> Result<Worker> {
        let child = command.env(VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.map_err(while_trying(format!("start {}", command.get_program().display())))?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let mut worker = Worker { child, replies, programs: Vec::new() };
        worker.programs = worker.receive().map_err(while_trying("start the timing"))?;
        Ok(worker)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn ask(&mut self, request: &Request) -> Result<f64> {
        let line = serde_json::to_string(request)? + "\n";
        let sent = self.child.stdin.as_mut().expect("it is piped").write_all(line.as_bytes());
        sent.and_then(|()| self.receive()).map_err(while_trying(format!("time {}", request.program)))
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        for line in self.replies.by_ref().split(b'\n') {
            if let Some(json) = line?.strip_prefix(MARK.as_bytes()) {
                return Ok(serde_json::from_slice(json)?);
            }
        }
        Err(Error::other(format!("its process ended with {}", self.child.wait()?)))
    }
}

impl Drop for Worker {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}
