//! `stress`: what it finds, and how it reports it.

use crate::judging::OUTRUN;
use crate::{folder_with, outrun_in, Run};
use outrun::internal::hunt::stock;
use std::fs;
use std::process::Command;

#[test]
fn a_pass_covers_every_stock_case_and_workload_however_short_the_hunt() {
    for &format in outrun::Format::all() {
        let solve = format!("'{OUTRUN}' solve --format {format}");
        let flags = ["--format", format.name(), "--seconds", "0.001", "--time-limit", "60"];
        let text = crate::outrun(&[&["stress", "-c", &solve], &flags[..]].concat(), "").ok();
        let (stock, workloads) = (stock::all(format).count(), outrun::Workload::all().len());
        assert!(text.contains(&format!("in all {stock} stock inputs, all {workloads} workloads")), "{text}");
        assert!(
            text.contains("The slowest run took ") && text.contains(" of the 60 s allowed, on "),
            "{text}"
        );
    }
}

#[test]
fn a_named_case_is_explained() {
    let reads_68_as_the_den = format!("sh -c \"'{OUTRUN}' solve | sed s/^68$/KAKTUS/\"");
    let flags = ["--format", "slikar", "--seconds", "0.001", "--time-limit", "60"];
    let run = crate::outrun(&[&["stress", "-c", &reads_68_as_the_den], &flags[..]].concat(), "");
    assert!(run.status == 1 && run.out.contains("`time-read-as-a-symbol`"), "{run:?}");
    assert!(run.out.contains("The usual cause: Times are stored in the map"), "{run:?}");
}

#[test]
fn a_solver_is_built_and_hunted_and_a_race_repeats_its_failure() {
    let never = "use outrun::{Escape, Grid, Solver};\npub struct Mine;\nimpl Solver for Mine {\n\
        fn name(&self) -> &str { \"mine\" }\nfn solve(&self, _: &Grid) -> Option<Escape> { None }\n}\n";
    let folder = folder_with(&[("my own.rs", never)]);
    let arguments = ["stress", "--solver", "my own.rs", "--time-limit", "60", "-o", "bad.in"];
    let run = outrun_in(folder.path(), &arguments, "");
    assert!(
        run.status == 1 && run.out.starts_with("WA") && run.out.contains("expected 1, got IMPOSSIBLE"),
        "{run:?}"
    );
    let line = run.out.lines().find(|line| line.starts_with("  outrun race ")).unwrap();
    let words = shell_words::split(line).unwrap();
    let again = outrun_in(folder.path(), &Vec::from_iter(words[1..].iter().map(String::as_str)), "");
    assert!(again.status == 1 && again.out.contains(" on bad: expected 1,"), "{again:?}");
    for flags in [&["stress"][..], &["stress", "-c", "true", "--solver", "queue"]] {
        assert_eq!(crate::outrun(flags, "").status, 2);
    }
}

#[test]
fn stress_saves_a_small_counterexample_and_says_how_to_repeat_it() {
    let folder = folder_with(&[]);
    let ignores_fire = format!("sh -c \"tr F . | '{OUTRUN}' solve\"");
    let run = outrun_in(folder.path(), &["stress", "-c", &ignores_fire, "-o", "bad $x.in"], "");
    assert_eq!(run.status, 1);
    let saved = fs::read_to_string(folder.path().join("bad $x.in")).unwrap();
    let grid: outrun::Grid = saved.parse().unwrap();
    assert!(grid.rows() * grid.cols() <= 30, "{saved}");

    let after = |heading: &str| run.out.lines().skip_while(|line| *line != heading).nth(1).unwrap().trim();
    let again = Command::new("sh")
        .args(["-c", after("To repeat the failure:")])
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert_eq!(Run::from(again).ok().trim(), after("Actual output:"));
    assert_eq!(crate::outrun(&["solve"], &saved).ok().trim(), after("Expected output:"));
    assert_ne!(after("Actual output:"), after("Expected output:"));
}

#[test]
fn stress_finds_state_left_over_between_cases() {
    // Once it has failed to escape, it never escapes again.
    let forgetful = format!("sh -c \"'{OUTRUN}' solve | sed '/IMP/,\\$s/.*/IMPOSSIBLE/'\"");
    let run = crate::outrun(&["stress", "-c", &forgetful, "--format", "uva11624"], "");
    assert!(run.status == 1 && run.out.contains("`outrun show`:\n2\n"), "{run:?}");
}

#[test]
fn a_time_out_is_shrunk_only_to_an_input_that_is_clearly_too_slow() {
    // From 40 bytes of input it is a little too slow, and from 300 it hangs.
    let script = format!(
        "cat > input; size=$(wc -c < input); [ $size -lt 300 ] || {{ touch hung; while :; do :; done; }}
         [ $size -lt 40 ] || [ ! -e hung ] || (ulimit -t 1; while :; do :; done); '{OUTRUN}' solve input"
    );
    let folder = folder_with(&[("slow.sh", &script)]);
    let run =
        outrun_in(folder.path(), &["stress", "-c", "sh slow.sh", "--time-limit", "0.7", "-o", "found"], "");
    assert!(run.out.starts_with("TLE") && !run.out.contains("stock case `"), "{run:?}");
    assert!(
        ["The limit is 0.7 s of CPU time, as given", "--time-limit"].iter().all(|it| run.out.contains(it)),
        "{run:?}"
    );
    assert!(fs::read(folder.path().join("found")).unwrap().len() >= 300, "{run:?}");
}

#[test]
fn a_mistake_in_the_set_up_is_named_and_no_stock_case_is_blamed() {
    let folder = folder_with(&[("lower.sh", &format!("'{OUTRUN}' solve | tr A-Z a-z"))]);
    for (command, advice) in [
        ("true", "expected 1, got nothing"),
        ("sh mistyped.sh", "mistyped.sh"),
        ("sh lower.sh", "only the letter case differs"),
        ("echo KAKTUS", "Try `--format boj3055`."),
        ("echo a && echo b", "make the command: sh -c 'echo a && echo b'"),
        ("sh -c 'seq 5000 >&2; exit 2'", "exit status 2"),
    ] {
        let run = outrun_in(folder.path(), &["stress", "-c", command], "");
        assert!(run.status == 1 && run.out.contains(advice) && !run.out.contains("stock case `"), "{run:?}");
        assert!(run.out.contains("To repeat the failure:") && run.out.contains(" < "), "{run:?}");
        assert_eq!(run.out.contains("\n  5000\n"), command.contains("seq"));
    }
}

#[test]
fn a_bad_output_file_is_found_before_the_program_runs() {
    let folder = folder_with(&[("tests/a.in", "")]);
    for path in ["no/such", "tests", "new/", "tests/a.in/b", "."] {
        let message = outrun_in(folder.path(), &["stress", "-c", "touch ran", "-o", path], "").refused();
        assert!(message.contains(&format!("cannot write {path}")), "{message}");
    }
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn a_whole_rust_program_is_told_how_to_be_built() {
    let folder = folder_with(&[("main.rs", "fn main() { println!(\"1\") }")]);
    for command in ["stress", "race"] {
        for given in [["--solver", "main.rs"], ["-c", "main.rs"], ["-c", "./main.rs"]] {
            let message =
                outrun_in(folder.path(), &[command, "--format", "slikar", given[0], given[1]], "").refused();
            assert!(message.contains("rustc -O") && message.contains("-c ./mine"), "{message}");
        }
    }
}
