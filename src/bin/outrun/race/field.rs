//! Who races: the exports, the user's programs, and one that only reads.

use crate::export;
use crate::process::{check_interrupt, Launcher, Program};
use anyhow::{bail, Context, Result};
use outrun::bench::results::Size;
use outrun::Format;
use std::process::Command;

/// What the judges are reported to use.
pub const JUDGE_FLAGS: [&str; 3] = ["-O", "--edition", "2021"];

const FLOOR_NAME: &str = "(read only)";
const FLOOR_SOURCE: &str = "fn main() {
    let mut buffer = [0; 32768];
    while let Ok(1..) = std::io::Read::read(&mut std::io::stdin(), &mut buffer) {}
}
";

#[derive(Clone, PartialEq, Eq)]
pub enum Origin {
    Export(Size),
    User,
    Floor,
}

/// Builds these exports, then the floor.
pub fn build(
    launcher: &Launcher,
    format: Format,
    solvers: &[String],
) -> Result<Vec<(String, Origin, Program)>> {
    let mut built = Vec::new();
    for name in
        export::exportable().filter(|name| solvers.is_empty() || solvers.iter().any(|chosen| chosen == name))
    {
        let source = export::export(format, name)?;
        let program = compile(launcher, name, &source, export::command(format, name))?;
        built.push((name.to_owned(), Origin::Export(Size::of(name, &source)), program));
    }
    let floor = compile(launcher, "floor", FLOOR_SOURCE, FLOOR_NAME.to_owned())?;
    built.push((FLOOR_NAME.to_owned(), Origin::Floor, floor));
    Ok(built)
}

fn compile(launcher: &Launcher, name: &str, source: &str, command: String) -> Result<Program> {
    let source = launcher.store(&format!("{name}.rs"), source.as_bytes())?;
    let executable = source.with_extension("");
    let run = Command::new("rustc").args(JUDGE_FLAGS).arg(&source).arg("-o").arg(&executable).output();
    check_interrupt()?;
    let run = run.context("cannot run `rustc`, which builds the exports; install Rust, or add it to PATH")?;
    if !run.status.success() {
        bail!("`rustc` failed on {name}:\n{}", String::from_utf8_lossy(&run.stderr).trim_end());
    }
    Ok(Program { command, words: vec![executable.into()] })
}
