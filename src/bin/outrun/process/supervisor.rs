//! Starts one program, watches it and all its descendants, and leaves none alive.

use crate::process::outcome::{Ending, Outcome, OUTPUT_FILE, OUTPUT_LIMIT, PROCESS_LIMIT};
use crate::process::Terms;
use anyhow::{Context, Result};
use nix::sys::resource::{getrlimit, getrusage, rlim_t, setrlimit, Resource, UsageWho};
use nix::sys::signal::{kill, killpg, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::Pid;
use outrun::bench::results::Usage;
use outrun::internal::limits::child::{end_of, sample};
use outrun::internal::limits::{watch, Breach, Limits, Stopwatch, Used};
use std::ffi::OsString;
use std::fs::File;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

/// One run, with its output left in `scratch`.
pub fn supervise(words: &[OsString], input: &Path, scratch: &Path, terms: Terms) -> Result<Outcome> {
    let Terms { limits, counts_reserved_memory } = terms;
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
    let (_, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    // Its width and sign differ between systems.
    let data = rlim_t::try_from(u128::from(limits.megabytes) << 20).unwrap_or(rlim_t::MAX);
    let set_limits = move || {
        // Some systems refuse less than they offer, which is no reason not to run. The stack's limit is lifted,
        // as on Kattis and DMOJ, and not set to that of memory: glibc would give every thread as much.
        _ = setrlimit(Resource::RLIMIT_STACK, most_stack, most_stack);
        if counts_reserved_memory {
            _ = setrlimit(Resource::RLIMIT_DATA, data, data);
        }
        Ok(setrlimit(Resource::RLIMIT_CORE, 0, 0)?)
    };
    // Besides setting the limits, a hook makes `spawn` fork. Without one the
    // child shares our memory until it execs, and reports our peak as its own.
    // SAFETY: the hook only makes system calls, and allocates nothing.
    unsafe { command.pre_exec(set_limits) };

    let (stop, stopped) = mpsc::channel();
    let (send_group, receive_group) = mpsc::channel();
    let parent_is_gone = stop.clone();
    thread::spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        parent_is_gone.send(())
    });
    let mut clock = Stopwatch::start();
    let (status, wall, breach) = thread::scope(|scope| {
        let (output, clock) = (&output, &mut clock);
        let watchdog = scope.spawn(move || {
            let group = receive_group.recv().ok()?;
            let inspect = || {
                let (used, processes) = descendants();
                if processes.len() > PROCESS_LIMIT {
                    return Err(Ending::TooManyProcesses);
                }
                check(limits, Used { wall: clock.read(), ..used }, output)
            };
            let breach = watch(&stopped, inspect).err();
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
    let awake = clock.read();
    kill_descendants();
    // It holds the last writing end of the pipe.
    drop(command);

    let status = status?;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let peak_bytes = usage.max_rss() as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let cpu = Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64);
    // A sample misses the processes that have ended, so one that seemed to stall may have been at work.
    let ending = match (breach, check(limits, Used { wall: awake, cpu, bytes: peak_bytes }, &output).err()) {
        (None | Some(Ending::Breached(Breach::Wall(_))), Some(found)) | (Some(found), _) => found,
        (None, None) => ending_of(status),
    };
    Ok(Outcome {
        ending,
        usage: Usage::new(wall.as_nanos() as f64, cpu.as_nanos() as f64, peak_bytes),
        was_paused: clock.was_paused,
        output: Vec::new(),
        errors: last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default(),
    })
}

fn check(limits: Limits, used: Used, output: &File) -> Result<(), Ending> {
    if output.metadata().is_ok_and(|about| about.len() > OUTPUT_LIMIT) {
        return Err(Ending::TooMuchOutput);
    }
    limits.check(used).map_err(Ending::Breached)
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(number) => {
            Ending::Signalled(Signal::try_from(number).map_or(format!("signal {number}"), |s| s.to_string()))
        }
        None => Ending::Exited(status.code().unwrap_or(-1)),
    }
}

/// The CPU time and resident memory of all the processes below this one, and those that are alive.
fn descendants() -> (Used, Vec<Pid>) {
    let system = sample(ProcessesToUpdate::All, ProcessRefreshKind::nothing().with_cpu());
    let mut parents = vec![sysinfo::Pid::from_u32(std::process::id())];
    let (mut used, mut alive) = (Used::default(), Vec::new());
    while let Some(parent) = parents.pop() {
        for child in system.processes().values().filter(|process| process.parent() == Some(parent)) {
            parents.push(child.pid());
            used.cpu += Duration::from_millis(child.accumulated_cpu_time());
            if child.status() != sysinfo::ProcessStatus::Zombie {
                used.bytes += child.memory();
                alive.push(Pid::from_raw(child.pid().as_u32() as i32));
            }
        }
    }
    (used, alive)
}

/// Kills and reaps until the kernel says that we have no child left.
fn kill_descendants() {
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            descendants().1.into_iter().for_each(|process| _ = kill(process, Signal::SIGKILL));
            thread::yield_now();
        }
    }
}
