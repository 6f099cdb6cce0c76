//! `outrun::bench::run` as another crate's bench file uses it.
//!
//! This executable is both sides. With `BENCH_ROLE` set it is such a bench
//! file, and without it runs copies of itself and checks what they say. No
//! check depends on a time.

use outrun::bench::results::Results;
use outrun::{Escape, Grid, Solver};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Right, unless its name says otherwise, and noisy.
struct Named(String);

impl Solver for Named {
    fn name(&self) -> &str {
        &self.0
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        if env::var_os("OUTRUN_WORKER").is_some() {
            print!("thinking");
        }
        outrun::solve(grid).filter(|_| self.0 != "wrong")
    }
}

/// A crate's folder, with this executable where cargo would put its bench.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        fs::create_dir_all(project.executable().parent().unwrap()).unwrap();
        fs::copy(env::current_exe().unwrap(), project.executable()).unwrap();
        project
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn executable(&self) -> PathBuf {
        self.path(format!("target/release/deps/outsider-0123{}", env::consts::EXE_SUFFIX))
    }

    /// All that it printed, as `Ok` or `Err` by its status.
    fn bench(&self, arguments: &str, settings: &[(&str, &str)]) -> Result<String, String> {
        let mut command = Command::new(self.executable());
        command.args(["--bench", "--noplot", "--measurement-time=0.01"]).args(arguments.split(' '));
        command.env("BENCH_ROLE", "outsider").env("CARGO_PKG_NAME", "theirs").env("OUTRUN_SIZE", "20x30");
        command.env_remove("CRITERION_HOME").env("CARGO_TARGET_DIR", self.path("target"));
        let run = command.envs(settings.iter().copied()).current_dir(self.path("")).output().unwrap();
        let text = String::from_utf8([run.stderr, run.stdout].concat()).unwrap();
        if run.status.success() {
            Ok(text)
        } else {
            Err(text)
        }
    }
}

fn criterion_agrees_with_the_results_and_never_compares() {
    let project = Project::new();
    let run = || project.bench("^(hall|open)/(outsider|tiles)$", &[("OUTRUN_JSON", "run.json")]).unwrap();
    let text = run() + &run();
    assert!(
        text.contains("95% interval") && !text.contains("change:") && !text.contains("Warning"),
        "{text}"
    );
    let results = Results::load(&project.path("run.json")).unwrap();
    assert_eq!(
        (results.programs(), results.inputs.len(), results.inputs[0].cells),
        (vec!["tiles", "outsider"], 2, 600)
    );
    let estimates = fs::read(project.path("target/criterion/hall/outsider/new/estimates.json")).unwrap();
    let theirs =
        serde_json::from_slice::<serde_json::Value>(&estimates).unwrap()["mean"]["point_estimate"].as_f64();
    assert!(
        (theirs.unwrap() / results.inputs[1].timing("outsider").unwrap().typical_nanos() - 1.0).abs() < 1e-4
    );
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2, "only `target` and the file asked for");
}

fn a_baseline_is_timed_again_or_else_compared_unpaired() {
    let project = Project::new();
    assert!(project.bench("--baseline old", &[]).unwrap_err().contains("there is no baseline `old`"));
    project.bench("--save-baseline old hall/(outsider|tiles)$", &[]).unwrap();
    let compare = |filter| {
        let text =
            project.bench(&format!("--baseline old {filter}"), &[("OUTRUN_JSON", "run.json")]).unwrap();
        let json: serde_json::Value =
            serde_json::from_slice(&fs::read(project.path("run.json")).unwrap()).unwrap();
        let changes = json["changes"].as_array().unwrap().iter().map(|change| {
            let [low, ratio, high] = ["low", "ratio", "high"].map(|key| change[key].as_f64().unwrap());
            assert!(low <= ratio && ratio <= high);
            assert!(["faster", "slower", "same"].contains(&change["verdict"].as_str().unwrap()));
            format!("{}/{}", change["input"].as_str().unwrap(), change["program"].as_str().unwrap())
        });
        assert!(text.contains("overall") && !text.contains("change:"), "{text}");
        (Vec::from_iter(changes), text)
    };
    let (paired, text) = compare("hall/(outsider|queue)$");
    assert!(paired == ["hall/queue", "hall/outsider"] && !text.contains("unpaired"), "{text}");

    // What is left is what a baseline used to be: criterion's samples.
    fs::remove_dir_all(project.path("target/outrun/baselines")).unwrap();
    let (unpaired, text) = compare("hall/(outsider|queue)$");
    assert!(
        unpaired == ["hall/outsider"] && text.contains("unpaired") && text.contains("queue is not compared"),
        "{text}"
    );
    let text = project.bench("--baseline old hall/(outsider|tiles)$", &[("BENCH_ROLE", "renamed")]).unwrap();
    assert!(text.contains("outsider is only in the baseline"), "{text}");
}

fn one_file_of_grids_is_timed() {
    let project = Project::new();
    fs::write(project.path("my grid.txt"), "2\n1 1\nJ\n1 2\nJF\n").unwrap();
    let settings = [("OUTRUN_GRIDS", "my grid.txt"), ("OUTRUN_SIZE", ""), ("OUTRUN_JSON", "run.json")];
    project.bench("--quick outsider", &settings).unwrap();
    let input = &Results::load(&project.path("run.json")).unwrap().inputs[0];
    assert_eq!((input.name.as_str(), input.cells), ("my grid.txt", 3));
}

fn mistakes_get_a_message() {
    let project = Project::new();
    for (arguments, setting, message) in [
        ("nothing", ("", ""), "the filter `nothing` matches nothing"),
        ("hall", ("OUTRUN_SIZE", "big"), "OUTRUN_SIZE is `big`: expected a number"),
        ("hall", ("OUTRUN_SIZE", "20000"), "outside the size limits"),
        ("hall", ("OUTRUN_SEED", "-1"), "OUTRUN_SEED is `-1`"),
        ("hall", ("OUTRUN_GRIDS", "absent"), "cannot list absent"),
        ("hall", ("OUTRUN_JSON", "no/such.json"), "cannot write OUTRUN_JSON"),
        ("hall", ("BENCH_ROLE", "wrong"), "wrong is wrong on hall: expected"),
        ("--test hall", ("BENCH_ROLE", "wrong"), "wrong is wrong on hall: expected"),
        ("hall", ("BENCH_ROLE", "tiles"), "a name of its own"),
    ] {
        let text = project
            .bench(arguments, &Vec::from_iter(Some(setting).filter(|it| !it.0.is_empty())))
            .unwrap_err();
        assert!(text.contains(message) && !text.contains("Timing") && !text.contains("panicked"), "{text}");
    }
}

fn listing_and_testing_leave_nothing() {
    let project = Project::new();
    fs::write(project.path("Cargo.toml"), "name = \"outrun\"").unwrap();
    let ours = [("CARGO_PKG_NAME", "outrun")];
    assert!(project.bench("--list", &ours).unwrap().contains("hall/outsider: benchmark"));
    assert!(project.bench("--test hall", &ours).unwrap().contains("Success"));
    assert!(!project.path("target/outrun").exists());
}

fn main() {
    if let Ok(name) = env::var("BENCH_ROLE") {
        return outrun::bench::run(&[&Named(name)]);
    }
    let checks = [
        criterion_agrees_with_the_results_and_never_compares,
        a_baseline_is_timed_again_or_else_compared_unpaired,
        one_file_of_grids_is_timed,
        mistakes_get_a_message,
        listing_and_testing_leave_nothing,
    ];
    // A filter or a request for a list is meant for the other test targets.
    if env::args().skip(1).all(|word| word.starts_with('-') && word != "--list") {
        checks.iter().for_each(|check| check());
        println!("bench: {} passed, 0 failed", checks.len());
    }
}
