//! What a run prints, and what criterion stores of it.

use crate::project::{assert_has, assert_lacks, outcome, Project};
use outrun::bench::results::Results;
use serde_json::Value;
use std::fs;
use std::time::Instant;

crate::trials![
    criterion_agrees_with_the_results_and_states_only_what_happened,
    a_failure_to_draw_is_an_error,
    runs_that_wait_for_a_processor_get_one_warning,
    the_help_is_this_suites,
    a_whole_run_fits_one_screen,
    a_lone_solver_gets_no_star_and_no_rank,
    bencher_lines_come_with_or_without_quick,
    a_solver_replaces_the_built_in_one_of_its_name,
    mistakes_get_a_message_before_any_timing,
    why_takes_the_users_solver_and_any_workload_that_the_filter_names,
    why_says_what_valgrind_cannot_do,
    cargo_test_checks_small_grids,
];

fn criterion_agrees_with_the_results_and_states_only_what_happened() {
    let project = Project::new();
    let mut command = project.command(None, &[("OUTRUN_SIZE", "20x30"), ("OUTRUN_JSON", "run.json")]);
    command.args([
        "--bench",
        "--measurement-time=0.1",
        "--verbose",
        "--plotting-backend=plotters",
        "^(hall|open)/(outsider|tiles)$",
    ]);
    let first = outcome(&mut command).unwrap();
    let start = Instant::now();
    let text = first + &outcome(&mut command).unwrap();
    assert_has(&text, &["hall/outsider           time:", "thrpt:", "95% interval"]);
    assert_lacks(&text, &["change:", "Warning", "Benchmarking", "Warming", "iterations", "note:"]);

    let results = Results::load(&project.path("run.json")).unwrap();
    let hall = &results.inputs[1];
    assert_eq!((results.programs(), results.inputs.len(), hall.cells), (vec!["tiles", "outsider"], 2, 600));
    let file = |name: &str| project.json(&format!("target/criterion/hall/outsider/new/{name}.json"));
    let (timing, mean) =
        (hall.timing("outsider").unwrap(), file("estimates")["mean"]["point_estimate"].as_f64());
    assert!((mean.unwrap() - timing.typical_nanos()).abs() <= 1.0);
    assert_eq!(file("benchmark")["throughput"]["Elements"], 600);

    let numbers =
        |key: &str| Vec::from_iter(file("sample")[key].as_array().unwrap().iter().filter_map(Value::as_f64));
    let each =
        numbers("times").into_iter().zip(numbers("iters")).map(|(time, runs)| Some((time / runs).round()));
    assert_eq!(Vec::from_iter(each), timing.batches);
    assert!(
        numbers("times").iter().sum::<f64>() < start.elapsed().as_nanos() as f64,
        "more time than there was"
    );
    assert!(["report/index.html", "hall/report/violin.svg"]
        .iter()
        .all(|page| project.path("target/criterion").join(page).is_file()));
    assert_eq!(project.list(""), ["run.json", "target"]);

    let mut filtered = project.command(None, &[("OUTRUN_SIZE", "20x30")]);
    outcome(filtered.args([
        "--bench",
        "--measurement-time=0.01",
        "--plotting-backend=plotters",
        "hall/tiles",
    ]))
    .unwrap();
    let has_summary =
        |input: &str| project.path(format!("target/criterion/{input}/report/index.html")).exists();
    assert_eq!(["hall", "open"].map(has_summary), [false, true]);
}

fn a_failure_to_draw_is_an_error() {
    #[cfg(unix)]
    {
        let project = Project::new();
        project.script("gnuplot", "[ \"$1\" ] && echo 'gnuplot 5.4 patchlevel 4' && exit; /bin/cat > /dev/null; echo no fonts >&2; exit 1");
        let mut command = project.command(None, &[("OUTRUN_SIZE", "9")]);
        command.env("PATH", project.path("")).args(["--bench", "--measurement-time=0.01", "hall/queue"]);
        assert_has(
            &outcome(&mut command).unwrap_err(),
            &["queue takes", "criterion's report: Error in Gnuplot: no fonts"],
        );
    }
}

/// Sleep looks just like a busy machine, and can be had on demand.
fn runs_that_wait_for_a_processor_get_one_warning() {
    let text = Project::new().bench("--quick hall/outsider", &[("FAULT", "slow")]).unwrap();
    assert_eq!(text.matches("warning: the machine was busy").count(), 1, "{text}");
}

fn the_help_is_this_suites() {
    let text = Project::new().bench("--help", &[("OUTRUN_GRIDS", "absent")]).unwrap();
    assert_has(&text, &["cargo bench -- [OPTIONS]", "[default: 10", "[default: 0.02]"]);
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/benchmarks.md")).unwrap();
    let words = page.split(|c: char| !c.is_ascii_uppercase() && c != '_');
    assert_has(&text, &Vec::from_iter(words.filter(|word| word.starts_with("OUTRUN_"))));
}

fn bencher_lines_come_with_or_without_quick() {
    for more in ["--quick", "--colour=never"] {
        let text = Project::new()
            .bench(&format!("--output-format bencher {more} hall/(queue|outsider)"), &[])
            .unwrap();
        let lines =
            text.lines().filter(|line| line.starts_with("test hall/") && line.contains(" ns/iter (+/- "));
        assert!(lines.count() == 2 && !text.contains("time:"), "{text}");
    }
}

fn a_solver_replaces_the_built_in_one_of_its_name() {
    let project = Project::new();
    let text = project.bench("--list hall", &[("BENCH_ROLE", "tiles")]).unwrap();
    assert!(
        text.contains("`tiles` replaces the built-in one") && text.matches("hall/tiles:").count() == 1,
        "{text}"
    );
    let text = project.bench("--test hall", &[("BENCH_ROLE", "tiles"), ("FAULT", "wrong")]).unwrap_err();
    assert_has(&text, &["tiles is wrong on hall"]);
}

fn mistakes_get_a_message_before_any_timing() {
    let project = Project::new();
    let full = |name: &str| project.path(name).display().to_string();
    for (arguments, setting, message) in [
        ("nothing", ("OUTRUN_SEED", ""), "the filter `nothing` matches nothing"),
        ("hall", ("OUTRUN_SIZE", "big"), "OUTRUN_SIZE is `big`: expected a number"),
        ("hall", ("OUTRUN_SIZE", "20000"), "outside the size limits"),
        ("hall", ("OUTRUN_SEED", "-1"), "OUTRUN_SEED is `-1`"),
        ("hall", ("OUTRUN_TIME_LIMIT", "0"), "OUTRUN_TIME_LIMIT is `0`"),
        ("hall", ("OUTRUN_MEMORY_LIMIT", "1G"), "OUTRUN_MEMORY_LIMIT is `1G`"),
        ("hall", ("OUTRUN_FAIL_IF_SLOWER", "maybe"), "OUTRUN_FAIL_IF_SLOWER is `maybe`"),
        ("hall", ("OUTRUN_FAIL_IF_SLOWER", "1"), "no --baseline"),
        ("hall", ("OUTRUN_GRIDS", "absent"), &format!("cannot list {}", full("absent"))),
        (
            "hall",
            ("OUTRUN_JSON", "no/such.json"),
            &format!("OUTRUN_JSON: cannot write {}", full("no/such.json")),
        ),
        ("hall", ("BENCH_ROLE", ""), "a name of its own"),
        ("--sample-size 3", ("OUTRUN_SEED", ""), "--sample-size"),
    ] {
        let text = project.bench(arguments, &[setting]).unwrap_err();
        assert_has(&text, &[message]);
        assert_lacks(&text, &["Timing", "panicked"]);
    }
}

fn cargo_test_checks_small_grids() {
    let project = Project::new();
    let text = outcome(&mut project.command(None, &[])).unwrap();
    assert_has(&text, &["at most 40x90", "Testing maze-wide/outsider\nthinking"]);
    let text = outcome(project.command(None, &[]).args(["--bench", "--test", "hall/outsider"])).unwrap();
    assert!(text.contains("Success") && !text.contains("at most"), "{text}");
    outcome(project.command(None, &[]).arg("a_filter_for_other_tests")).unwrap();
}

fn why_takes_the_users_solver_and_any_workload_that_the_filter_names() {
    let list = |filter: &str| {
        let text = Project::new().bench(&format!("--list {filter}"), &[("BENCH_WHY", "1")]).unwrap();
        Vec::from_iter(text.lines().filter_map(|line| line.strip_suffix("/outsider: benchmark"))).join(" ")
    };
    assert_eq!(list("/outsider"), "hall scatter25 maze-bushy labyrinth snake-rows");
    assert_eq!(list("(snake|rooms)"), "snake-rows rooms snake-cols");
}

/// With a stand-in that writes what valgrind does, and then runs the program by itself.
fn why_says_what_valgrind_cannot_do() {
    #[cfg(unix)]
    {
        let project = Project::new();
        let script = r#"
            [ "$1" = --version ] && echo valgrind-3.19.0 && exit
            [ "$HEAP" ] || { echo 'vex amd64->IR: unhandled instruction bytes: 0x62 0xF1' > log; exit 132; }
            printf 'events: Ir D1mr D1mw Bcm Bim\nsummary: 9 9 9 9 9\nmem_heap_B=%s\n' "$HEAP" > counts
            for program; do :; done
            exec "$program""#;
        project.script("valgrind", script);
        let path = project.path("").display().to_string();
        let why = |heap| project.bench("hall/queue", &[("BENCH_WHY", "1"), ("PATH", &path), ("HEAP", heap)]);
        let text = why("").unwrap_err();
        assert!(text.contains("AVX-512") && !text.contains("cannot start"), "{text}");
        let text = why("1024").unwrap();
        assert!(text.contains("the peak heap was not measured") && !text.contains("Peak heap"), "{text}");
        let text = why("2097152").unwrap();
        assert!(text.contains(" 2.00") && !text.contains("not measured"), "{text}");
    }
}

fn a_whole_run_fits_one_screen() {
    let project = Project::new();
    let text = project.bench("--skip outsider", &[("COLUMNS", "")]).unwrap();
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with("Report: ")));
    assert!(lines.iter().all(|line| line.chars().count() <= 80) && !text.contains("time:"), "{text}");
    // So small a grid takes microseconds, whose long figures need a second table.
    let text = project.bench("--skip outsider", &[("COLUMNS", "120")]).unwrap();
    assert_eq!(["Input ", "(parse only)"].map(|words| text.matches(words).count()), [1, 1], "{text}");
    assert!(text.lines().count() <= 50, "{text}");
}

fn a_lone_solver_gets_no_star_and_no_rank() {
    let text = Project::new().bench("--quick ^(hall|open)/queue", &[("CARGO_CRITERION_PORT", "1")]).unwrap();
    assert_lacks(&text, &["*", "Rank"]);
    assert_has(&text, &["queue takes", "cargo-criterion"]);
}
