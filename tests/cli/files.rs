//! `-o` loses nothing.

use crate::judging::{interrupt, OUTRUN};
use crate::{folder_with, outrun_in, Run};
use std::fs;
use std::process::Command;

const GRID: &str = "1 2\nJ.\n";
const GENERATE: [&str; 4] = ["generate", "hall", "--size", "5"];
const EXPORT: [&str; 3] = ["export", "--format", "slikar"];
const STRESS: [&str; 3] = ["stress", "-c", "echo 0"];

#[test]
fn only_an_empty_file_or_one_of_the_same_kind_is_replaced() {
    // The reader would find the grid in it.
    let program = format!("\"\"\"\n{GRID}\"\"\"\nprint(1)\n");
    for (command, name) in
        [(&GENERATE[..], "a"), (&EXPORT, "a"), (&STRESS, "a"), (&["show"], "a.png"), (&["show"], "a.gif")]
    {
        let folder = folder_with(&[(name, &program)]);
        let (path, run) =
            (folder.path().join(name), || outrun_in(folder.path(), &[command, &["-o", name]].concat(), GRID));
        assert!(run().refused().contains(&format!("would replace {name}, which is not a")));
        assert_eq!(fs::read_to_string(&path).unwrap(), program);
        fs::write(&path, "").unwrap();
        for _ in 0..2 {
            assert!(!run().err.contains("would replace") && fs::metadata(&path).unwrap().len() > 0);
        }
    }
}

#[test]
fn an_open_stream_is_written_through() {
    let folder = folder_with(&[("log", "earlier\n")]);
    std::os::unix::fs::symlink("/dev/stdout", folder.path().join("link")).unwrap();
    let script = r#"for to in /dev/stdout link /dev/fd/3; do "$@" -o $to >> log 3>> log; done"#;
    let mut shell = Command::new("sh");
    Run::from(
        shell.args(["-ec", script, "sh", OUTRUN]).args(GENERATE).current_dir(&folder).output().unwrap(),
    )
    .ok();
    let grid = crate::outrun(&GENERATE, "").ok();
    assert_eq!(
        fs::read_to_string(folder.path().join("log")).unwrap(),
        "earlier\n".to_owned() + &grid.repeat(3)
    );
    assert!(folder.path().join("link").is_symlink());
}

#[test]
fn a_dash_is_standard_output_in_every_command() {
    let folder = folder_with(&[]);
    let run = |command: &[&str]| outrun_in(folder.path(), &[command, &["-o", "-"]].concat(), GRID);
    for command in [&GENERATE[..], &EXPORT, &["show"]] {
        assert_eq!(run(command), crate::outrun(command, GRID));
    }
    let Run { out, err, .. } = run(&STRESS);
    assert!(out == "1 1\nJ\n" && err.starts_with("WA: "), "{out}{err}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn an_interrupt_leaves_no_hidden_file() {
    // The write may end before the signal comes, and such a try shows nothing.
    let is_cut_short = |_| {
        let (folder, mut command) = (folder_with(&[]), Command::new(OUTRUN));
        command.args(["generate", "open", "--size", "9000", "-o", "a"]).current_dir(&folder);
        let mut child = command.spawn().unwrap();
        let entries = || fs::read_dir(&folder).unwrap().map(Result::unwrap);
        while !entries().any(|entry| entry.metadata().is_ok_and(|it| it.len() > 0)) {
            if let Some(status) = child.try_wait().unwrap() {
                assert!(status.success());
                return false;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        interrupt(&child);
        let status = child.wait().unwrap();
        assert!(entries().all(|entry| entry.file_name() == "a"));
        status.code() == Some(130) && entries().count() == 0
    };
    assert!((0..20).any(is_cut_short), "no signal came during the write");
}
