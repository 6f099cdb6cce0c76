//! `report`, and the agreement of the docs with the stored results.

use crate::outrun_in;
use outrun::bench::results::{Input, Results, Suite};
use outrun::internal::bench::Checkout;
use std::fs;
use tempfile::TempDir;

fn ours() -> Checkout {
    Checkout::at(env!("CARGO_MANIFEST_DIR"))
}

fn stored(suite: Suite) -> Results {
    Results::load(&ours().stored(suite)).unwrap()
}

/// Our pages, and with `has_data` our results and charts too.
fn copy_of_ours(has_data: bool) -> (TempDir, Checkout) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["", "docs", "data/results", "data/charts"] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
        let files = fs::read_dir(ours().root().join(name)).unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|path| path.is_file() && (has_data || !name.starts_with("data"))) {
            fs::copy(&file, folder.path().join(name).join(file.file_name().unwrap())).unwrap();
        }
    }
    let checkout = Checkout::at(folder.path());
    (folder, checkout)
}

fn readme(checkout: &Checkout) -> String {
    fs::read_to_string(checkout.root().join("README.md")).unwrap()
}

/// Why `report` refuses this waiting run. It must leave the README as it was, and the run waiting.
#[track_caller]
fn refusal_of(run: &Results) -> String {
    let (_folder, checkout) = copy_of_ours(false);
    checkout.leave(run).unwrap();
    let message = outrun_in(checkout.root(), &["report"], "").refused();
    assert_eq!(readme(&checkout), readme(&ours()));
    assert!(checkout.waiting(run.suite).exists());
    message
}

#[test]
fn the_readme_docs_and_charts_agree_with_the_stored_results() {
    let (_folder, checkout) = copy_of_ours(true);
    assert!(Suite::all().iter().all(|&suite| checkout.stored(suite).exists()));
    let said = outrun_in(checkout.root(), &["report"], "").ok();
    assert!(!said.contains("wrote"), "out of date, so run `cargo run -- report`:\n{said}");
}

#[test]
fn a_full_run_is_stored_and_shown_with_names_as_text() {
    let (_folder, checkout) = copy_of_ours(false);
    let mut run = stored(Suite::Race);
    let name = "./a|b <img> <!-- end of race --> *x*";
    run.inputs.iter_mut().for_each(|input| input.timings[0].program = name.to_owned());
    checkout.leave(&run).unwrap();
    assert!(outrun_in(&checkout.root().join("docs"), &["report"], "")
        .ok()
        .contains("recorded the last full race run"));
    assert_eq!(Results::load(&checkout.stored(Suite::Race)).unwrap(), run);
    let page = || fs::read_to_string(checkout.root().join("docs/results.md")).unwrap();
    let written = page();
    assert!(written.contains(r"| ./a\|b \<img\> \<!-- end of race --\> \*x\* |"), "{written}");
    outrun_in(checkout.root(), &["report"], "").ok();
    assert_eq!(page(), written);
}

#[test]
fn a_noisy_run_is_refused() {
    let mut run = stored(Suite::Bench);
    for timing in run.inputs.iter_mut().flat_map(|input| &mut input.timings) {
        (timing.nanos.q1, timing.nanos.q3) = (0.9 * timing.nanos.median, 1.14 * timing.nanos.median);
    }
    let message = refusal_of(&run);
    assert!(message.contains("spread is ±12%") && message.contains("with nothing else running"), "{message}");
}

#[test]
fn nothing_is_written_unless_everything_can_be() {
    let (_folder, checkout) = copy_of_ours(false);
    let mut run = stored(Suite::Bench);
    // The ladder loses a row.
    run.inputs.iter_mut().for_each(|input| input.timings.retain(|timing| timing.program != "parallel"));
    checkout.leave(&run).unwrap();
    let results = fs::read(checkout.root().join("docs/results.md")).unwrap();
    fs::write(checkout.root().join("docs/results.md"), "no markers").unwrap();
    assert!(outrun_in(checkout.root(), &["report"], "").refused().contains("cannot update docs/results.md"));
    assert_eq!(readme(&checkout), readme(&ours()));
    assert!(checkout.waiting(Suite::Bench).exists() && !checkout.stored(Suite::Bench).exists());

    fs::write(checkout.root().join("docs/results.md"), results).unwrap();
    outrun_in(checkout.root(), &["report"], "").ok();
    assert!(readme(&ours()).contains("| parallel |") && !readme(&checkout).contains("| parallel |"));
}

#[test]
fn a_race_that_the_default_pick_loses_is_refused() {
    let mut run = stored(Suite::RouteRace);
    run.inputs.iter_mut().for_each(|input| input.timings.retain(|timing| timing.program != "adaptive"));
    let message = refusal_of(&run);
    assert!(
        message.contains("would submit tiles and bitset, but for cses1194 `export` picks adaptive and"),
        "{message}"
    );
}

#[test]
fn a_newer_format_and_a_folder_that_is_no_checkout_are_explained() {
    let (_folder, checkout) = copy_of_ours(false);
    fs::write(checkout.stored(Suite::Bench), r#"{"format_version": 99}"#).unwrap();
    assert!(outrun_in(checkout.root(), &["report"], "")
        .refused()
        .contains("bench.json: it has format version 99"));
    assert!(crate::outrun(&["report"], "").refused().contains("needs a checkout"));
}

/// The files are frozen: every later outrun must open them whole.
#[test]
fn every_released_format_version_opens_whole() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let frozen =
        |version| fs::read_to_string(ours().root().join(format!("tests/results-v{version}.json"))).unwrap();
    let opened = |text: &str| {
        let folder = crate::folder_with(&[("run.json", text)]);
        json(&Results::load(&folder.path().join("run.json")).unwrap().to_json())
    };
    for text in (1..=5).map(frozen) {
        let mut migrated = json(&text.replace(r#""same", "too_noisy": true"#, r#""unclear""#));
        migrated["format_version"] = 5.into();
        assert_eq!(opened(&text), migrated);
    }
    let without_the_flag = frozen(2).replace("1.25", "0.75").replace("slower", "same");
    assert_eq!(opened(&without_the_flag)["changes"][0]["verdict"], "unclear");
    assert_eq!(
        opened(&frozen(3).replace("noisy\": true", "noisy\": false"))["overall"][0]["verdict"],
        "same"
    );
}

#[test]
fn a_run_that_contradicts_an_answer_about_the_crates_is_refused() {
    let refusal = |change: fn(&mut Input)| {
        let mut run = stored(Suite::Parts);
        run.inputs.iter_mut().for_each(change);
        refusal_of(&run)
    };
    let swapped = refusal(|input| {
        for timing in &mut input.timings {
            match timing.program.as_str() {
                "Vec of neighbours" => timing.program.insert_str(0, "Small"),
                "SmallVec of neighbours" => timing.program = "Vec of neighbours".to_owned(),
                _ => {}
            }
        }
    });
    assert!(
        swapped.contains("does not fit the README's words \"Does smallvec beat `Vec`? Yes.\""),
        "{swapped}"
    );
    let missing = refusal(|input| input.timings.retain(|timing| timing.program != "BitVec"));
    assert!(missing.contains("no figure for \"Does bitvec save time?\""), "{missing}");
}
