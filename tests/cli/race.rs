//! `race`: its folders, its options and its advice.

use crate::{folder_with, outrun_in, Run};
use serde_json::Value;
use std::path::Path;

/// Two minutes, by the left; the corridor also leads out on the right.
const GRID: &str = "3 5\n#####\n.J...\n#####\n";

/// With one export only, which is quick to build.
fn race(folder: &Path, arguments: &[&str]) -> Run {
    let run =
        outrun_in(folder, &[&["race", "--solver", "queue", "--time-limit", "60"], arguments].concat(), "");
    // Other tests keep the machine busy.
    Run {
        err: run.err.split_inclusive('\n').filter(|line| !line.contains("machine was busy")).collect(),
        ..run
    }
}

fn json(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap()
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[test]
fn a_longer_route_is_right_in_an_answer_file_and_in_an_output() {
    let folder = folder_with(&[("a.in", &GRID.replace('J', "A")), ("a.out", "YES\n3\nRRR\n")]);
    let run = race(folder.path(), &["-d", ".", "-c", "echo YES 5 RLRRR"]);
    assert_eq!((run.status, run.err.as_str()), (0, "outrun: found 1 input and 1 answer file\n"));
    let advice = "Submit queue. It is the fastest export.\n  outrun export --format cses1194 --solver queue -o main.rs\n";
    assert!(run.out.ends_with(advice), "{run:?}");
}

#[test]
fn tests_are_found_in_any_layout_and_a_wrong_answer_file_decides_nothing() {
    let folder = folder_with(&[
        ("1.in", GRID),
        ("1.ans", "\u{FEFF}2\r\n"),
        ("1.out", "7\n"),
        ("T2/FIRE.INP", GRID),
        ("T2/FIRE.OUT", "2"),
        ("in/b.txt", GRID),
        ("out/b.txt", "IMPOSSIBLE"),
        ("input3.txt", GRID),
        ("output3.txt", "2"),
        ("secret/group/4.in", GRID),
        ("input_format.txt", "Two numbers, then the rows."),
        ("input.cpp", "int main() {}"),
        ("._1.in", "\0"),
    ]);
    let run = race(folder.path(), &["-d", ".", "--json", "-c", "echo 7", "-c", "echo 2"]);
    let found = json(&run);
    assert_eq!(each(&found["programs"], "verdict"), ["AC", "WA", "AC"]);
    let inputs = each(&found["floor"]["inputs"], "name");
    assert_eq!(inputs, ["1", "T2/FIRE.INP", "in/b.txt", "input3.txt", "secret/group/4"]);
    let notes = Vec::from_iter(run.err.lines());
    assert!(notes[0].starts_with("warning: left out ./input_format.txt: line 1"), "{notes:?}");
    assert_eq!(
        notes[1..],
        [
            "outrun: found 5 inputs and 5 answer files",
            "outrun: warning: ./1.out is wrong: expected 2, got 7; judging by the oracle",
            "outrun: warning: ./out/b.txt is wrong: expected 2, got IMPOSSIBLE; judging by the oracle",
        ]
    );
}

#[test]
fn a_folder_without_inputs_or_with_a_broken_one_is_refused() {
    assert!(race(folder_with(&[("a.out", "1")]).path(), &["-d", "."]).refused().contains("holds no input"));
    for name in ["b.in", "data/secret/g1/b.in", "t/B.INP", "in/7", "input2.txt"] {
        let broken = folder_with(&[("a.in", GRID), (name, "1 2\nJ?")]);
        assert!(race(broken.path(), &["-d", "."]).refused().contains(&format!("{name}: line 2, column 2")));
    }
    let dangling = folder_with(&[("secret/a.in", GRID)]);
    std::os::unix::fs::symlink("gone", dangling.path().join("secret/b.in")).unwrap();
    assert!(race(dangling.path(), &["-d", "."]).refused().contains("secret/b.in"));
}

#[test]
fn invalid_inputs_are_passed_over_and_a_test_past_the_judges_size_is_called_so() {
    let too_wide = format!("1 51\nSD{}\n", ".".repeat(49));
    let folder = folder_with(&[("data/secret/a.in", &too_wide), ("data/invalid_input/b.in", "1 2\nS?")]);
    let run = race(folder.path(), &["-d", ".", "-c", "false"]);
    assert!(run.err.contains("left out ./data/invalid_input,") && run.out.contains("AC  queue: its slowest"));
    assert!(run.out.contains("larger than the judge allows: it has a grid of 1x51"), "{run:?}");
}

#[test]
fn a_named_solver_that_is_too_large_for_the_judge_fails_the_race() {
    let message =
        race(folder_with(&[]).path(), &["--format", "coci06c1p4", "--solver", "adaptive"]).refused();
    assert!(message.contains("adaptive takes ") && message.contains("the limit is 60000"), "{message}");
}

#[test]
fn a_failure_shows_the_end_of_standard_error_and_any_advice() {
    let folder = folder_with(&[("a.in", GRID)]);
    let crash = "sh -c 'seq 5000 >&2; echo the cause >&2; exit 1'";
    let text = race(folder.path(), &["-d", ".", "-c", crash, "-c", "echo NO", "-c", "cat < a.in"]).out;
    assert!(text.contains(" 5000\n      the cause\n") && !text.contains("  1\n"), "{text}");
    assert!(text.contains("Try `--format cses1194`.") && text.contains("sh -c 'cat < a.in'"), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_bounds_the_heap_and_frees_the_stack() {
    use nix::sys::resource::{getrlimit, Resource, RLIM_INFINITY};
    let folder = folder_with(&[("a.in", GRID)]);
    let touch = |megabytes| format!("sh -c 'dd if=/dev/zero of=/dev/null bs={megabytes}M count=1; echo 2'");
    let (large, too_large) = (touch(300), touch(500));
    let stack = "sh -c 'ulimit -s > stack; echo 2'";
    let arguments =
        ["-d", ".", "--json", "--memory-limit", "400", "-c", &large, "-c", &too_large, "-c", stack];
    let programs = &json(&race(folder.path(), &arguments))["programs"];
    assert_eq!(each(programs, "verdict"), ["AC", "AC", "RE", "AC"]);
    assert_eq!(programs[2]["failure"]["reason"], "more than 400 MB of memory");
    let (_, most) = getrlimit(Resource::RLIMIT_STACK).unwrap();
    let kilobytes = std::fs::read_to_string(folder.path().join("stack"))
        .unwrap()
        .trim()
        .parse()
        .unwrap_or(RLIM_INFINITY >> 10);
    assert_eq!(kilobytes, most >> 10);
}

#[test]
fn a_race_can_be_limited_and_gives_sizes() {
    let folder = folder_with(&[]);
    let run = race(
        folder.path(),
        &["--json", "--format", "boj3055", "--workload", "hall,open", "--solver", "deque"],
    );
    let found = json(&run);
    assert_eq!(each(&found["programs"], "name"), ["deque", "queue"]);
    assert_eq!(each(&found["floor"]["inputs"], "name"), ["open", "hall"]);
    let source = crate::outrun(&["export", "--format", "boj3055", "--solver", "queue"], "").ok();
    assert_eq!(
        found["programs"][1]["size"],
        serde_json::json!({ "lines": source.lines().count(), "bytes": source.len() })
    );
    assert_eq!(run.err, "");
}

/// Adds `./rustc`, a stand-in that makes each export a script with this line.
fn add_compiler(folder: &Path, line: &str) {
    let rustc = format!(
        "#!/bin/sh\n[ $1 = --version ] && echo rustc 1.2.3 && exit\n\
         [ $2 = opt-level=3 ] && printf '#!/bin/sh\\n%s' \"{line}\" > $7; chmod +x $7"
    );
    std::fs::write(folder.join("text"), rustc).unwrap();
    // Another process writes it, since a file that this one had open could still be busy.
    let mut install = std::process::Command::new("install");
    assert!(install.args(["text", "rustc"]).current_dir(folder).status().unwrap().success());
}

#[test]
fn only_a_race_that_asks_is_left_for_the_report() {
    let folder = folder_with(&[("Cargo.toml", "name = \"outrun\"\n")]);
    add_compiler(folder.path(), &format!("exec '{}' solve", crate::judging::OUTRUN));
    let race_with = |flags: &[&str]| {
        let arguments = [&["race", "--format", "coci06c1p4", "--time-limit", "60"], flags].concat();
        let run = crate::command_in(folder.path(), &arguments).env("RUSTC", "./rustc").output().unwrap();
        let Run { status, err, .. } = run.into();
        assert!(status == 0 && err.contains("left out of the race: adaptive"), "{err}");
        folder.path().join("target/outrun/race-small.json").exists()
    };
    assert!(!race_with(&["--workload", "open"]) && race_with(&["--record"]));
    assert!(crate::outrun(&["race", "--record"], "").refused().contains("only in a checkout"));
    assert_eq!(race(folder.path(), &["--record"]).status, 2);
}

#[test]
fn every_export_races_by_default_and_is_built_by_the_compiler_named() {
    let folder = folder_with(&[("a.in", GRID)]);
    add_compiler(folder.path(), "echo 2");
    let mut command = crate::command_in(folder.path(), &["race", "--json", "-d", ".", "--time-limit", "60"]);
    let found = json(&command.env("RUSTC", "./rustc").output().unwrap().into());
    assert_eq!(each(&found["programs"], "name"), Vec::from_iter(crate::exportable()));
    assert!(found["programs"][0]["compile_cpu_ms"].is_f64() && found.get("submit_short").is_some());
}

#[test]
fn a_users_file_races_beside_the_built_in_solvers() {
    let folder = folder_with(&[("a.in", GRID), ("src/lib.rs", include_str!("../../starter/src/lib.rs"))]);
    let found = json(&race(folder.path(), &["--json", "-d", ".", "--solver", "deque,src/lib.rs"]));
    assert_eq!(each(&found["programs"], "name"), ["deque", "queue", "src/lib.rs"]);
    assert_eq!(each(&found["programs"], "verdict"), ["AC"; 3]);
    assert!(race(folder.path(), &["--solver", "lost.rs"]).err.contains("lost.rs"));
}

#[test]
fn the_stock_cases_come_first_and_an_input_of_many_cases_has_several() {
    let folder = folder_with(&[]);
    let solve = format!("'{}' solve", crate::judging::OUTRUN);
    let pipes = ["| head -n 1", "| sed s/^1$/IMPOSSIBLE/"].map(|end| format!("sh -c \"{solve} {end}\""));
    let small_buffer = format!("sh -c \"head -c 5000000 | {solve}\"");
    let flags = [
        "--json",
        "--format",
        "fire2",
        "--workload",
        "open",
        "-c",
        &pipes[0],
        "-c",
        &pipes[1],
        "-c",
        &small_buffer,
    ];
    let programs = &json(&race(folder.path(), &flags))["programs"];
    assert_eq!(each(programs, "verdict"), ["AC", "WA", "WA", "RE"]);
    assert_eq!(programs[2]["failure"]["input"], "the stock case `start-on-the-border`");
    assert!(programs[2]["failure"]["hint"].as_str().unwrap().contains("may start on an exit"));
    assert_eq!(programs[3]["failure"]["input"], "the stock case `input-buffer-too-small`");
}

#[test]
fn a_linked_folder_is_raced_and_only_what_a_judge_might_send_is_passed_on() {
    let (marked, crlf) = (format!("\u{FEFF}{GRID}##### end\n"), GRID.replace('\n', "\r\n"));
    let folder = folder_with(&[("tests/a.in", &marked), ("elsewhere/b.in", &crlf)]);
    for (target, link) in [("../elsewhere", "tests/more"), (".", "tests/loop")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let run = race(folder.path(), &["--json", "-d", "tests", "-c", "sh -c 'cat >> seen; echo 2'"]);
    assert_eq!((run.status, each(&json(&run)["floor"]["inputs"], "name")), (0, vec!["a", "more/b"]));
    for words in ["left out a link", "a.in: line 5: this looks like one more row", "send tests/a.in as it is"]
    {
        assert!(run.err.contains(words), "{}", run.err);
    }
    assert!(std::fs::read_to_string(folder.path().join("seen"))
        .unwrap()
        .ends_with(&(GRID.to_owned() + &crlf)));
}
