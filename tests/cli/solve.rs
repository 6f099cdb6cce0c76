//! `solve`, `generate` and `list`.

use crate::{outrun, outrun_in};
use std::fs;
use std::process::{Command, Stdio};

/// A format, its other name, an input and the judge's output.
pub const SAMPLES: [(&str, &str, &str, &str); 7] = [
    ("boj4179", "fire3", "3 4\n####\nFJ..\n####\n", "3\n"),
    ("boj4179", "fire3", "3 3\n##F\n#J.\n###\n", "IMPOSSIBLE\n"),
    ("boj3055", "slikar", "2 3\nS.D\nX*X\n", "KAKTUS\n"),
    ("boj5427", "fire2", "2\n4 3\n####\n*@..\n####\n3 3\n###\n#@#\n###\n", "3\nIMPOSSIBLE\n"),
    ("uva11624", "uva11624", "2\n1 2\nJF\n3 4\n####\nFJ..\n####\n", "1\n3\n"),
    ("cses1194", "cses1194", "4 4\n####\nMA.#\n##.#\n##.#\n", "YES\n3\nRDD\n"),
    ("cses1194", "cses1194", "1 1\nA\n", "YES\n0\n\n"),
];

#[test]
fn every_solver_prints_what_each_judge_expects() {
    for (format, alias, input, output) in SAMPLES {
        assert_eq!(outrun(&["solve"], input).ok(), output);
        assert_eq!(outrun(&["solve", "--format", alias], input).ok(), output);
        for solver in ::outrun::solvers() {
            assert_eq!(outrun(&["solve", "--format", format, "--solver", solver.name()], input).ok(), output);
        }
    }
}

#[test]
fn a_late_fault_prints_no_answer_and_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("불 지도.in"), "2\n1 1\nJ\n1 2\nJ?\n").unwrap();
    let message = outrun_in(folder.path(), &["solve", "불 지도.in"], "").refused();
    assert!(message.starts_with("outrun: 불 지도.in: line 5, column 2: '?'"), "{message}");
    assert_eq!(message.lines().count(), 1);
    assert!(outrun_in(folder.path(), &["solve", "absent.in"], "")
        .refused()
        .contains("cannot open absent.in"));
}

#[test]
fn undeclared_cases_get_a_warning() {
    let run = outrun(&["solve"], "1\n1 1\nJ\n1 1\nJ\n");
    assert_eq!((run.status, run.out.as_str()), (0, "1\n"));
    assert!(
        run.err.contains("warning: standard input: line 4: more cases than the 1 declared"),
        "{}",
        run.err
    );
}

#[test]
fn a_row_with_a_comment_after_the_grid_gets_the_answer_and_a_warning() {
    let run = outrun(&["solve"], "1 3\n#J#\n### the end\n");
    assert_eq!((run.status, run.out.as_str()), (0, "1\n"));
    assert!(run.err.contains("warning: standard input: line 3: this looks like one more row"), "{}", run.err);
}

#[test]
fn generate_writes_a_file_and_a_failure_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |size| {
        outrun_in(folder.path(), &["generate", "hall", "--size", size, "--format", "fire2", "-o", "a b"], "")
    };
    generate("5x9").ok();
    assert!(generate("20000").refused().contains("outside the size limits"));
    let written = fs::read_to_string(folder.path().join("a b")).unwrap();
    assert!(written.starts_with("1\n9 5\n#.#######\n"), "{written}");
    assert_eq!(outrun(&["generate", "hall", "--size", "5x9", "--format", "boj5427"], "").ok(), written);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outrun"));
    let mut child =
        command.args(["generate", "open"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(crate::Run::from(child.wait_with_output().unwrap()).ok(), "");
}

#[test]
fn list_gives_json() {
    let list: serde_json::Value = serde_json::from_str(&outrun(&["list", "--json"], "").ok()).unwrap();
    let solvers = list["solvers"].as_array().unwrap();
    let exportable: Vec<_> =
        solvers.iter().filter(|solver| solver["exportable"] == true).map(|s| &s["name"]).collect();
    assert_eq!(exportable, Vec::from_iter(crate::exportable()));
    assert!(
        exportable.iter().any(|name| *name == "adaptive")
            && exportable.iter().all(|name| *name != "parallel")
    );
    assert_eq!(list["formats"][0]["aliases"][0], "fire3");
    assert_eq!(list["workloads"][0]["name"], "open");
}

#[cfg(windows)]
#[test]
fn race_and_stress_point_to_wsl() {
    for arguments in [&["race"][..], &["stress", "-c", "mine.exe"]] {
        let message = outrun(arguments, "").refused();
        assert!(message.contains("WSL") && message.lines().count() == 1, "{message}");
    }
}
