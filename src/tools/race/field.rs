//! Who races, and on what.

use crate::tools::process::{check_interrupt, Case, Program, Runner};
use crate::tools::solve::read_all;
use crate::tools::{export, files};
use crate::{Format, Workload};
use anyhow::{bail, Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What the judges are reported to use.
pub const JUDGE_FLAGS: [&str; 3] = ["-O", "--edition", "2021"];

pub const FLOOR_NAME: &str = "(read only)";
const FLOOR_SOURCE: &str = "#![no_main]
#[no_mangle]
pub extern \"C\" fn main() -> i32 {
    let mut buffer = [0; 32768];
    while let Ok(1..) = std::io::Read::read(&mut std::io::stdin(), &mut buffer) {}
    0
}
";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Export,
    User,
    Floor,
}

pub struct Entrant {
    pub name: String,
    pub origin: Origin,
    pub program: Program,
}

pub struct Course {
    pub name: String,
    pub path: PathBuf,
    pub case: Case,
}

/// Builds every export and the floor.
pub fn build_entrants(runner: &Runner, format: Format) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for name in export::exportable() {
        let words = vec![compile(runner, name, &export::export(format, name)?)?.into()];
        let program = Program { command: export::command(format, name), words };
        entrants.push(Entrant { name: name.to_owned(), origin: Origin::Export, program });
    }
    let program = Program {
        command: FLOOR_NAME.to_owned(),
        words: vec![compile(runner, "floor", FLOOR_SOURCE)?.into()],
    };
    entrants.push(Entrant { name: FLOOR_NAME.to_owned(), origin: Origin::Floor, program });
    Ok(entrants)
}

fn compile(runner: &Runner, name: &str, source: &str) -> Result<PathBuf> {
    let source = runner.store(&format!("{name}.rs"), source.as_bytes())?;
    let executable = source.with_extension("");
    let run = Command::new("rustc").args(JUDGE_FLAGS).arg(&source).arg("-o").arg(&executable).output();
    check_interrupt()?;
    let run = run.context("cannot run `rustc`, which builds the exports; install Rust, or add it to PATH")?;
    if !run.status.success() {
        bail!("`rustc` failed on {name}:\n{}", String::from_utf8_lossy(&run.stderr).trim_end());
    }
    Ok(executable)
}

/// One input for each workload, at the judge's full size.
pub fn workload_courses(runner: &Runner, format: Format) -> Result<Vec<Course>> {
    let course = |workload: &Workload| {
        check_interrupt()?;
        let grid = workload.generate(format.max_side, format.max_side, Workload::DEFAULT_SEED, format)?;
        let case = Case::new(format, vec![grid]);
        let path = runner.store(&format!("{}.in", workload.name()), &case.input())?;
        Ok(Course { name: workload.name().to_owned(), path, case })
    };
    Workload::all().iter().map(course).collect()
}

/// A folder's inputs. With no `format`, the first one decides it.
pub fn folder_courses(folder: &Path, mut format: Option<Format>) -> Result<Vec<Course>> {
    let course = |(name, path): (String, PathBuf)| {
        let (input, label) = files::open(Some(&path))?;
        let (grids, found) = read_all(input, format).context(label)?;
        format = Some(found);
        let case = match ["out", "ans"]
            .map(|ending| path.with_extension(ending))
            .iter()
            .find(|path| path.exists())
        {
            Some(answer) => {
                let bytes = fs::read(answer).with_context(|| format!("cannot read {}", answer.display()))?;
                // `decode` follows a byte-order mark, so UTF-16 works too.
                Case { format: found, grids, expected: encoding_rs::UTF_8.decode(&bytes).0.into_owned() }
            }
            None => Case::new(found, grids),
        };
        Ok(Course { name, path, case })
    };
    files::inputs_in(folder)?.into_iter().map(course).collect()
}
