//! Runs other people's programs under limits, and gives a judge's verdict.
//!
//! Each run goes through a *supervisor*: this same program, started afresh. It
//! is small, and on Linux a child's peak memory starts from its parent's. And
//! it outlives us just long enough to clean up, however we end.

pub mod advice;
mod case;
mod outcome;
mod rules;
#[cfg(unix)]
mod supervisor;

pub use case::{verdict, Case};
pub use outcome::{Ending, Outcome};
pub use rules::{seconds, GivenLimits, Rules, Slowest};
#[cfg(unix)]
pub use supervisor::supervise;

use crate::judges::Judge;
use anyhow::{anyhow, bail, ensure, Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outrun::internal::files::exit_cleanly;
use outrun::internal::limits::Limits;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Mutex;
use std::{fmt, fs};
use tempfile::TempDir;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Whether there is a [`Launcher`], with files and maybe a program to clean up.
static IS_LAUNCHING: AtomicBool = AtomicBool::new(false);
/// The running supervisor's standard input. When it closes, the run is killed.
static LIFELINE: Mutex<Option<ChildStdin>> = Mutex::new(None);

/// The error that unwinds a command after Ctrl-C, removing its files on the way.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on Ctrl-C ends the process or, while there is a [`Launcher`], makes its run return [`Interrupted`].
pub fn catch_interrupts() -> Result<()> {
    let on_interrupt = || {
        IS_INTERRUPTED.store(true, Ordering::SeqCst);
        set_lifeline(None);
        if !IS_LAUNCHING.load(Ordering::SeqCst) {
            exit_cleanly(INTERRUPTED.into());
        }
    };
    ctrlc::set_handler(on_interrupt).context("cannot catch Ctrl-C")
}

pub fn check_interrupt() -> Result<()> {
    if IS_INTERRUPTED.load(Ordering::SeqCst) {
        bail!(Interrupted);
    }
    Ok(())
}

fn set_lifeline(pipe: Option<ChildStdin>) {
    let mut lifeline = LIFELINE.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    *lifeline = pipe.filter(|_| check_interrupt().is_ok());
}

/// Of all that have ended and been waited for, with their own children.
pub fn cpu_nanos_of_children() -> Option<u64> {
    #[cfg(unix)]
    {
        use nix::sys::{resource::getrusage, resource::UsageWho, time::TimeValLike};
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        u64::try_from((usage.user_time() + usage.system_time()).num_nanoseconds()).ok()
    }
    #[cfg(not(unix))]
    None
}

/// A bar on standard error, if that is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A command line, to be run without a shell.
#[derive(Clone, Debug)]
pub struct CommandLine {
    /// As the user typed it.
    pub command: String,
    pub words: Vec<std::ffi::OsString>,
}

impl CommandLine {
    pub fn parse(command: &str) -> Result<CommandLine> {
        let words =
            shell_words::split(command).with_context(|| format!("cannot split `{command}` into words"))?;
        if words.is_empty() {
            bail!("the command is empty");
        }
        Ok(CommandLine { command: command.to_owned(), words: words.into_iter().map(Into::into).collect() })
    }

    /// Of Java, DMOJ counts only the heap. The JVM could not even start otherwise.
    fn pays_for_reserving(&self, judge: Judge) -> bool {
        judge.counts_reserved_memory && !Path::new(&self.words[0]).ends_with("java")
    }
}

/// What a supervisor holds a run to.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    limits: Limits,
    counts_reserved_memory: bool,
}

/// Runs programs one at a time, with a scratch folder for their files.
pub struct Launcher {
    outrun: PathBuf,
    scratch: TempDir,
}

impl Launcher {
    pub fn new() -> Result<Launcher> {
        let outrun = std::env::current_exe().context("cannot find outrun's own executable")?;
        ensure!(cfg!(unix), "running other programs under limits needs Unix; on Windows, use WSL");
        IS_LAUNCHING.store(true, Ordering::SeqCst);
        Ok(Launcher {
            outrun,
            scratch: TempDir::with_prefix("outrun-").context("cannot make a scratch folder")?,
        })
    }

    /// Removes the scratch folder. From here Ctrl-C ends the process at once, even in a write that blocks.
    pub fn finish(self) -> Result<()> {
        drop(self);
        IS_LAUNCHING.store(false, Ordering::SeqCst);
        check_interrupt()
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes a file in the scratch folder.
    pub fn store(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.scratch().join(name);
        // Truncating in place makes some file systems flush to disk.
        _ = fs::remove_file(&path);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Runs `program` with the file `input` as its standard input.
    pub fn run(&self, program: &CommandLine, input: &Path, judge: Judge, limits: Limits) -> Result<Outcome> {
        check_interrupt()?;
        let mut command = Command::new(&self.outrun);
        let terms = Terms { limits, counts_reserved_memory: program.pays_for_reserving(judge) };
        command.args(["supervise", &serde_json::to_string(&terms)?, "--"]);
        command.args([input, self.scratch()]).args(&program.words);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Out of reach of the terminal's Ctrl-C, which would cut its cleaning short.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut supervisor = command.spawn().context("cannot start the supervisor")?;
        set_lifeline(supervisor.stdin.take());
        let report = supervisor.wait_with_output();
        set_lifeline(None);
        check_interrupt()?;

        let report = report.context("lost the supervisor")?;
        let mut outcome: Outcome = serde_json::from_slice(&report.stdout).map_err(|_| {
            let message = String::from_utf8_lossy(&report.stderr);
            let advice = advice::on_command(program).map_or(String::new(), |advice| format!(". {advice}"));
            anyhow!(
                "cannot run `{}`: {}{advice}",
                program.command,
                message.trim().trim_start_matches("outrun: ")
            )
        })?;
        outcome.collect_output(self.scratch()).context("cannot read the program's output")?;
        Ok(outcome)
    }
}
