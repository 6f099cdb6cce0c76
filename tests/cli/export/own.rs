//! A user's file as the solver.

use super::{assert_right, build, formats, run};
use crate::{folder_with, outrun, outrun_in, Run};
use std::fs;
use std::path::Path;

const EXAMPLE: &str = include_str!("../../../examples/own_solver.rs");

/// Gives up at once, unless it starts on an exit.
const BODY: &str = "{
    fn name(&self) -> &str { \"mine\" }
    fn solve(&self, grid: &Grid) -> Option<Escape> {
        grid.exits().find(|&exit| exit == grid.runner()).map(|exit| Escape::new(1, exit))
    }
}
";
const IMPORTS: &str = "use outrun::{Escape, Grid, Solver};\n";

fn export_in(folder: &Path, file: &str, format: &str) -> Run {
    outrun_in(folder, &["export", "--solver", file, "--format", format], "")
}

#[test]
fn the_example_goes_in_unchanged_and_is_right_in_every_format() {
    let folder = folder_with(&[("mine.rs", EXAMPLE)]);
    for format in formats() {
        let source = export_in(folder.path(), "mine.rs", format).ok();
        assert!(source.contains(EXAMPLE));
        let program = build(folder.path(), &source);
        for workload in ["mixed", "doomed", "maze-long"] {
            let input = outrun(&["generate", workload, "--size", "70x91", "--format", format], "").ok();
            assert_right(&input, &run(&program, &input).ok());
        }
    }
}

#[test]
fn only_the_librarys_part_is_squeezed() {
    let folder = folder_with(&[("mine.rs", EXAMPLE)]);
    let arguments = ["export", "--solver", "mine.rs", "--format", "cses1194", "--max-bytes", "27000"];
    let source = outrun_in(folder.path(), &arguments, "").ok();
    assert!(source.contains("sources squeezed") && source.contains(EXAMPLE));
    let input = outrun(&["generate", "mixed", "--size", "70", "--format", "cses1194"], "").ok();
    assert_right(&input, &run(&build(folder.path(), &source), &input).ok());
}

#[test]
fn files_as_people_write_them_build() {
    let mine = format!("pub struct Mine;\nimpl Solver for Mine {BODY}");
    let tests =
        "#[cfg(test)]\nmod tests;\n#[test]\nfn is_right() { outrun::check(&Mine).unwrap(); proptest::x() }\n";
    let crates: [&[(&str, &str)]; 5] = [
        &[("src/lib.rs", &format!("\u{FEFF}//! Caf\u{E9}.\n#![forbid(unsafe_code)]\n{IMPORTS}{mine}{tests}").replace('\n', "\r\n"))],
        &[("src/lib.rs", &format!("use outrun::*;\n#[derive(Default)]\nstruct Mine(Vec<u8>);\nimpl Solver for Mine {BODY}// end"))],
        &[("src/lib.rs", &format!("use outrun::{{bench, Escape, Grid, Solver}};\n{mine}fn main() {{ bench::run(&[&Mine]) }}"))],
        &[("src/lib.rs", &format!("{IMPORTS}{mine}struct Format;\nmod grid {{ fn f() -> crate::Format {{ crate::Format }} }}"))],
        &[
            ("src/lib.rs", "pub mod search;\nconst LIMIT: u8 = 1;\n"),
            ("src/search.rs", &format!("{IMPORTS}mod help;\n{mine}")),
            ("src/search/help.rs", "pub const TWICE: u8 = 2 * crate::LIMIT;"),
        ],
    ];
    for files in crates {
        let folder = folder_with(files);
        let program = build(folder.path(), &export_in(folder.path(), "src/lib.rs", "fire3").ok());
        assert_eq!(run(&program, "1 2\nJ.\n").ok(), "1\n", "{files:?}");
    }
}

#[test]
fn what_cannot_be_exported_is_refused_with_its_name_and_line() {
    let mine = format!("struct Mine;\nimpl Solver for Mine {BODY}");
    for (second_line, wanted) in [
        (format!("use rayon::prelude::*;\n{mine}"), "mine.rs, line 2: `rayon` is another crate"),
        (format!("fn f() {{ dbg!(rand::random::<u8>()); }}\n{mine}"), "line 2: `rand` is another crate"),
        (format!("use outrun::Sketch;\n{mine}"), "line 2: `outrun::Sketch` cannot be exported"),
        (
            format!("fn f(grid: &Grid) {{ outrun::solve(grid); }}\n{mine}"),
            "line 2: `outrun::solve` cannot be",
        ),
        (format!("mod lost;\n{mine}"), "line 2: `mod lost;` cannot be inlined"),
        (
            format!("const T: &str = include_str!(\"t\");\n{mine}"),
            "line 2: `include_str!` reads this machine",
        ),
        (format!("def solve(grid):\n{mine}"), "line 2: this is not Rust"),
        (format!("impl Solver for Mine {BODY}struct Mine(u8);"), "line 2: `Mine` must be a unit struct or"),
        (
            format!("{mine}{}", mine.replace("Mine", "Other")),
            "`Mine` (mine.rs, line 3) and `Other` (mine.rs, line 10)",
        ),
        ("struct Mine;".to_owned(), "mine.rs has no `impl Solver`"),
    ] {
        let folder = folder_with(&[("mine.rs", &format!("{IMPORTS}{second_line}"))]);
        let arguments = ["export", "--solver", "mine.rs", "--format", "fire3", "-o", "main.rs"];
        let message = outrun_in(folder.path(), &arguments, "").refused();
        assert!(message.contains(wanted), "{message}");
        assert!(!folder.path().join("main.rs").exists());
    }
}

#[test]
fn an_export_never_replaces_the_solvers_own_file() {
    let folder = folder_with(&[("main.rs", EXAMPLE)]);
    let arguments = ["export", "--solver", "main.rs", "--format", "fire3", "-o", "./main.rs"];
    assert!(outrun_in(folder.path(), &arguments, "").refused().contains("the solver's own source"));
    assert_eq!(fs::read_to_string(folder.path().join("main.rs")).unwrap(), EXAMPLE);
}
