//! Saving, loading and comparing.

use crate::project::{assert_has, assert_lacks, outcome, Project};
use std::env::consts::EXE_SUFFIX;
use std::fs;

crate::trials![
    a_baseline_is_timed_again_or_else_compared_unpaired,
    the_flags_for_baselines_work_in_any_combination,
    packages_that_share_a_target_folder_keep_their_own_baselines,
    a_baseline_opens_without_its_permissions_or_under_its_earlier_name,
    a_script_can_use_the_verdict,
    a_run_that_cannot_tell_stops_at_the_cap_and_fails_the_gate,
    a_gate_with_no_verdict_fails,
    the_largest_change_comes_first_and_the_overall_verdict_last,
    a_baseline_that_keeps_its_answers_to_itself_still_compares,
];

const JSON: (&str, &str) = ("OUTRUN_JSON", "run.json");

fn a_baseline_is_timed_again_or_else_compared_unpaired() {
    let project = Project::new();
    project.bench("--save-baseline old hall/(outsider|tiles)$", &[]).unwrap();
    let compare = |filter| {
        let text = project.bench(&format!("--baseline old {filter}"), &[JSON, ("FAULT", "slow")]).unwrap();
        let json = project.json("run.json");
        let changes = json["changes"].as_array().unwrap().iter().map(|change| {
            let [low, ratio, high] = ["low", "ratio", "high"].map(|key| change[key].as_f64().unwrap());
            assert!(low <= ratio && ratio <= high);
            assert!(change["program"] != "outsider" || change["verdict"] == "slower", "{change}");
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
    assert_has(&text, &["outsider is only in the baseline", "another size"]);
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
    assert_has(&text, &["hall", "overall"]);
    assert_lacks(&text, &["Timing", "panicked"]);
    assert_has(&bench("--load-baseline a -b a ").unwrap(), &[" 1.000 "]);
    bench("--quick -s a ").unwrap();
    assert_has(&bench("--load-baseline a -b b ").unwrap_err(), &["no samples are stored as `a`"]);
    assert_eq!(stored("base"), base);
}

fn packages_that_share_a_target_folder_keep_their_own_baselines() {
    let project = Project::new();
    let (other, slow) = (("CARGO_PKG_NAME", "other"), ("FAULT", "slow"));
    project.bench("-s a hall/outsider", &[]).unwrap();
    for flags in ["-b a", "--load-baseline a -b a"] {
        assert_has(
            &project.bench(&format!("{flags} hall/outsider"), &[other]).unwrap_err(),
            &["None is saved"],
        );
    }
    project.bench("-s a hall/outsider", &[other, slow]).unwrap();
    let executables =
        project.list("target/outrun/baselines/a").into_iter().filter(|it| !it.ends_with(".txt"));
    assert_eq!(executables.count(), 2);

    fs::remove_dir_all(project.path("target/outrun/baselines")).unwrap();
    let ratios = [("CARGO_PKG_NAME", "theirs"), other].map(|package| {
        project.bench("-b a hall/outsider", &[package, slow, JSON]).unwrap();
        project.json("run.json")["overall"][0]["ratio"].as_f64().unwrap()
    });
    assert!(ratios[0] > 10.0 * ratios[1], "{ratios:?}");
}

fn a_baseline_opens_without_its_permissions_or_under_its_earlier_name() {
    let project = Project::new();
    project.bench("--quick -s a hall/outsider", &[]).unwrap();
    let saved = |name: &str| project.path(format!("target/outrun/baselines/a/{name}"));
    let compare = || project.bench("--quick -b a hall/outsider", &[]).unwrap();
    assert_lacks(&compare(), &["settings", "unpaired"]);
    fs::write(saved("outsider@theirs.txt"), "lto=fat").unwrap();
    assert_has(&compare(), &["lto=fat"]);

    let [now, earlier] = ["outsider@theirs", "outsider"].map(|name| saved(&format!("{name}{EXE_SUFFIX}")));
    fs::write(earlier, fs::read(&now).unwrap()).unwrap();
    [now, saved("outsider@theirs.txt")].iter().for_each(|file| fs::remove_file(file).unwrap());
    let text = compare();
    assert!(
        text.contains("earlier outrun") && text.contains("overall") && !text.contains("unpaired"),
        "{text}"
    );
}

fn a_gate_with_no_verdict_fails() {
    let project = Project::new();
    project.bench("-s a scatter10/outsider", &[]).unwrap();
    fs::remove_dir_all(project.path("target/outrun/baselines")).unwrap();
    for (flags, setting, cause) in [
        ("-b a", ("OUTRUN_SIZE", "30x20"), "another size or grid"),
        ("-b a", ("OUTRUN_SEED", "2"), "another size or grid"),
        ("-b a", ("BENCH_ROLE", "outsider2"), "outsider2 is not compared"),
        ("-b a --test", JSON, "nothing is timed"),
        ("-b a --ignored", JSON, "no benchmark"),
        ("--baseline-lenient b", JSON, "no baseline `b`"),
    ] {
        let text =
            project.bench(&format!("{flags} scatter10/outsider"), &[setting, ("OUTRUN_FAIL_IF_SLOWER", "1")]);
        assert!(
            text.as_ref().unwrap_err().lines().any(|it| it.starts_with("error") && it.contains(cause)),
            "{text:?}"
        );
    }
}

fn the_largest_change_comes_first_and_the_overall_verdict_last() {
    let project = Project::new();
    project.bench("--quick -s a hall/outsider", &[]).unwrap();
    // At this threshold only the sleeping solver has changed.
    let flags = "-b a --noise-threshold 5 ^(hall|open)/(outsider|queue)";
    let text = project.bench(flags, &[("FAULT", "slow")]).unwrap();
    let rows = text.lines().skip_while(|line| !line.contains("Old ms")).skip(1);
    let rows = rows.map(|row| Vec::from_iter(row.split_whitespace())).filter(|row| row.len() > 7);
    let programs = Vec::from_iter(rows.map(|row| (row[0] == "overall", row[1])));
    assert_eq!(
        programs,
        [(false, "outsider"), (false, "outsider"), (true, "queue"), (true, "outsider"), (true, "all")]
    );
    assert!(text.contains(" 2 of 4 ") && !text.contains("Ranking"), "{text}");
}

fn a_script_can_use_the_verdict() {
    let project = Project::new();
    project.bench("--quick -s old hall/outsider", &[]).unwrap();
    // It sleeps for some thousand times what it takes to solve.
    let slower = [JSON, ("FAULT", "slow"), ("OUTRUN_FAIL_IF_SLOWER", "1")];
    let text = project.bench("-b old -s later hall/outsider", &slower).unwrap_err();
    assert_has(&text, &["OUTRUN_FAIL_IF_SLOWER is set", "baseline: outsider", "Saved this code as `later`"]);
    let mut json = project.json("run.json");
    json["changes"][0].as_object_mut().unwrap().remove("input");
    assert_eq!((&json["overall"], &json["overall"][0]["verdict"]), (&json["changes"], &"slower".into()));

    project.bench("-b old hall/outsider", &slower[..2]).unwrap();
    let text = project.bench("-b old --noise-threshold 1e9 --significance-level 0.01 hall/outsider", &slower);
    assert_has(&text.unwrap(), &["99% interval"]);
    assert_eq!(project.json("run.json")["criteria"]["confidence_level"], 0.99);
}

/// No interval can be narrow at this confidence, however quiet the machine.
fn a_run_that_cannot_tell_stops_at_the_cap_and_fails_the_gate() {
    let project = Project::new();
    project.bench("--quick -s old hall/outsider", &[]).unwrap();
    let run = |gate: &str| {
        let mut command =
            project.command(None, &[JSON, ("OUTRUN_SIZE", "9"), ("OUTRUN_FAIL_IF_SLOWER", gate)]);
        let text = outcome(
            command.args("--bench -n --quick -b old --significance-level 1e-300 hall/outsider".split(' ')),
        );
        (text, project.json("run.json")["inputs"][0]["timings"][0]["batches"].as_array().unwrap().len())
    };
    assert_has(&run("1").0.unwrap_err(), &["cap of 5 s", "too noisy"]);
    assert_eq!(project.json("run.json")["overall"][0]["verdict"], "unclear");
    assert!(matches!(run("0"), (Ok(_), 4)));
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
