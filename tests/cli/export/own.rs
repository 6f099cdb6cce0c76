//! A user's file as the solver.

use super::{assert_right, build_unoptimised, compiler, run};
use crate::{command_in, folder_with, outrun, Run};
use std::fs;
use std::path::Path;

const EXAMPLE: &str =
    concat!(include_str!("../../../starter/src/lib.rs"), "fn main() { outrun::bench::run(&[&Mine]) }\n");

/// Gives up at once, unless it starts on an exit.
const BODY: &str = "{
    fn name(&self) -> &str { \"mine\" }
    fn solve(&self, grid: &Grid) -> Option<Escape> {
        grid.exits().find(|&exit| exit == grid.runner()).map(|exit| Escape::new(1, exit))
    }
}
";
const IMPORTS: &str = "use outrun::{Escape, Grid, Solver};\n";

/// Checked by the compiler that the tests build with.
fn export(folder: &Path, arguments: &[&str]) -> Run {
    command_in(folder, &[&["export"], arguments].concat()).env("RUSTC", compiler()).output().unwrap().into()
}

/// The source, and what was said.
#[track_caller]
fn exported(folder: &Path, file: &str, format: &str) -> (String, String) {
    let Run { status, out, err } = export(folder, &["--solver", file, "--format", format]);
    assert_eq!(status, 0, "{err}");
    (out, err)
}

#[track_caller]
fn refusal(files: &[(&str, &str)]) -> String {
    let folder = folder_with(files);
    let message =
        export(folder.path(), &["--solver", files[0].0, "--format", "fire3", "-o", "out.rs"]).refused();
    assert!(!folder.path().join("out.rs").exists());
    message
}

fn mine() -> String {
    format!("pub struct Mine;\nimpl Solver for Mine {BODY}")
}

#[test]
fn the_example_goes_in_with_only_its_main_turned_off_and_is_right() {
    let (folder, text) =
        (folder_with(&[("mine.rs", EXAMPLE)]), EXAMPLE.replace("fn main", "#[cfg(any())] fn main"));
    for (format, limit) in [("boj3055", "50000"), ("boj5427", "99000"), ("cses1194", "40000")] {
        let source =
            export(folder.path(), &["--solver", "mine.rs", "--format", format, "--max-bytes", limit]).out;
        assert!(source.contains(&text) && source.contains("as they stand") == (format == "boj5427"));
        let program = build_unoptimised(folder.path(), &source);
        for workload in ["mixed", "doomed", "maze-long"] {
            let input = outrun(&["generate", workload, "--size", "70x91", "--format", format], "").ok();
            assert_right(&input, &run(&program, &input).ok());
        }
    }
}

#[test]
fn plain_tiles_exports_as_any_users_solver_does() {
    let folder = folder_with(&[("mine.rs", include_str!("../../../examples/plain_tiles.rs"))]);
    let input = outrun(&["generate", "mixed", "--size", "70x91", "--format", "cses1194"], "").ok();
    let (source, notes) = exported(folder.path(), "mine.rs", "cses1194");
    assert_eq!(notes, "");
    assert_right(&input, &run(&build_unoptimised(folder.path(), &source), &input).ok());
}

/// All in one crate, since building is what takes the time.
#[test]
fn the_users_text_keeps_its_meaning_and_may_use_any_name() {
    let root = "\u{FEFF}//! Caf\u{E9}.
        #![forbid(unsafe_code)]
        #![deny(warnings, elided_lifetimes_in_paths)]
        #![no_std]
        #![crate_name = \"mine\"]
        #[no_mangle] unsafe extern \"C\" fn main() {}
        extern crate alloc;
        extern crate outrun as theirs;
        #[cfg(test)] use rand::{seq::SliceRandom, Rng};
        #[cfg(test)] mod tests;
        #[test] fn is_right() { outrun::check(&Mine).unwrap(); proptest::x() }
        #[macro_export] macro_rules! one { () => { $crate::ONE } }
        #[allow(unused)] macro_rules! vec { () => {} }
        const ONE: u32 = Grid as u32 + 1;
        #[allow(non_upper_case_globals)] const Grid: u8 = 0;
        mod format { pub(crate) type Format = crate::theirs::Grid; }
        mod search;
        #[path = \"far/away.rs\"] mod near;";
    let search = "use outrun::*;
        mod help;
        #[derive(Default)] struct Mine<const N: usize>(());
        impl ::outrun::Solver for Mine<{ 1 + 1 }> {
            fn name(&self) -> &str { \"mine\" }
            fn solve(&self, grid: &crate::format::Format) -> Option<Escape> {
                Some(Escape::new(help::inner::two() + crate::near::beside::FIVE, grid.runner()))
            }
        }// end";
    let help = "pub(in crate::search) mod inner {
        use outrun::{self, Direction};
        pub fn two() -> u32 { *alloc::boxed::Box::new(crate::one!()) + Direction::Left as u32 + outrun::Direction::Up as u32 } }";
    let folder = folder_with(&[
        ("src/lib.rs", &root.replace('\n', "\r\n")),
        ("src/search.rs", search),
        ("src/search/help.rs", help),
        ("src/far/away.rs", "pub mod beside;"),
        ("src/far/beside.rs", "pub const FIVE: u32 = 5;"),
    ]);
    let (source, notes) = exported(folder.path(), "src/lib.rs", "fire3");
    assert_eq!(
        (run(&build_unoptimised(folder.path(), &source), "1 2\nJ.\n").ok().as_str(), notes.as_str()),
        ("7\n", "")
    );
}

#[test]
fn the_layers_are_there_for_a_solver_that_uses_them_and_for_no_other() {
    let bitset = include_str!("../../../src/solvers/bitset.rs").replace("use crate::", "use outrun::");
    let folder = folder_with(&[
        ("bits.rs", &(bitset + "const _: fn(&Grid, Layer) -> Vec<u64> = Grid::row_words;")),
        ("mine.rs", EXAMPLE),
    ]);
    assert!(!exported(folder.path(), "mine.rs", "fire3").0.contains("Layer"));
    let source =
        export(folder.path(), &["--solver", "bits.rs", "--format", "fire3", "--max-bytes", "99000"]).out;
    let input = outrun(&["generate", "mixed", "--size", "70"], "").ok();
    assert_right(&input, &run(&build_unoptimised(folder.path(), &source), &input).ok());
}

#[test]
fn what_may_surprise_gets_a_note_with_its_line() {
    let text = format!(
        "use outrun::{{bench, solve, Escape, Grid, Solver}};\nuse rand::{{Rng, seq::SliceRandom}};\nmod help;\n\
         fn f() {{ #[cfg(feature = \"trace\")] log::debug!(\"{{}}\", help::NEAR); }}\n\
         const FAST: bool = cfg!(not(feature = \"slow\"));\n#[cfg(all(test, feature = \"x\"))] mod tests;\n\
         {}fn main() {{ bench::run(&[&Mine]) }}",
        mine()
    );
    let folder =
        folder_with(&[("solver.rs", &text), ("help.rs", "pub const NEAR: u8 = 1;"), ("solver/help.rs", "")]);
    let (source, notes) = exported(folder.path(), "solver.rs", "cses1194");
    let wanted = [
        "warning: solver.rs, line 3: `mod help;` is taken from help.rs, and not solver/help.rs",
        "warning: solver.rs, line 4: a judge sets no feature",
        "warning: solver.rs, line 5: a judge sets no feature",
        "solver.rs, line 1: left out `bench`",
        "solver.rs, line 1: left out `solve`",
        "solver.rs, line 2: left out `rand::{Rng, seq::SliceRandom}`",
    ];
    assert!(
        notes.lines().count() == 6 && notes.lines().zip(wanted).all(|(note, it)| note.contains(it)),
        "{notes}"
    );
    assert!(source.contains("NEAR: u8"));
}

#[test]
fn what_cannot_be_exported_is_refused_with_its_name_and_line() {
    let (mine, deep) = (mine(), format!("const N: u8 = {}1{};", "(".repeat(3000), ")".repeat(3000)));
    let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/rustfmt.toml");
    for (second_line, wanted) in [
        ("use rayon::prelude::*;", &["mine.rs, line 2: error", "`rayon`"][..]),
        ("fn f(_: outrun::Sketch) {}", &["line 2: error", "`Sketch`", "of outrun only Direction"]),
        ("mod lost;", &["line 2: `mod lost;` is not inlined, since there is no lost.rs", "line 2: error"]),
        ("const T: &str = env!(\"PATH\");", &["line 2: error: `PATH` is read from this machine"]),
        (&format!("const T: &str = include_str!({absolute:?});"), &["line 2: error", "from this machine"]),
        ("#[no_mangle] pub fn f() -> u8 { [1; 4][4] }", &["line 2: error: this operation will panic"]),
        ("def solve(grid):", &["line 2: error"]),
        ("fn f() { ( }", &["line 2: this is not Rust"]),
        (&deep, &["line 2: brackets and modules are nested more than 256 deep"]),
        ("#[path = \"mine.rs\"] mod again;", &["nested more than 256 deep"]),
        (&"const _: u8 = 1;".repeat(130_000), &["your code alone is past the limit of 128000 bytes"]),
        (&mine.replace("Mine", "Other"), &["`Other` (mine.rs, line 3) and `Mine` (mine.rs, line 11)"]),
    ] {
        let message = refusal(&[("mine.rs", &format!("{IMPORTS}{second_line}\n{mine}"))]);
        assert!(wanted.iter().all(|words| message.contains(words)), "{message}");
    }
    let with_field = format!("{IMPORTS}impl Solver for Mine {BODY}struct Mine(u8);");
    assert!(refusal(&[("mine.rs", &with_field)]).contains("line 2: the solver must be a unit struct or"));
    assert!(refusal(&[("mine.rs", "struct Mine;")]).contains("mine.rs has no `impl Solver`"));
}

#[test]
fn an_error_is_placed_in_its_own_file_and_a_newer_edition_is_named() {
    let root = format!("{IMPORTS}mod a {{ }}\nmod help;\nconst A: u8 = \"a\";\n{}", mine());
    let message = refusal(&[("lib.rs", &root), ("help.rs", "mod b {\n}\nconst B: u8 = \"b\";")]);
    for words in ["\nlib.rs, line 4: error[E0308]", "\nhelp.rs, line 3: error[E0308]", "\n  const B: u8"] {
        assert!(message.contains(words) && !message.contains("2024"), "{message}");
    }
    let borrows = "fn sizes(grid: &Grid) -> impl Iterator<Item = usize> { grid.exits().map(|at| at.row) }";
    let message = refusal(&[("lib.rs", &format!("{IMPORTS}{borrows}\n{}", mine()))]);
    assert!(message.contains("lib.rs, line 2: error"), "{message}");
    assert_eq!(message.contains("It would build in edition 2024"), super::knows_2024());
}

#[test]
fn without_a_compiler_it_exports_and_says_so() {
    let folder = folder_with(&[("mine.rs", EXAMPLE)]);
    let mut command = command_in(folder.path(), &["export", "--solver", "mine.rs", "--format", "fire3"]);
    let run = Run::from(command.env("RUSTC", "./absent").output().unwrap());
    assert_eq!(
        (run.status, run.err.as_str()),
        (0, "outrun: Nothing was checked, since `./absent` does not run.\n")
    );
    assert!(run.out.contains("impl Solver for Mine"));
}

#[test]
fn an_export_never_replaces_the_solvers_own_file() {
    let folder = folder_with(&[("main.rs", EXAMPLE)]);
    let arguments = ["--solver", "main.rs", "--format", "fire3", "-o", "./main.rs"];
    assert!(export(folder.path(), &arguments).refused().contains("./main.rs, which is not an export"));
    assert_eq!(fs::read_to_string(folder.path().join("main.rs")).unwrap(), EXAMPLE);
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[test]
fn a_branch_that_a_judge_takes_is_built_or_else_named() {
    let with = |condition: &str| format!("{IMPORTS}#[cfg({condition})] const A: u8 = \"a\";\n{}", mine());
    let avx2 = with("target_feature = \"avx2\"");
    let message = refusal(&[("mine.rs", &avx2)]);
    assert!(message.contains("line 2: error") && message.contains("which Kattis turns on"), "{message}");
    let folder = folder_with(&[("a.rs", &avx2), ("b.rs", &with("any(windows, target_feature = \"aes\")"))]);
    assert_eq!(exported(folder.path(), "a.rs", "cses1194").1, "");
    let notes = exported(folder.path(), "b.rs", "fire3").1;
    assert!(notes.contains("b.rs, line 2: a judge may differ in `target_feature=\"aes\"`"), "{notes}");
}

#[test]
fn an_unstable_feature_is_refused_even_where_it_is_allowed_at_home() {
    let folder = folder_with(&[("a.rs", &format!("#![feature(never_type)]\n{IMPORTS}{}", mine()))]);
    let mut command = command_in(folder.path(), &["export", "--solver", "a.rs", "--format", "fire3"]);
    let message = Run::from(command.env("RUSTC_BOOTSTRAP", "1").output().unwrap()).refused();
    assert!(message.contains("a.rs, line 1: error[E0554]"), "{message}");
}
