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

/// The source, and the notes that came before the line that says how it was checked.
#[track_caller]
fn exported_with(folder: &Path, file: &str, format: &str, flags: &[&str]) -> (String, String) {
    let Run { status, out, err } = export(folder, &[&["--solver", file, "--format", format], flags].concat());
    assert_eq!(status, 0, "{err}");
    let (notes, last_line) = err.rsplit_once("outrun: wrote ").unwrap();
    assert!(last_line.contains(" with rustc "), "{err}");
    (out, notes.to_owned())
}

#[track_caller]
fn exported(folder: &Path, file: &str, format: &str) -> (String, String) {
    exported_with(folder, file, format, &[])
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
    let folder = folder_with(&[("mine.rs", EXAMPLE)]);
    let text = EXAMPLE.replace('\r', "").replace("fn main", "#[cfg(any())] fn main");
    for (format, flags) in [
        ("boj3055", &[][..]),
        ("boj5427", &[]),
        ("cses1194", &[]),
        ("boj5427", &["--fast-reader"]),
        ("cses1194", &["--fast-reader", "--max-bytes", "40000"]),
    ] {
        let source =
            export(folder.path(), &[&["--solver", "mine.rs", "--format", format], flags].concat()).out;
        assert!(source.contains(&text) && source.contains("as they stand") == (flags.len() == 1));
        let our_lines = source.lines().count() - text.lines().count();
        assert_eq!(our_lines <= 255 && !source.contains("unsafe"), flags.is_empty(), "{our_lines} lines");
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
    for flags in [&[][..], &["--fast-reader"]] {
        let (source, notes) = exported_with(folder.path(), "src/lib.rs", "fire3", flags);
        assert_eq!(notes, "");
        assert_eq!(run(&build_unoptimised(folder.path(), &source), "1 2\nJ.\n").ok(), "7\n");
    }
}

#[test]
fn our_part_holds_only_what_the_solver_uses() {
    let bitset = include_str!("../../../src/solvers/bitset.rs").replace("use crate::", "use outrun::");
    let folder = folder_with(&[("bits.rs", &bitset), ("mine.rs", EXAMPLE)]);
    let optional = ["enum Layer", "fn block_words", "fn row_words", "fn apply", "fn initial", "fn moves_to"];
    for (file, format, wanted) in [
        ("mine.rs", "fire3", &["fn apply"][..]),
        ("mine.rs", "cses1194", &["fn apply", "fn moves_to"]),
        ("bits.rs", "cses1194", &["enum Layer", "fn block_words"]),
    ] {
        let source = exported(folder.path(), file, format).0;
        assert_eq!(Vec::from_iter(optional.into_iter().filter(|it| source.contains(it))), wanted, "{file}");
    }
    let long = |file| export(folder.path(), &["--solver", file, "--format", "fire3", "--fast-reader"]).out;
    assert!(!long("mine.rs").contains("Layer"));
    let input = outrun(&["generate", "mixed", "--size", "70"], "").ok();
    assert_right(&input, &run(&build_unoptimised(folder.path(), &long("bits.rs")), &input).ok());
}

/// By a method call, by a path and through a macro.
#[test]
fn all_that_a_solver_may_use_is_in_both_kinds_of_export() {
    let text = "use outrun::{Direction, Escape, Grid, Layer, Position, Solver};
        use std::collections::{BTreeSet, HashSet};
        macro_rules! ask { ($grid:expr, $what:ident) => { $grid.$what() } }
        pub struct Mine;
        impl Solver for Mine {
            fn name(&self) -> &str { \"mine\" }
            fn solve(&self, grid: &Grid) -> Option<Escape> {
                assert!(grid.clone() == *grid && !format!(\"{grid:?}\").is_empty());
                let layers = HashSet::from([Layer::Floor, Layer::Hazards, Layer::Exits]);
                let ones = |words: Vec<u64>| words.iter().map(|word| word.count_ones()).sum::<u32>();
                let bits: u32 = layers.iter().map(|&it| ones(Grid::row_words(grid, it)) + ones(grid.block_words(it))).sum();
                let cells: BTreeSet<Position> = grid.hazards().chain(grid.exits()).chain(ask!(grid, den)).collect();
                let ways = Direction::ALL.iter().filter(|way| grid.is_floor(way.opposite().apply(grid.runner())));
                let letters: u32 = ways.map(|way| way.r#initial() as u32).sum();
                let sizes = grid.rows() + grid.cols() + grid.floor_in_row(0).len() + Grid::MAX_CELLS / Grid::MAX_SIDE;
                let escape = Escape::new(bits + letters + (cells.len() + sizes) as u32, grid.runner());
                assert_eq!((escape.exit, self.name()), (grid.runner(), \"mine\"));
                Some(escape)
            }
        }";
    let folder = folder_with(&[("mine.rs", text)]);
    // Twice 5 of floor, 1 hazard and 2 exits; R and U; 4 cells; 2 + 4 + 4 + 268.
    let expected = 16 + u32::from(b'R') + u32::from(b'U') + 4 + 278;
    for flags in [&[][..], &["--fast-reader"]] {
        let (source, _) = exported_with(folder.path(), "mine.rs", "slikar", flags);
        let program = build_unoptimised(folder.path(), &source);
        assert_eq!(run(&program, "2 4\n.SD.\n*.XX\n").ok(), format!("{expected}\n"));
    }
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
        notes.lines().count() == 6
            && notes.lines().zip(wanted).all(|(note, it)| note.replace('\\', "/").contains(it)),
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
    let edited = super::source("fire3", "queue") + "// mine\n";
    assert!(refusal(&[("main.rs", &edited)]).contains("main.rs is already an export"));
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

#[cfg(unix)]
#[test]
fn a_race_takes_either_reader_and_says_who_searched_twice() {
    let queue = include_str!("../../../src/solvers/queue.rs").replace("use crate::", "use outrun::");
    let folder = folder_with(&[("mine.rs", EXAMPLE), ("queue.rs", &queue), ("tests/1.in", "1 2\nA.\n")]);
    let race = |flags: &[&str]| {
        let arguments = ["race", "--format", "cses1194", "-d", "tests", "--time-limit", "60", "--json"];
        let Run { status, out, err } = crate::outrun_in(folder.path(), &[&arguments, flags].concat(), "");
        assert_eq!(status, 0, "{err}");
        (serde_json::from_str::<serde_json::Value>(&out).unwrap(), err)
    };
    let (json, notes) = race(&["--solver", "mine.rs,queue.rs"]);
    assert!(json["submit_short"].is_null(), "the best of all is short");
    assert!(
        notes.contains("mine.rs has no `solve_with_route`") && !notes.contains("queue.rs has"),
        "{notes}"
    );
    let (json, _) = race(&["--solver", "queue.rs", "--fast-reader"]);
    assert_eq!(json["submit"]["command"], "outrun export --format cses1194 --solver queue.rs --fast-reader");
    assert!(json["programs"][0]["size"]["lines"].as_u64().unwrap() > 1000);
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

/// With the compiler on the path, which is newer than the judges' and has clippy beside it.
#[test]
fn what_the_judges_older_library_lacks_is_refused_at_its_line() {
    let export = |code: &str, format: &str| {
        let folder = folder_with(&[(
            "a.rs",
            &format!("#![allow(warnings, clippy::all)]\n{code}\n{IMPORTS}{}", mine()),
        )]);
        let arguments = ["export", "--solver", "a.rs", "--format", format];
        Run::from(command_in(folder.path(), &arguments).env_remove("RUSTC").output().unwrap())
    };
    for (code, words) in [
        ("fn f() -> bool { Some(1).is_none_or(|it| it > 0) }", "stable since 1.82"),
        ("fn f() { [1].first_chunk::<1>(); }", "stable since 1.77"),
        ("const N: usize = size_of::<u8>();", "`size_of` needs `use std::mem::size_of`"),
        ("use std::mem::align_of_val; mod m { fn f() { vec![align_of_val(&1)]; } }", "`align_of_val` needs"),
    ] {
        let message = export(code, "cses1194").refused();
        let wanted = ["CSES is reported to have Rust 1.75", "a.rs, line 2: error", words];
        assert!(wanted.iter().all(|it| message.contains(it)), "{message}");
    }
    let imported = "fn f() { [1].first_chunk::<1>(); std::mem::size_of_val(&1); }
        mod a { use std::mem::size_of; const N: usize = size_of::<u8>(); mod b { use super::*; const N: usize = size_of::<u8>(); } }
        mod c { use std::mem::*; const N: usize = align_of::<u8>(); }
        mod d { fn size_of() {} fn f() { size_of() } }";
    let Run { status, err, .. } = export(imported, "fire3");
    assert!(status == 0 && err.lines().count() == 1, "{err}");
    assert!(err.contains("which is newer than Kattis's 1.78: newer syntax was not looked for"), "{err}");
}

#[test]
fn an_unstable_feature_is_refused_even_where_it_is_allowed_at_home() {
    let folder = folder_with(&[("a.rs", &format!("#![feature(never_type)]\n{IMPORTS}{}", mine()))]);
    let mut command = command_in(folder.path(), &["export", "--solver", "a.rs", "--format", "fire3"]);
    let message = Run::from(command.env("RUSTC_BOOTSTRAP", "1").output().unwrap()).refused();
    assert!(message.contains("a.rs, line 1: error[E0554]"), "{message}");
}

#[cfg(unix)]
#[test]
fn a_warning_of_clippys_counts_in_any_wording() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder_with(&[
        ("a.rs", &format!("{IMPORTS}{}", mine())),
        ("bin/rustc", "#!/bin/sh\nexec rustc \"$@\"\n"),
        ("bin/clippy-driver", "#!/bin/sh\necho 'export.rs:9:1: warning: too recent' >&2\n"),
    ]);
    for tool in ["bin/rustc", "bin/clippy-driver"] {
        fs::set_permissions(folder.path().join(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = command_in(folder.path(), &["export", "--solver", "a.rs", "--format", "fire3"]);
    let message = Run::from(command.env("RUSTC", "bin/rustc").output().unwrap()).refused();
    assert!(message.contains("a.rs, line ") && message.contains("error: too recent"), "{message}");
}

#[test]
fn a_generic_solver_is_exported_with_the_default_that_the_refusal_advises() {
    let body = BODY.replace("new(1,", "new(N as u32,");
    let text =
        |declaration: &str| format!("{IMPORTS}{declaration}\nimpl<const N: usize> Solver for Mine<N> {body}");
    let advised = "struct Mine<const N: usize = 8>;";
    let message = refusal(&[("mine.rs", &text("struct Mine<const N: usize>;"))]);
    assert!(message.contains("mine.rs, line 3") && message.contains(advised), "{message}");
    for declaration in [advised, "#[derive(Default)] struct Mine<const N: usize = 8>(());"] {
        let folder = folder_with(&[("mine.rs", &text(declaration))]);
        let program = build_unoptimised(folder.path(), &exported(folder.path(), "mine.rs", "fire3").0);
        assert_eq!(run(&program, "1 2\nJ.\n").ok(), "8\n");
    }
}
