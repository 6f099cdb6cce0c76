//! A solver that fails, in every way and at every stage.

use crate::project::{assert_has, assert_lacks, outcome, Project, Settings};
use outrun::bench::results::Results;
use std::fs;

crate::trials![
    a_failure_in_the_check_is_named_shrunk_and_repeatable,
    so_is_one_while_timed,
    a_baselines_failure_is_not_blamed_on_the_new_code,
    a_solver_has_a_judges_stack,
    a_test_run_tries_the_grids_of_check_on_the_users_solver,
    a_long_wait_is_explained,
    a_pause_is_neither_a_time_out_nor_a_sample,
    names_that_are_not_plain_get_files_of_their_own,
    failing_code_does_not_replace_a_baseline,
];

const FAULTS: [(&str, &str); 6] = [
    ("wrong", ": expected "),
    ("panic", "solver.rs:"),
    ("overflow", "overflowed its stack"),
    ("exit", "ended the process"),
    ("endless", "s of wall time"),
    ("hungry", "200 MB of memory"),
];

/// Only the third case is wide enough for a fault.
fn with_cases() -> Project {
    let project = Project::new();
    let wide = format!("3 25\n{0}\n#J{1}\n{0}\n", "#".repeat(25), ".".repeat(23));
    fs::write(project.path("my $cases.in"), format!("4\n1 1\nJ\n1 2\nJF\n{wide}1 1\nJ\n")).unwrap();
    project
}

/// Fails as the settings say, and returns the programs that still have a time.
#[track_caller]
fn fail(project: &Project, flags: &str, fault: Settings, wanted: &[&str]) -> Vec<String> {
    let run = [
        ("OUTRUN_GRIDS", "my $cases.in"),
        ("OUTRUN_JSON", "run.json"),
        ("OUTRUN_TIME_LIMIT", if cfg!(windows) { "8" } else { "2" }),
        ("OUTRUN_MEMORY_LIMIT", "200"),
    ];
    let arguments = format!("{flags}--quick /(outsider|queue|tiles)");
    let text = project.bench(&arguments, &[&run, fault].concat()).unwrap_err();
    assert_has(&text, &[&["error: outsider ", " on my $cases, case 3 (", "queue"], wanted].concat());

    let after = |words: &str| text.split_once(words).expect(&text).1.trim_start().lines().next().unwrap();
    let saved = after("Saved, for `outrun show`:");
    assert!(saved.starts_with(project.path("target").to_str().unwrap()), "{saved}");
    let grids = outrun::Reader::new(fs::File::open(saved).unwrap(), None).unwrap().map(Result::unwrap);
    let sizes = Vec::from_iter(grids.map(|grid| (grid.rows(), grid.cols())));
    assert!(sizes.iter().any(|&(_, cols)| cols > 20), "{text}");
    // On Windows a process may be too slow to start for the shrinking to finish in its time.
    if cfg!(unix) {
        assert_eq!(sizes, [(1, 21)], "{text}");
        let again = outcome(project.command(Some("sh"), fault).args(["-c", after("To repeat the failure:")]));
        assert_has(&again.unwrap_err(), wanted);
    }
    Results::load(&project.path("run.json")).unwrap().programs().into_iter().map(String::from).collect()
}

fn a_failure_in_the_check_is_named_shrunk_and_repeatable() {
    let project = with_cases();
    for (fault, words) in FAULTS {
        let timed = fail(&project, "", &[("FAULT", fault)], &[words, "(the new code, in the check)"]);
        assert_eq!(timed, ["queue", "tiles"]);
    }
    fail(&project, "", &[("FAULT", "wrong"), ("GRACE", "1")], &["in the check", "so it keeps state"]);
}

fn so_is_one_while_timed() {
    let project = with_cases();
    for (fault, words) in FAULTS {
        // Two calls are the check's, and a turn that is not very slow makes a few more.
        let timed =
            fail(&project, "", &[("FAULT", fault), ("GRACE", "2")], &[words, "(the new code, while timed)"]);
        assert_eq!(timed, ["queue", "tiles"]);
    }
}

fn a_baselines_failure_is_not_blamed_on_the_new_code() {
    let project = with_cases();
    project.bench("--quick -s old hall/outsider", &[]).unwrap();
    for (fault, grace, stage) in
        [("wrong", "0", "in the check"), ("wrong", "2", "while timed"), ("exit", "2", "while timed")]
    {
        let wanted = format!("(the baseline `old`, {stage})");
        let timed = fail(&project, "-b old ", &[("OLD_FAULT", fault), ("GRACE", grace)], &[&wanted]);
        assert_eq!(timed, ["queue", "tiles", "outsider"]);
        assert_lacks(&project.json("run.json")["changes"].to_string(), &["outsider"]);
    }
}

fn a_solver_has_a_judges_stack() {
    for flag in ["--quick", "--profile-time=1"] {
        Project::new().bench(&format!("{flag} hall/outsider"), &[("FAULT", "large-array")]).unwrap();
    }
}

fn a_test_run_tries_the_grids_of_check_on_the_users_solver() {
    let project = Project::new();
    let text = project.bench("--test ^check/outsider", &[]).unwrap();
    assert!(
        text.ends_with("Testing check/outsider\nSuccess\n") && text.matches("Testing").count() == 1,
        "{text}"
    );

    let fault = [("FAULT", "boxed-in"), ("OUTRUN_TIME_LIMIT", "2")];
    let text = project.bench("--test /outsider|hall/queue", &fault).unwrap_err();
    let headline = "outsider failed on the stock case `runner-cannot-move`";
    assert_has(&text, &[headline, "The usual cause: ", "The input (# wall", "Testing hall/queue\nSuccess"]);
    if cfg!(unix) {
        let command = text.split_once("To repeat the failure:\n").unwrap().1.lines().next().unwrap();
        let again = outcome(project.command(Some("sh"), &fault).args(["-c", command]));
        assert_has(&again.unwrap_err(), &["of wall time"]);
    }
    assert_lacks(&project.bench("--list", &[]).unwrap(), &["check/"]);
    assert_has(&project.bench("--list --test check/", &[]).unwrap(), &["check/queue", "check/outsider"]);
}

fn a_long_wait_is_explained() {
    let settings = [("FAULT", "endless"), ("OUTRUN_TIME_LIMIT", "4.5")];
    let text = Project::new().bench("--test hall/outsider", &settings).unwrap_err();
    assert_has(
        &text,
        &["Still waiting for outsider (the new code) on hall after 4 s. It is stopped at 4.5 s"],
    );
}

fn a_pause_is_neither_a_time_out_nor_a_sample() {
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        let project = Project::new();
        let settings =
            [("FAULT", "pause"), ("GRACE", "3"), ("OUTRUN_TIME_LIMIT", "2"), ("OUTRUN_JSON", "run.json")];
        let mut command = project.command(None, &settings);
        command.env("OUTRUN_SIZE", "30").args(["--bench", "--quick", "hall/outsider"]).process_group(0);
        let run = crate::project::start(&mut command);
        while !project.path("paused").exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let resume = format!("sleep 3; kill -s CONT -- -{}", run.id());
        outcome(project.command(Some("sh"), &[]).args(["-c", &resume])).unwrap();
        assert!(run.wait_with_output().unwrap().status.success());
        let results = Results::load(&project.path("run.json")).unwrap();
        assert!(results.inputs[0].timings[0].batches.iter().all(|nanos| nanos.unwrap() < 1e9));
    }
}

fn failing_code_does_not_replace_a_baseline() {
    let project = Project::new();
    let text = project.bench("-s good hall/(outsider|queue)", &[("FAULT", "panic")]).unwrap_err();
    assert_has(&text, &["not saved as `good`"]);
    assert_has(&project.bench("-b good hall", &[]).unwrap_err(), &["there is no baseline `good`"]);
}

fn names_that_are_not_plain_get_files_of_their_own() {
    let (project, names) = (Project::new(), ["\u{BD88}", "\u{BB3C}", "a b", "a_b", "A_b"]);
    for name in names {
        project.bench("--test hall/(.|..b)$", &[("BENCH_ROLE", name), ("FAULT", "panic")]).unwrap_err();
    }
    let folders = project.list("target/outrun/failures").into_iter().map(|name| name.to_lowercase());
    assert_eq!(std::collections::BTreeSet::from_iter(folders).len(), names.len());
}
