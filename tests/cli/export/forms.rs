//! A long export takes the most readable form that fits.

use super::{assert_right, build_unoptimised, bytes_as_sent, run};
use crate::{outrun, Run};
use outrun::bench::results::{Results, Suite};
use outrun::internal::bench::ranking::standings;
use outrun::internal::bench::Checkout;
use std::fs;

fn within(format: &str, bytes: usize) -> Run {
    outrun(&["export", "--format", format, "--solver", "adaptive", "--max-bytes", &bytes.to_string()], "")
}

#[test]
fn each_form_gives_way_to_the_next_at_its_size_as_sent() {
    let folder = tempfile::tempdir().unwrap();
    let input = outrun(&["generate", "mixed", "--size", "90", "--format", "cses1194"], "").ok();
    let mut limit = 999_999;
    for form in ["as they stand", "without comments,", "or indentation"] {
        let source = within("cses1194", limit).ok();
        assert!(source.lines().nth(2).unwrap().contains(form), "{form} within {limit}");
        assert_eq!(source.contains("//! "), form == "as they stand");
        assert_right(&input, &run(&build_unoptimised(folder.path(), &source), &input).ok());

        let (_, place) = source.lines().nth(3).unwrap().split_once("`mod adaptive`, on line ").unwrap();
        let line = source.lines().nth(place.trim_end_matches('.').parse::<usize>().unwrap() - 1);
        assert!(line.unwrap().contains("mod adaptive"));

        // The header holds the limit, so the size can depend on its digits.
        let size = bytes_as_sent(&within("cses1194", bytes_as_sent(&source)).ok());
        assert!(within("cses1194", size).ok().contains(form));
        limit = size - 1;
    }
    let message = within("cses1194", limit).refused();
    for words in
        [format!("takes {} bytes", limit + 1), format!("the limit is {limit}"), "--solver bitset".to_owned()]
    {
        assert!(message.contains(&words), "{message}");
    }
    assert!(within("cses1194", 100).refused().contains("No built-in solver fits"));
}

#[test]
fn adaptive_fits_128_000_bytes_in_every_format_and_is_refused_below_that() {
    super::formats().for_each(|format| assert!(bytes_as_sent(&within(format, 128_000).ok()) <= 128_000));
    let way_forward = "`--solver deque` fits; `export --max-bytes` sets another limit";
    assert!(outrun(&["export", "--format", "coci06c1p4", "--solver", "adaptive"], "")
        .refused()
        .contains(way_forward));
}

#[test]
fn the_readable_form_is_the_librarys_text_under_the_name_typed() {
    let source = within("fire3", 999_999).ok();
    assert!(source.starts_with("// outrun export --format fire3 --solver adaptive "));
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solvers/tiles/window.rs");
    assert!(source.contains(&fs::read_to_string(file).unwrap().replace('\r', "")));
    let help = outrun(&["export", "--help"], "").ok();
    assert!(["fire2", "fire3", "slikar"].iter().all(|name| help.contains(name)), "{help}");
}

#[test]
fn with_no_solver_it_is_the_readmes_pick_or_the_next_that_fits() {
    let chosen = |flags: &[&str]| {
        let Run { out, err, .. } = outrun(&[&["export", "--format"], flags].concat(), "");
        let solver = out.split(' ').nth(6).unwrap().to_owned();
        assert!(err.contains(&format!("wrote {solver} ")), "{err}");
        solver
    };
    for format in ["fire3", "fire2", "slikar", "coci06c1p4", "cses1194"] {
        let rows = include_str!("../../../README.md")
            .lines()
            .filter_map(|row| row.split_once(&format!("| {format} | ")));
        let picks = Vec::from_iter(rows.filter_map(|(_, rest)| rest.split(' ').next()));
        assert_eq!(chosen(&[format]), picks[0]);
        assert_eq!(chosen(&[format, "--max-bytes", "20000"]), picks[picks.len() - 1]);
    }
}

#[test]
fn an_export_follows_the_reading_order() {
    let source = within("cses1194", 999_999).ok();
    let order = [
        "layout", "vector", "queue", "tiles", "lattice", "window", "turn", "notes", "adaptive", "walker",
        "few",
    ];
    assert!(order.map(|name| source.find(&format!("mod {name} {{")).unwrap()).is_sorted());
}

#[test]
fn the_default_export_says_how_it_reads_and_what_the_short_one_costs() {
    let checkout = Checkout::at(env!("CARGO_MANIFEST_DIR"));
    for (format, suite) in
        [("fire3", Suite::Race), ("fire2", Suite::CasesRace), ("cses1194", Suite::RouteRace)]
    {
        let race = Results::load(&checkout.stored(suite)).unwrap();
        let mean = |name| standings(&race).iter().find(|it| it.program == name).unwrap().mean_nanos;
        let Run { out, err, .. } = outrun(&["export", "--format", format], "");
        let (lines, cost) = (out.lines().count(), mean("bitset") / mean("adaptive"));
        for words in [&format!("{lines} lines"), "`unsafe`", "--solver bitset", &format!("{cost:.1} times")] {
            assert!(err.contains(words), "{words}: {err}");
        }
        assert_eq!(err.contains("without comments"), !out.contains("//! "), "{err}");
        assert_eq!(err.contains("indentation"), !out.contains("\n        "), "{err}");
    }
    let said = |flags: &[&str]| outrun(&[&["export", "--format"], flags].concat(), "").err;
    assert!(!said(&["fire3", "--max-bytes", "999999"]).contains("without"));
    assert!(!said(&["slikar"]).contains("--solver"));
}
