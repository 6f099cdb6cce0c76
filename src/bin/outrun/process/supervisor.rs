//! Starts one program, watches it and all its descendants, and leaves none alive.

use crate::process::outcome::{Ending, Outcome, OUTPUT_FILE, OUTPUT_LIMIT, PROCESS_LIMIT};
use crate::process::Limits;
use anyhow::{Context, Result};
use nix::sys::resource::{getrlimit, getrusage, rlim_t, setrlimit, Resource, UsageWho};
use nix::sys::signal::{kill, killpg, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::Pid;
use outrun::bench::results::Usage;
use outrun::internal::limits::{end_of, sample, watch};
use std::ffi::OsString;
use std::fs::File;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

/// What a program and its descendants have used.
#[derive(Default)]
struct Used {
    cpu: Duration,
    wall: Duration,
    bytes: u64,
    processes: Vec<Pid>,
}

/// One run, with its output left in `scratch`.
pub fn supervise(words: &[OsString], input: &Path, scratch: &Path, limits: Limits) -> Result<Outcome> {
    // Orphans come to us, so even one that leaves its group can be found.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;

    let (program, arguments) = words.split_first().context("the command is empty")?;
    let (output, (errors, errors_in)) = (File::create(scratch.join(OUTPUT_FILE))?, io::pipe()?);
    let last_words = end_of(errors, io::sink());
    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    command.stdin(File::open(input).with_context(|| format!("cannot open {}", input.display()))?);
    command.stdout(output.try_clone()?).stderr(errors_in);
    // As on Kattis and DMOJ, only the memory limit bounds the stack.
    let (usual_stack, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    // Its width and sign differ between systems.
    let allowed = rlim_t::try_from(u128::from(limits.megabytes) << 20).unwrap_or(rlim_t::MAX);
    let stack = usual_stack.max(allowed).min(most_stack);
    let set_limits = move || {
        // Some systems refuse less than they offer, which is no reason not to run.
        _ = setrlimit(Resource::RLIMIT_STACK, stack, most_stack);
        Ok(setrlimit(Resource::RLIMIT_CORE, 0, 0)?)
    };
    // Besides setting the limits, a hook makes `spawn` fork. Without one the
    // child shares our memory until it execs, and reports our peak as its own.
    // SAFETY: the hook makes two system calls and allocates nothing.
    unsafe { command.pre_exec(set_limits) };

    let (stop, stopped) = mpsc::channel();
    let (send_group, receive_group) = mpsc::channel();
    let parent_is_gone = stop.clone();
    thread::spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        parent_is_gone.send(())
    });
    let (status, wall, breach) = thread::scope(|scope| {
        let output = &output;
        let watchdog = scope.spawn(move || {
            let group = receive_group.recv().ok()?;
            let start = Instant::now();
            let breach = watch(&stopped, || {
                breach_of(limits, &Used { wall: start.elapsed(), ..descendants() }, output)
                    .map_or(Ok(()), Err)
            })
            .err();
            _ = killpg(group, Signal::SIGKILL);
            // In case it has left its own group. It is not yet reaped after a breach.
            breach.inspect(|_| _ = kill(group, Signal::SIGKILL))
        });
        let start = Instant::now();
        let status = command.spawn().and_then(move |mut child| {
            _ = send_group.send(Pid::from_raw(child.id() as i32));
            child.wait()
        });
        let wall = start.elapsed();
        _ = stop.send(());
        (status, wall, watchdog.join().unwrap_or(None))
    });
    kill_descendants();
    // It holds the last writing end of the pipe.
    drop(command);

    let status = status?;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let peak_bytes = usage.max_rss() as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let cpu = Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64);
    // A sample misses the processes that have ended, so one that seemed to stall may have been at work.
    let totals = Used { cpu, wall, bytes: peak_bytes, processes: Vec::new() };
    let ending = match (breach, breach_of(limits, &totals, &output)) {
        (None | Some(Ending::Stalled(_)), Some(found)) | (Some(found), _) => found,
        (None, None) => ending_of(status),
    };
    Ok(Outcome {
        ending,
        usage: Usage::new(wall.as_nanos() as f64, cpu.as_nanos() as f64, peak_bytes),
        output: Vec::new(),
        errors: last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default(),
    })
}

/// Memory comes before time, since a search that grows without end is slow too.
fn breach_of(limits: Limits, used: &Used, output: &File) -> Option<Ending> {
    let Limits { cpu, wall, megabytes } = limits;
    match () {
        _ if used.processes.len() > PROCESS_LIMIT => Some(Ending::TooManyProcesses),
        _ if used.bytes > megabytes << 20 => Some(Ending::OutOfMemory { megabytes }),
        _ if output.metadata().is_ok_and(|about| about.len() > OUTPUT_LIMIT) => Some(Ending::TooMuchOutput),
        _ if used.cpu > cpu => Some(Ending::OutOfTime(cpu)),
        _ => (used.wall > wall).then_some(Ending::Stalled(wall)),
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(number) => {
            Ending::Signalled(Signal::try_from(number).map_or(format!("signal {number}"), |s| s.to_string()))
        }
        None => Ending::Exited(status.code().unwrap_or(-1)),
    }
}

/// Every process below this one, with their CPU time and resident memory.
fn descendants() -> Used {
    let system = sample(ProcessesToUpdate::All, ProcessRefreshKind::nothing().with_cpu());
    let (mut parents, mut used) = (vec![sysinfo::Pid::from_u32(std::process::id())], Used::default());
    while let Some(parent) = parents.pop() {
        for child in system.processes().values().filter(|process| process.parent() == Some(parent)) {
            parents.push(child.pid());
            used.cpu += Duration::from_millis(child.accumulated_cpu_time());
            if child.status() != sysinfo::ProcessStatus::Zombie {
                used.bytes += child.memory();
                used.processes.push(Pid::from_raw(child.pid().as_u32() as i32));
            }
        }
    }
    used
}

/// Kills and reaps until the kernel says that we have no child left.
fn kill_descendants() {
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            descendants().processes.into_iter().for_each(|process| _ = kill(process, Signal::SIGKILL));
            thread::yield_now();
        }
    }
}
