//! A worker from outside: starting it, asking it, and finding out how it died.

use crate::bench::console::while_trying;
use crate::bench::running::fault::{Fault, Mishap};
use crate::bench::running::worker::{Reply, Request, MARK, VARIABLE};
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, Error, Read, Result, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A run that takes longer than this is mentioned.
const NOTICE_AFTER: Duration = Duration::from_secs(4);
const START_LIMIT: Duration = Duration::from_secs(60);
/// A solver that prints without end must not fill the memory.
const LONGEST_LINE: u64 = 64 << 20;
const KEPT_ERROR_BYTES: usize = 16 << 10;

/// How much of what a solver prints is passed on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    Nothing,
    Errors,
    Everything,
}

/// How long to wait for a reply, and what to do if it is slow in coming.
pub struct Patience<'a> {
    pub limit: Duration,
    /// Gets the time so far, and the case if that is known.
    pub mention: &'a dyn Fn(Duration, Option<usize>),
}

impl Patience<'_> {
    pub fn silent(limit: Duration) -> Patience<'static> {
        Patience { limit, mention: &|_, _| {} }
    }
}

pub struct Worker {
    child: Child,
    replies: Receiver<Vec<u8>>,
    /// The end of its standard error, once that has closed.
    last_words: Receiver<String>,
    pub programs: Vec<String>,
}

impl Worker {
    /// `command` runs a bench executable.
    pub fn start(command: &mut Command, echo: Echo) -> Result<Worker> {
        let task = format!("start {}", command.get_program().display());
        let mut worker = Worker::spawn(command.env(VARIABLE, "1"), echo).map_err(while_trying(&task))?;
        let programs = worker.receive(START_LIMIT).unwrap_or_else(|| Err(worker.stop(START_LIMIT)));
        worker.programs = programs.map_err(|fault| Error::other(format!("cannot {task}: it {fault}")))?;
        Ok(worker)
    }

    /// Runs a command that is no worker to its end, and tells whether it succeeded, or else its last words.
    pub fn watch(command: &mut Command, limit: Duration) -> Result<std::result::Result<(), String>> {
        let mut process = Worker::spawn(command, Echo::Nothing)?;
        let Ok(words) = process.last_words.recv_timeout(limit) else {
            return Ok(Err(process.stop(limit).to_string()));
        };
        Ok(process.child.wait()?.success().then_some(()).ok_or(words))
    }

    fn spawn(command: &mut Command, echo: Echo) -> Result<Worker> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (output, errors) = child.stdout.take().zip(child.stderr.take()).expect("they are piped");
        let ((send_reply, replies), (send_words, last_words)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || sort_output(output, echo, send_reply));
        thread::spawn(move || send_words.send(end_of(errors, echo)));
        Ok(Worker { child, replies, last_words, programs: Vec::new() })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The reply that ends a request. After a mishap, the worker is of no more use.
    pub fn ask(&mut self, request: &Request, patience: &Patience) -> std::result::Result<Reply, Mishap> {
        let line = serde_json::to_string(request).unwrap_or_default() + "\n";
        // If it has died, waiting for the reply finds out how.
        _ = self.child.stdin.as_mut().expect("it is piped").write_all(line.as_bytes());
        let (start, mut case, mut wake) = (Instant::now(), None, NOTICE_AFTER.min(patience.limit));
        loop {
            match wake.checked_sub(start.elapsed()).and_then(|left| self.receive(left)) {
                Some(Ok(Reply::Starting { case: next })) => case = Some(next),
                Some(Ok(Reply::Panicked { case, panic })) => {
                    return Err(Mishap { case: Some(case), fault: Fault::Panic(panic) })
                }
                Some(reply) => return reply.map_err(|fault| Mishap { case, fault }),
                None if wake == patience.limit => return Err(Mishap { case, fault: self.stop(wake) }),
                None => (patience.mention)(std::mem::replace(&mut wake, patience.limit), case),
            }
        }
    }

    /// `None` if nothing comes in time.
    fn receive<T: DeserializeOwned>(&mut self, time: Duration) -> Option<std::result::Result<T, Fault>> {
        let garbled = |_| Fault::Exit("garbled its worker's output".to_owned());
        match self.replies.recv_timeout(time) {
            Ok(json) => Some(serde_json::from_slice(&json).map_err(garbled)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                let words = self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
                _ = self.child.kill();
                Some(Err(Fault::of_death(self.child.wait().ok(), &words)))
            }
        }
    }

    fn stop(&mut self, limit: Duration) -> Fault {
        _ = self.child.kill();
        Fault::Hang(limit)
    }
}

impl Drop for Worker {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}

/// Parts the replies from what a solver prints.
fn sort_output(output: impl Read, echo: Echo, replies: Sender<Vec<u8>>) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        match line.strip_prefix(MARK.as_bytes()) {
            Some(json) => _ = replies.send(json.to_vec()),
            None if echo == Echo::Everything && line != b"\n" => _ = io::stdout().write_all(&line),
            None => {}
        }
        line.clear();
    }
}

fn end_of(mut errors: impl Read, echo: Echo) -> String {
    let (mut kept, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = errors.read(&mut chunk) {
        if echo != Echo::Nothing {
            _ = io::stderr().write_all(&chunk[..count]);
        }
        kept.extend(&chunk[..count]);
        kept.drain(..kept.len().saturating_sub(KEPT_ERROR_BYTES));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
