//! The verdicts and limits that `race` and `stress` share.

use crate::{command_in, folder_with, outrun_in, Run};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub const OUTRUN: &str = env!("CARGO_BIN_EXE_outrun");

/// As Ctrl-C does.
pub fn interrupt(child: &Child) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id() as i32), nix::sys::signal::SIGINT).unwrap();
}

/// Whether the process whose number is in this file still exists.
fn is_alive(pid_file: &Path) -> bool {
    let pid = fs::read_to_string(pid_file).unwrap().trim().parse().unwrap();
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(pid), None).is_ok()
}

#[test]
fn each_kind_of_program_gets_its_verdict_and_leaves_nothing_running() {
    let folder = folder_with(&[("a.in", "1 1\nJ\n"), ("a.ans", "1\r\n"), ("b.in", "1 2\nJF\n")]);
    let solve = format!("'{OUTRUN}' solve");
    let mut programs = vec![
        (solve.as_str(), "AC", ""),
        ("echo 1", "AC", ""),
        ("sh -c 'head -c 70000000 /dev/zero >&2; echo 1'", "AC", ""),
        ("sh -c 'sleep 600 & echo $! > forked; echo 1'", "AC", ""),
        ("echo '1 | $(false)'", "WA", "expected nothing, got |"),
        ("yes", "WA", "more than 64 MB of output"),
        ("sh -c 'echo 1; exit 3'", "RE", "exit status 3"),
        ("sh -c 'kill -SEGV $$'", "RE", "killed by SIGSEGV"),
        ("sh -c 'for i in $(seq 100); do sleep 600 & done; wait'", "RE", "more than 64 processes"),
        ("sh -c 'trap \"\" TERM; echo $$ > hung; sleep 600'", "TLE", "more than 15 s of wall time"),
    ];
    if cfg!(target_os = "linux") {
        programs.push(("sh -c 'setsid sleep 600 & echo $! > escaped; sleep 0.1; echo 1'", "AC", ""));
        programs.push((
            "dd if=/dev/zero of=/dev/null bs=1200M count=1000",
            "RE",
            "more than 256 MB of memory",
        ));
    }
    let mut arguments = vec!["race", "--json", "-d", ".", "--time-limit", "2", "--solver", "queue"];
    programs.iter().for_each(|(command, ..)| arguments.extend(["-c", command]));
    let run = outrun_in(folder.path(), &arguments, "");
    assert_eq!(run.status, 1, "{}", run.err);

    let race: Value = serde_json::from_str(&run.out).unwrap();
    let (exports, entries) = race["programs"].as_array().unwrap().split_at(1);
    assert_eq!(entries.len(), programs.len());
    assert!(exports
        .iter()
        .all(|export| export["verdict"] == "AC" && export["times"]["peak_bytes"].as_u64() > Some(0)));
    for (entry, (command, verdict, reason)) in entries.iter().zip(programs) {
        let found = (
            entry["command"].as_str(),
            entry["verdict"].as_str(),
            entry["failure"]["reason"].as_str().unwrap_or(""),
        );
        assert_eq!(found, (Some(command), Some(verdict), reason));
        assert_eq!(entry["rank"].is_u64(), verdict == "AC");
    }
    if cfg!(target_os = "linux") {
        assert!(["forked", "hung", "escaped"].iter().all(|name| !is_alive(&folder.path().join(name))));
    }
}

#[test]
fn what_is_missing_is_named() {
    let folder = folder_with(&[("a.in", "1 1\nJ\n")]);
    for tool in [&["race", "-d", "."][..], &["stress"]] {
        let message = outrun_in(folder.path(), &[tool, &["-c", "./absent 1"]].concat(), "").refused();
        assert!(message.contains("outrun: cannot run `./absent 1`: No such file"), "{message}");
        let message = outrun_in(folder.path(), &[tool, &["-c", "a.in"]].concat(), "").refused();
        assert!(message.ends_with("write `./a.in`.\n"), "{message}");
    }
    let without_rustc =
        command_in(folder.path(), &["race", "-d", "."]).env("RUSTC", "./no-rustc").output().unwrap();
    assert!(Run::from(without_rustc).refused().contains("cannot run `./no-rustc`"));
}

#[test]
fn an_interrupt_leaves_no_process_and_no_files() {
    let (folder, scratch) = (folder_with(&[]), folder_with(&[]));
    let mut command = Command::new(OUTRUN);
    command.args([
        "stress",
        "--time-limit",
        "600",
        "-c",
        "sh -c 'echo $$ > new; mv new pid; exec sleep 600'",
    ]);
    let mut stress =
        command.current_dir(&folder).env("TMPDIR", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("pid").exists() {
        assert_eq!(stress.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    interrupt(&stress);
    assert_eq!(stress.wait().unwrap().code(), Some(130));
    assert!(!is_alive(&folder.path().join("pid")));
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}

#[test]
fn cpu_time_is_judged_and_not_wall_time() {
    let folder = folder_with(&[("a.in", "1 1\nA\n")]);
    let sleeps = "sh -c 'sleep 0.4; echo YES 0'";
    let spins_in_a_child = "sh -c '(while :; do :; done); echo YES 0'";
    let flags = ["--solver", "queue", "--time-limit", "0.3", "-c", sleeps, "-c", spins_in_a_child];
    let run = outrun_in(folder.path(), &[&["race", "--json", "-d", "."], &flags[..]].concat(), "");
    let race: Value = serde_json::from_str(&run.out).unwrap();
    let (sleeper, spinner) = (&race["programs"][1], &race["programs"][2]);
    assert!(sleeper["verdict"] == "AC" && sleeper["slowest_run"]["limit_seconds"] == 0.3, "{sleeper}");
    assert_eq!(spinner["failure"]["reason"], "more than 0.3 s of CPU time");
    assert!(spinner["advice"].as_str().unwrap().contains("an endless loop or a slow start"));
    assert_eq!(race["limits"]["megabytes"], 512);
}

#[test]
fn a_pause_is_neither_a_time_out_nor_a_sample() {
    let folder = folder_with(&[("a.in", "1 1\nJ\n")]);
    // Once, it stops its supervisor for longer than the limit on wall time.
    let pauses = "sh -c 'mkdir once && kill -s STOP $PPID && sleep 7 && kill -s CONT $PPID; echo 1'";
    let arguments = ["race", "--json", "-d", ".", "--solver", "queue", "--time-limit", "0.2", "-c", pauses];
    let race: Value = serde_json::from_str(&outrun_in(folder.path(), &arguments, "").out).unwrap();
    assert_eq!(race["programs"][1]["verdict"], "AC");
    assert!(race["programs"][1]["times"]["worst_wall_ms"].as_f64().unwrap() < 7000.0);
}

#[cfg(target_os = "linux")]
#[test]
fn only_dmoj_counts_memory_that_is_reserved_and_never_touched() {
    let folder = folder_with(&[("a.in", "1 2\nSD\n")]);
    let reserves = "sh -c 'dd if=/dev/null of=/dev/null bs=100M && echo 1'";
    let verdicts = ["coci06c1p4", "boj3055"].map(|format| {
        let arguments =
            ["race", "--json", "-d", ".", "--solver", "deque", "--format", format, "-c", reserves];
        let race: Value = serde_json::from_str(&outrun_in(folder.path(), &arguments, "").out).unwrap();
        [0, 1].map(|program| race["programs"][program]["verdict"].clone())
    });
    assert_eq!(verdicts, [["AC", "RE"], ["AC", "AC"]]);
}

#[test]
fn an_interrupt_ends_the_wait_for_a_pipes_reader() {
    let folder = folder_with(&[]);
    assert!(Command::new("mkfifo").arg("pipe").current_dir(&folder).status().unwrap().success());
    let mut command = Command::new(OUTRUN);
    command.args(["stress", "-c", "echo 0", "-o", "pipe"]).current_dir(&folder).env("TMPDIR", folder.path());
    let mut stress = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut report = BufReader::new(stress.stdout.take().unwrap()).lines();
    assert!(report.any(|line| line.unwrap() == "To repeat the failure:"));
    interrupt(&stress);
    assert_eq!(stress.wait().unwrap().code(), Some(130));
}

#[test]
fn only_kattis_ignores_letter_case() {
    let folder = folder_with(&[("a.in", "3 3\n###\n#J#\n###\n")]);
    for (format, status) in [("fire3", 0), ("boj4179", 1)] {
        let arguments = ["race", "-d", ".", "--solver", "deque", "--format", format, "-c", "echo Impossible"];
        assert_eq!(outrun_in(folder.path(), &arguments, "").status, status, "{format}");
    }
    for (format, status) in [("slikar", 0), ("coci06c1p4", 1), ("boj3055", 1)] {
        let lower_case = format!("sh -c \"'{OUTRUN}' solve | tr A-Z a-z\"");
        let arguments =
            ["stress", "--format", format, "--seconds", "0.001", "--time-limit", "60", "-c", &lower_case];
        assert_eq!(outrun_in(folder.path(), &arguments, "").status, status, "{format}");
    }
}
