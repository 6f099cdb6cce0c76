//! Saving, loading and comparing.

use crate::project::{assert_has, assert_lacks, Project};
use std::fs;

crate::trials![
    a_baseline_is_timed_again_or_else_compared_unpaired,
    the_flags_for_baselines_work_in_any_combination,
    a_script_can_use_the_verdict,
    the_gate_takes_more_batches_and_then_fails_if_it_cannot_tell,
    a_baseline_that_keeps_its_answers_to_itself_still_compares,
];

const JSON: (&str, &str) = ("OUTRUN_JSON", "run.json");

fn a_baseline_is_timed_again_or_else_compared_unpaired() {
    let project = Project::new();
    project.bench("--save-baseline old hall/(outsider|tiles)$", &[]).unwrap();
    let compare = |filter| {
        let text = project.bench(&format!("--baseline old {filter}"), &[JSON]).unwrap();
        let json = project.json("run.json");
        let changes = json["changes"].as_array().unwrap().iter().map(|change| {
            let [low, ratio, high] = ["low", "ratio", "high"].map(|key| change[key].as_f64().unwrap());
            assert!(low <= ratio && ratio <= high);
            assert!(["faster", "slower", "same", "unclear"].contains(&change["verdict"].as_str().unwrap()));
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
    assert_eq!(unpaired, ["hall/outsider"]);
    assert_has(&text, &["unpaired", "queue is not compared"]);
    let changed = [("BENCH_ROLE", "renamed"), ("OUTRUN_SIZE", "9")];
    let text = project.bench("--baseline old hall/(outsider|tiles)$", &changed).unwrap();
    assert_has(&text, &["outsider is only in the baseline", "the baseline's times are for another size"]);
}

fn the_flags_for_baselines_work_in_any_combination() {
    let project = Project::new();
    let bench = |flags: &str| project.bench(&format!("{flags}hall/(queue|.path)"), &[]);
    let stored = |name: &str| {
        fs::read(project.path(format!("target/criterion/hall/queue/{name}/sample.json"))).unwrap()
    };
    assert_has(&bench("-b nope ").unwrap_err(), &["there is no baseline `nope`", "None is saved"]);
    bench("").unwrap();
    let base = stored("base");
    bench("--discard-baseline ").unwrap();
    assert_eq!([stored("base"), stored("new")], [&base[..]; 2]);

    bench("-s a ").unwrap();
    assert_has(&bench("-b a -s b ").unwrap(), &["Against the baseline", "Saved this code as `b`"]);
    for _ in 0..2 {
        bench("-s new ").unwrap();
        assert!(!stored("new").is_empty());
    }
    assert_has(&bench("-b nope ").unwrap_err(), &["Saved: `a`, `b`, `base`, `new`"]);
    assert_has(&bench("--baseline-lenient nope ").unwrap(), &["warning: there is no baseline"]);

    let text = bench("--load-baseline a -b b ").unwrap();
    assert_has(&text, &["hall/queue", "time:", "overall"]);
    assert_lacks(&text, &["Timing", "panicked"]);
    assert_has(&bench("--load-baseline a -b a ").unwrap(), &[" 1.000 "]);
    bench("--quick -s a ").unwrap();
    assert_has(&bench("--load-baseline a -b b ").unwrap_err(), &["no samples are stored as `a`"]);
    assert_eq!(stored("base"), base);
}

fn a_script_can_use_the_verdict() {
    let project = Project::new();
    project.bench("--quick -s old hall/outsider", &[]).unwrap();
    // It sleeps for some thousand times what it takes to solve.
    let slower = [JSON, ("FAULT", "slow"), ("OUTRUN_FAIL_IF_SLOWER", "1")];
    let text = project.bench("-b old -s later hall/outsider", &slower).unwrap_err();
    assert_has(&text, &["OUTRUN_FAIL_IF_SLOWER is set: outsider", "Saved this code as `later`"]);
    let mut json = project.json("run.json");
    json["changes"][0].as_object_mut().unwrap().remove("input");
    assert_eq!((&json["overall"], &json["overall"][0]["verdict"]), (&json["changes"], &"slower".into()));

    project.bench("-b old hall/outsider", &slower[..2]).unwrap();
    let text = project.bench("-b old --noise-threshold 1e9 --significance-level 0.01 hall/outsider", &slower);
    assert_has(&text.unwrap(), &["99% interval"]);
    assert_eq!(project.json("run.json")["criteria"]["confidence_level"], 0.99);
}

/// No interval can be narrow at this confidence from so few batches, however quiet the machine.
fn the_gate_takes_more_batches_and_then_fails_if_it_cannot_tell() {
    let project = Project::new();
    project.bench("--quick -s old hall/outsider", &[]).unwrap();
    let flags = "--quick -b old --significance-level 1e-300 hall/outsider";
    let batches = || project.json("run.json")["inputs"][0]["timings"][0]["batches"].as_array().unwrap().len();
    let text = project.bench(flags, &[JSON, ("OUTRUN_FAIL_IF_SLOWER", "1")]).unwrap_err();
    assert_has(&text, &["4 more batches", "too noisy to rule out a slowdown of over 10%"]);
    assert_eq!((batches(), &project.json("run.json")["overall"][0]["verdict"]), (16, &"unclear".into()));
    project.bench(flags, &[JSON]).unwrap();
    assert_eq!(batches(), 4);
}

/// A stand-in that says just what a baseline of results version 2 says.
fn a_baseline_that_keeps_its_answers_to_itself_still_compares() {
    #[cfg(unix)]
    {
        let project = Project::new();
        let script = r#"
            if [ "$OUTRUN_WORKER" ]; then
                echo '@outrun ["outsider"]'
                while read -r request; do echo '@outrun 1000000000.0'; done
            elif [ "$OLD_FAULT" ]; then
                echo 'error: outsider is wrong on 0: expected 3 minutes by row 0, column 9, got no escape' >&2
                exit 1
            fi"#;
        project.script("target/outrun/baselines/first/outsider", script);
        assert_has(
            &project.bench("-b first hall/outsider", &[]).unwrap(),
            &["faster", "not while it is timed"],
        );
        let text = project.bench("-b first hall/outsider", &[("OLD_FAULT", "wrong")]).unwrap_err();
        assert_has(&text, &["row 1, column 10", "(the baseline `first`, in the check)"]);
    }
}
