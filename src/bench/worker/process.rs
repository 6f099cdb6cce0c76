//! A worker from outside: starting it, asking it, and finding out how it died.

use crate::bench::console::{clear_progress, while_trying};
use crate::bench::worker::protocol::{Reply, Request, MARK, WORKER_VARIABLE};
use crate::check::hunt::{Failure, Symptom};
use crate::limits::child::{end_of, Gauge};
use crate::limits::{watch, Limits, Stopwatch, Used};
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, Error, Read, Result, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

/// A run that takes longer than this is mentioned.
const NOTICE_AFTER: Duration = Duration::from_secs(4);
const TO_START: Limits = Limits { wall: Duration::from_secs(60), ..Limits::NONE };
/// A solver that prints without end must not fill the memory.
const LONGEST_LINE: u64 = 64 << 20;

/// How much of what a solver prints is passed on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    Nothing,
    Errors,
    Everything,
}

/// What a worker may use for a reply, and what to do if that is slow in coming.
pub struct Wait<'a> {
    pub limits: Limits,
    /// Gets the time so far, and the case if that is known.
    pub mention: &'a dyn Fn(Duration, Option<usize>),
}

impl Wait<'_> {
    pub fn silent(limits: Limits) -> Wait<'static> {
        Wait { limits, mention: &|_, _| {} }
    }
}

pub struct Worker {
    process: Process,
    replies: Receiver<Vec<u8>>,
    /// The end of its standard error, once that has closed.
    last_words: Receiver<String>,
    pub programs: Vec<String>,
}

struct Process {
    child: Child,
    memory: Gauge,
    /// Since the latest request.
    clock: Stopwatch,
}

impl Process {
    /// The time so far. Past a limit, it is killed.
    fn inspect(&mut self, limits: Limits) -> std::result::Result<Duration, Failure> {
        let used = Used { wall: self.clock.read(), bytes: self.memory.read(limits), ..Used::default() };
        limits.check(used).inspect_err(|_| _ = self.child.kill())?;
        Ok(used.wall)
    }
}

impl Worker {
    /// `command` runs a bench executable.
    pub fn start(command: &mut Command, echo: Echo) -> Result<Worker> {
        let task = format!("start {}", command.get_program().display());
        let mut worker =
            Worker::spawn(command.env(WORKER_VARIABLE, "1"), echo).map_err(while_trying(&task))?;
        let programs = worker.receive(TO_START, |_| ());
        worker.programs = programs.map_err(|it| Error::other(format!("cannot {task}: {}", it.message)))?;
        Ok(worker)
    }

    fn spawn(command: &mut Command, echo: Echo) -> Result<Worker> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (output, errors) = child.stdout.take().zip(child.stderr.take()).expect("they are piped");
        let (send_reply, replies) = mpsc::channel();
        thread::spawn(move || sort_output(output, echo, send_reply));
        let last_words =
            if echo == Echo::Nothing { end_of(errors, io::sink()) } else { end_of(errors, io::stderr()) };
        let process = Process { memory: Gauge::of(child.id()), clock: Stopwatch::start(), child };
        Ok(Worker { process, replies, last_words, programs: Vec::new() })
    }

    pub fn id(&self) -> u32 {
        self.process.child.id()
    }

    /// During the latest request.
    pub fn was_paused(&self) -> bool {
        self.process.clock.was_paused
    }

    /// The reply that ends a request. After a failure, the worker is of no more use.
    pub fn ask(&mut self, request: &Request, wait: &Wait) -> std::result::Result<Reply, Failure> {
        let line = serde_json::to_string(request).unwrap_or_default() + "\n";
        self.process.clock = Stopwatch::start();
        // If it has died, waiting for the reply finds out how.
        _ = self.process.child.stdin.as_mut().expect("it is piped").write_all(line.as_bytes());
        let (mut case, mut is_mentioned) = (None, false);
        loop {
            let reply = self.receive(wait.limits, |waited| {
                if waited > NOTICE_AFTER && !std::mem::replace(&mut is_mentioned, true) {
                    (wait.mention)(NOTICE_AFTER, case);
                }
            });
            match reply {
                // The worker may be further on by now, so what it has used is not yet held against this case.
                Ok(Reply::Starting { case: next }) => {
                    case = Some(next);
                    self.process.clock.read();
                }
                Ok(Reply::Panicked { case, panic }) => {
                    return Err(Failure { case: Some(case), ..Failure::new(Symptom::Crash, panic) })
                }
                reply => {
                    let within_limits =
                        reply.and_then(|reply| self.process.inspect(wait.limits).map(|_| reply));
                    return within_limits.map_err(|failure| Failure { case, ..failure });
                }
            }
        }
    }

    fn receive<T: DeserializeOwned>(
        &mut self,
        limits: Limits,
        mut meanwhile: impl FnMut(Duration),
    ) -> std::result::Result<T, Failure> {
        let Some(json) = watch(&self.replies, || self.process.inspect(limits).map(&mut meanwhile))? else {
            let words = self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
            _ = self.process.child.kill();
            return Err(death(self.process.child.wait().ok(), &words));
        };
        serde_json::from_slice(&json).map_err(|_| Failure::new(Symptom::Crash, "garbled its worker's output"))
    }
}

/// From how a process ended, and the end of its standard error.
pub fn death(status: Option<ExitStatus>, last_words: &str) -> Failure {
    let message = match (last_words.rfind("panicked at"), status) {
        _ if last_words.contains("has overflowed its stack") => "overflowed its stack".to_owned(),
        (Some(start), _) => Vec::from_iter(last_words[start..].lines().take(2)).join(" "),
        // Rust names an overflow only on a stack of its own making, and a solver's is not one.
        (None, Some(status))
            if ["SIGSEGV", "SIGBUS", "0xc0000005", "0xc00000fd"]
                .iter()
                .any(|name| status.to_string().contains(name)) =>
        {
            format!("overflowed its stack or used a bad pointer, and ended with {status}")
        }
        (None, status) => {
            format!("ended the process{}", status.map_or(String::new(), |it| format!(", with {it}")))
        }
    };
    Failure::new(Symptom::Crash, message)
}

impl Drop for Worker {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.process.child.wait();
    }
}

/// Parts the replies from what a solver prints.
fn sort_output(output: impl Read, echo: Echo, replies: Sender<Vec<u8>>) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        match line.strip_prefix(MARK.as_bytes()) {
            Some(json) => _ = replies.send(json.to_vec()),
            None if echo == Echo::Everything && line != b"\n" => {
                clear_progress();
                _ = io::stdout().write_all(&line);
            }
            None => {}
        }
        line.clear();
    }
}
