//! Who races: the exports, the user's programs, and one that only reads.

use crate::export::{self, Exported, Order, TooLarge};
use crate::judges::JUDGE_FLAGS;
use crate::process::{check_interrupt, cpu_nanos_of_children, CommandLine, Launcher};
use crate::race::lane::{Lane, FLOOR_NAME};
use crate::rustc;
use crate::text::note;
use anyhow::{bail, Context, Result};
use outrun::bench::results::Size;
use outrun::internal::text::printable;

const FLOOR_SOURCE: &str = "fn main() {
    let mut buffer = [0; 32768];
    while let Ok(1..) = std::io::Read::read(&mut std::io::stdin(), &mut buffer) {}
}
";

/// Each of these solvers, or of every built-in one. The user's files come last.
pub fn exports(order: Order, solvers: &[String]) -> Result<Vec<Exported>> {
    let is_chosen = |name: &&str| solvers.is_empty() || solvers.iter().any(|chosen| chosen == name);
    let mut names = Vec::from_iter(export::exportable().filter(is_chosen));
    for file in solvers {
        if !names.contains(&file.as_str()) {
            names.push(file);
        }
    }
    let mut exports = Vec::new();
    for name in names {
        match order.export(Some(name)) {
            Ok(export) => exports.push(export),
            Err(error) if error.is::<TooLarge>() && solvers.is_empty() => {
                note(&format!("left out of the race: {error}"))
            }
            Err(error) => return Err(error),
        }
    }
    for Exported { solver, .. } in exports.iter().filter(|export| export.searches_twice) {
        note(&format!(
            "{} has no `solve_with_route` of its own, so its times include a second search for the moves",
            printable(solver)
        ));
    }
    Ok(exports)
}

/// Builds the exports, then the floor.
pub fn build(launcher: &Launcher, order: Order, exports: Vec<Exported>, courses: usize) -> Result<Vec<Lane>> {
    let mut built = Vec::new();
    for Exported { solver: name, source, .. } in exports {
        let (file, command) = (format!("export{}", built.len()), order.command(&name));
        let (mut size, before) = (Size::of(&name, &source), cpu_nanos_of_children());
        let program = compile(launcher, &file, &source, command)?;
        size.compile_nanos = cpu_nanos_of_children().zip(before).map(|(after, before)| after - before);
        built.push(Lane::new(name, program, Some(size), courses));
    }
    let floor = compile(launcher, "floor", FLOOR_SOURCE, FLOOR_NAME.to_owned())?;
    built.push(Lane::new(FLOOR_NAME.to_owned(), floor, None, courses));
    Ok(built)
}

pub fn compile(launcher: &Launcher, name: &str, source: &str, command: String) -> Result<CommandLine> {
    let source = launcher.store(&format!("{name}.rs"), source.as_bytes())?;
    let executable = source.with_extension("");
    let run = rustc::command().args(JUDGE_FLAGS).arg(&source).arg("-o").arg(&executable).output();
    check_interrupt()?;
    let run = run.with_context(|| {
        format!("cannot run `{}`, which builds the exports; install Rust, or set RUSTC", rustc::name())
    })?;
    if !run.status.success() {
        bail!(
            "`{}` failed on what `{command}` writes:\n{}",
            rustc::name(),
            String::from_utf8_lossy(&run.stderr).trim_end()
        );
    }
    Ok(CommandLine { command, words: vec![executable.into()] })
}
