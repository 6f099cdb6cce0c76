//! `report`, and the agreement of the docs with the stored results.

use crate::outrun_in;
use outrun::bench::results::{Results, Suite};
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

/// What `report` says when it records this run beside ours, and the README and the page on scaling that it leaves.
#[track_caller]
fn recorded(run: &Results) -> (String, String) {
    let (_folder, checkout) = copy_of_ours(true);
    checkout.leave(run).unwrap();
    let said = outrun_in(checkout.root(), &["report"], "").ok();
    assert!(!checkout.waiting(run.suite).exists());
    assert_eq!(Results::load(&checkout.stored(run.suite)).unwrap().inputs, run.inputs);
    (said, readme(&checkout) + &fs::read_to_string(checkout.root().join("docs/scaling.md")).unwrap())
}

/// Our run of this suite, with each of two programs' times under the other's name.
fn with_swapped(suite: Suite, names: [&str; 2]) -> Results {
    let mut run = stored(suite);
    for timing in run.inputs.iter_mut().flat_map(|input| &mut input.timings) {
        if let Some(index) = names.iter().position(|&name| name == timing.program) {
            timing.program = names[1 - index].to_owned();
        }
    }
    run
}

/// The cells of each row of a table that has this cell.
fn rows_with<'a>(page: &'a str, cell: &str) -> Vec<Vec<&'a str>> {
    let rows = page.lines().filter_map(|line| line.strip_prefix('|')?.strip_suffix('|'));
    rows.map(|row| Vec::from_iter(row.split('|').map(str::trim))).filter(|row| row.contains(&cell)).collect()
}

fn is_noted((said, readme): &(String, String), name: &str) -> bool {
    let has_note =
        |text: &str, start| text.lines().any(|line| line.starts_with(start) && line.contains(name));
    has_note(said, "note:") && has_note(readme, "> **Note:**")
}

#[test]
fn the_readme_docs_and_charts_agree_with_the_stored_results() {
    let (_folder, checkout) = copy_of_ours(true);
    assert!(Suite::all().iter().all(|&suite| checkout.stored(suite).exists()));
    let said = outrun_in(checkout.root(), &["report"], "").ok();
    assert!(!said.contains("wrote"), "out of date, so run `cargo run -- report`:\n{said}");
    assert!(!said.contains("note:"), "a pick or a written answer does not fit the stored results:\n{said}");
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
    assert!(
        message.contains("spread is ±12.0%") && message.contains("with nothing else running"),
        "{message}"
    );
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
fn a_race_that_the_default_pick_loses_lists_the_winner_first() {
    let report = recorded(&with_swapped(Suite::RouteRace, ["adaptive", "tiles"]));
    let solvers = Vec::from_iter(rows_with(&report.1, "cses1194").iter().map(|row| row[2]));
    assert_eq!(solvers, ["tiles", "bitset", "adaptive"]);
    assert!(is_noted(&report, "cses1194") && !is_noted(&report, "fire3"), "{}", report.0);
}

#[test]
fn a_default_solver_that_loses_is_not_called_the_best() {
    let report = recorded(&with_swapped(Suite::Bench, ["adaptive", "deque"]));
    let row = rows_with(&report.1, "adaptive").into_iter().find(|row| row[0] == "adaptive").unwrap();
    assert!(row[2].parse::<f64>().is_ok() && row[4].is_empty() && is_noted(&report, "adaptive"), "{row:?}");
}

#[test]
fn a_solver_that_the_program_lacks_is_never_left_out_in_silence() {
    let mut race = with_swapped(Suite::Race, ["tiles", "newer"]);
    race.sizes
        .iter_mut()
        .filter(|size| size.program == "tiles")
        .for_each(|size| size.program = "newer".into());
    let bench = with_swapped(Suite::Bench, ["tiles", "newer"]);
    for message in [&race, &bench].map(refusal_of) {
        assert!(
            message.contains("`newer`") && message.contains("cargo run --release -- report"),
            "{message}"
        );
    }
    // A stored run may have a solver that has since been removed.
    let (_folder, checkout) = copy_of_ours(true);
    bench.save(&checkout.stored(Suite::Bench)).unwrap();
    let report = (outrun_in(checkout.root(), &["report"], "").ok(), readme(&checkout));
    assert!(rows_with(&report.1, "newer").len() == 1 && is_noted(&report, "newer"), "{}", report.0);
}

#[test]
fn tables_from_two_machines_name_each_processor() {
    let mut run = stored(Suite::RouteRace);
    run.machine.cpu = "Another CPU".to_owned();
    let (_, page) = recorded(&run);
    let row_of = |cpu: &str| page.lines().find(|line| line.starts_with(&format!("| {cpu}"))).unwrap();
    let (theirs, ours) = (row_of("Another CPU"), row_of(&stored(Suite::Bench).machine.cpu[..3]));
    assert!(theirs.contains("cses1194") && !theirs.contains("ladder"), "{theirs}");
    assert!(ours.contains("ladder") && !ours.contains("cses1194") && !page.contains("one machine"), "{ours}");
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
fn an_answer_about_the_crates_is_shown_only_with_figures_that_fit_it() {
    for (names, question, has_figures) in [
        (["Vec of neighbours", "SmallVec of neighbours"], "Does smallvec beat `Vec`?", true),
        (["BitVec", "not measured"], "Does bitvec save time?", false),
    ] {
        let report = recorded(&with_swapped(Suite::Parts, names));
        let [row, other] = [question, "Is `VecDeque` slow?"].map(|it| rows_with(&report.1, it).remove(0));
        assert_eq!((row[2].contains('×'), row[3], other[3].is_empty()), (has_figures, "", false));
        assert!(is_noted(&report, question), "{}", report.0);
        let crates_without_words =
            ["bitvec", "smallvec", "rayon"].map(|name| report.1.contains(&format!("**{name}**:")));
        assert_eq!(crates_without_words, [!has_figures, has_figures, false]);
    }
}
