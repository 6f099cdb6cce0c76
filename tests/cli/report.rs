//! `report`, and the agreement of the docs with the stored results.

use crate::outrun_in;
use outrun::tools::results::checkout::Checkout;
use outrun::tools::results::{Results, Suite};
use outrun::tools::{catalogue, race, report};
use std::fs;
use tempfile::TempDir;

fn ours() -> Checkout {
    Checkout(env!("CARGO_MANIFEST_DIR").into())
}

fn stored(suite: Suite) -> Results {
    Results::load(&ours().stored(suite)).unwrap()
}

fn copy_of_ours() -> (TempDir, Checkout) {
    let folder = tempfile::tempdir().unwrap();
    ["docs", "data/results", "data/charts"]
        .iter()
        .for_each(|name| fs::create_dir_all(folder.path().join(name)).unwrap());
    for name in ["Cargo.toml", "README.md", "docs/benchmarks.md", "docs/scaling.md"] {
        fs::copy(ours().0.join(name), folder.path().join(name)).unwrap();
    }
    let checkout = Checkout(folder.path().to_owned());
    (folder, checkout)
}

fn readme(checkout: &Checkout) -> String {
    fs::read_to_string(checkout.0.join("README.md")).unwrap()
}

#[test]
fn the_readme_docs_and_charts_agree_with_the_stored_results() {
    for (path, text) in report::render(&ours().0, &Suite::ALL.map(stored)).unwrap() {
        let is_current = fs::read_to_string(&path).unwrap().lines().eq(text.lines());
        assert!(is_current, "{} is out of date: run `cargo run -- report`", path.display());
    }
}

#[test]
fn the_recorded_race_supports_the_default_export() {
    assert_eq!(race::best_export(&stored(Suite::Race)), Some(catalogue::default_solver()));
}

#[test]
fn a_full_run_is_stored_and_shown_with_names_as_text() {
    let (_folder, checkout) = copy_of_ours();
    let mut run = stored(Suite::Race);
    let name = "./a|b <img> <!-- end of race --> *x*";
    run.inputs.iter_mut().for_each(|input| input.timings[0].program = name.to_owned());
    checkout.leave(&run, true).unwrap();
    assert!(outrun_in(&checkout.0.join("docs"), &["report"], "")
        .ok()
        .contains("recorded the last full race run"));
    assert_eq!(Results::load(&checkout.stored(Suite::Race)).unwrap(), run);
    let written = readme(&checkout);
    assert!(written.contains(r"| ./a\|b \<img\> \<!-- end of race --\> \*x\* |"), "{written}");
    assert!(fs::read_to_string(checkout.0.join("data/charts/race.svg"))
        .unwrap()
        .contains("./a|b &lt;img&gt;"));
    outrun_in(&checkout.0, &["report"], "").ok();
    assert_eq!(readme(&checkout), written);
}

#[test]
fn a_partial_run_is_refused() {
    let (_folder, checkout) = copy_of_ours();
    checkout.leave(&stored(Suite::Bench), false).unwrap();
    assert!(outrun_in(&checkout.0, &["report"], "").refused().contains("the last bench run was partial"));
    assert_eq!(readme(&checkout), readme(&ours()));
}

#[test]
fn nothing_is_written_unless_everything_can_be() {
    let (_folder, checkout) = copy_of_ours();
    let mut run = stored(Suite::Bench);
    run.inputs[0].timings[0].nanos.q3 = 1e12;
    run.inputs[0].timings[0].nanos.median = 1e12;
    checkout.leave(&run, true).unwrap();
    fs::write(checkout.0.join("docs/benchmarks.md"), "no markers").unwrap();
    assert!(outrun_in(&checkout.0, &["report"], "").refused().contains("cannot update docs/benchmarks.md"));
    assert_eq!(readme(&checkout), readme(&ours()));
    assert!(checkout.waiting(Suite::Bench).exists() && !checkout.stored(Suite::Bench).exists());
}

#[test]
fn a_newer_format_and_a_folder_that_is_no_checkout_are_explained() {
    let (_folder, checkout) = copy_of_ours();
    fs::write(checkout.stored(Suite::Bench), r#"{"format_version": 99}"#).unwrap();
    assert!(outrun_in(&checkout.0, &["report"], "")
        .refused()
        .contains("bench.json: it has format version 99"));
    assert!(crate::outrun(&["report"], "").refused().contains("needs a checkout"));
}

/// The file is frozen: every later outrun must open it whole.
#[test]
fn format_version_1_opens_whole() {
    let path = ours().0.join("tests/results-v1.json");
    let json = |text: String| serde_json::from_str::<serde_json::Value>(&text).unwrap();
    assert_eq!(json(Results::load(&path).unwrap().to_json()), json(fs::read_to_string(&path).unwrap()));
}
