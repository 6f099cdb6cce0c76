//! What a run reads, replaces and leaves behind.

use crate::project::{assert_has, assert_lacks, outcome, start, Project};
use outrun::bench::results::Results;
use std::fs;
use std::io::{BufRead, BufReader};
use std::time::Duration;

crate::trials![
    one_file_of_grids_is_timed,
    only_a_results_file_or_an_empty_one_is_replaced,
    listing_and_testing_leave_nothing,
    the_files_are_written_though_nobody_reads_the_lines,
    a_killed_run_leaves_no_worker_and_the_next_clears_its_folder,
    the_target_directory_is_found_in_any_layout,
    criterions_folder_is_the_same_for_any_target,
];

fn one_file_of_grids_is_timed() {
    let project = Project::new();
    fs::write(project.path("my grid.txt"), "2\n1 1\nJ\n1 2\nJF\n").unwrap();
    project
        .bench("--quick outsider", &[("OUTRUN_GRIDS", "my grid.txt"), ("OUTRUN_JSON", "run.json")])
        .unwrap();
    let input = &Results::load(&project.path("run.json")).unwrap().inputs[0];
    assert_eq!((input.name.as_str(), input.cells), ("my grid.txt", 3));
}

fn only_a_results_file_or_an_empty_one_is_replaced() {
    let project = Project::new();
    let over = |old: &str| {
        fs::write(project.path("file"), old).unwrap();
        (
            project.bench("--quick hall/queue", &[("OUTRUN_JSON", "file")]),
            fs::read_to_string(project.path("file")).unwrap(),
        )
    };
    for precious in ["1 1\nJ\n", r#"{"name": "mine"}"#] {
        let (text, after) = over(precious);
        assert_has(
            text.as_ref().unwrap_err(),
            &[&format!("would replace {}", project.path("file").display())],
        );
        assert_lacks(&text.unwrap_err(), &["Timing"]);
        assert_eq!(after, precious);
    }
    for spare in ["", include_str!("../results-v1.json"), include_str!("../results-v2.json")] {
        let (text, after) = over(spare);
        assert!(text.is_ok() && after.contains("hall"), "{text:?}");
    }
}

/// As in `cargo bench | head`.
fn the_files_are_written_though_nobody_reads_the_lines() {
    let project = Project::new();
    let mut command = project.command(None, &[("OUTRUN_SIZE", "20x30"), ("OUTRUN_JSON", "run.json")]);
    let mut run = start(command.args(["--bench", "--noplot", "--measurement-time=0.01", "hall/queue"]));
    drop((run.stdout.take(), run.stderr.take()));
    assert!(run.wait().unwrap().success());
    assert!(["run.json", "target/criterion/hall/queue/new/sample.json"]
        .iter()
        .all(|it| project.path(it).exists()));
}

fn listing_and_testing_leave_nothing() {
    let project = Project::new();
    fs::write(project.path("Cargo.toml"), "name = \"outrun\"").unwrap();
    let ours = [("CARGO_PKG_NAME", "outrun")];
    assert_has(&project.bench("--list", &ours).unwrap(), &["hall/outsider: benchmark"]);
    assert_has(&project.bench("--test hall", &ours).unwrap(), &["Success"]);
    assert_has(&project.bench("--profile-time 1 hall/queue", &ours).unwrap(), &["Profiled hall/queue: "]);
    assert!(project.list("target/outrun").is_empty() && !project.path("target/criterion").exists());
}

fn a_killed_run_leaves_no_worker_and_the_next_clears_its_folder() {
    let project = Project::new();
    let settings = [("FAULT", "endless"), ("OUTRUN_SIZE", "30"), ("OUTRUN_TIME_LIMIT", "1000")];
    let mut stuck = start(project.command(None, &settings).args(["--bench", "hall/outsider"]));
    let mut lines = BufReader::new(stuck.stderr.take().unwrap()).lines().map(Result::unwrap);
    let worker = lines.find_map(|line| line.strip_prefix("looping in ").map(String::from)).unwrap();

    let folders = project.list("target/outrun");
    project.bench("--test hall/queue", &[]).unwrap();
    assert!(folders.len() == 1 && project.list("target/outrun") == folders, "a live run's folder must stay");

    stuck.kill().unwrap();
    stuck.wait().unwrap();
    let is_alive = || {
        let (worker, mut system) = (worker.parse().unwrap(), sysinfo::System::new());
        system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[worker]), true);
        system.process(worker).is_some_and(|process| process.status() != sysinfo::ProcessStatus::Zombie)
    };
    let has_ended = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        !is_alive()
    });
    assert!(has_ended);
    project.bench("--test hall/queue", &[]).unwrap();
    assert!(project.list("target/outrun").is_empty());
}

fn the_target_directory_is_found_in_any_layout() {
    let project = Project::built_in("target/release/build/theirs/0123/out");
    fs::create_dir(project.path("member")).unwrap();
    let mut command = project.command(None, &[("OUTRUN_SIZE", "9")]);
    command.current_dir(project.path("member")).args([
        "--bench",
        "-n",
        "--measurement-time=0.01",
        "-sa",
        "hall/queue",
    ]);
    outcome(&mut command).unwrap();
    assert!(project.list("member").is_empty());
    assert_eq!(project.list("target"), ["CACHEDIR.TAG", "criterion", "outrun", "release"]);
}

fn criterions_folder_is_the_same_for_any_target() {
    let project = Project::built_in("target/some-triple/release/deps");
    for marker in ["target/.rustc_info.json", "target/some-triple/CACHEDIR.TAG"] {
        fs::write(project.path(marker), "").unwrap();
    }
    project.bench("-s a hall/queue", &[]).unwrap();
    // To where an earlier outrun wrote it.
    fs::rename(project.path("target/criterion"), project.path("target/some-triple/criterion")).unwrap();
    assert_has(&project.bench("--load-baseline a -b a hall/queue", &[]).unwrap(), &[" 1.000 "]);
}
