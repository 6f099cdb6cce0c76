//! The compiler that checks and builds exports.

use crate::judges::{Problem, JUDGE_FLAGS};
use anyhow::{ensure, Context, Result};
use outrun::internal::text::{ending, printable, quote};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

const JUDGE_TARGET: &str = "--target=x86_64-unknown-linux-gnu";
/// For a judge that builds for its own CPU: what any recent server has, and what one may have.
const LIKELY_CPU: &str = "-Ctarget-cpu=x86-64-v3";
const POSSIBLE_CPU: &str = "-Ctarget-cpu=icelake-server";

/// The one that `RUSTC` names, as for cargo. A nightly is made to refuse what a judge's stable would.
pub fn command() -> Command {
    as_stable(path())
}

/// The clippy that is installed beside it.
pub fn clippy() -> Command {
    as_stable(path().with_file_name("clippy-driver"))
}

fn path() -> PathBuf {
    std::env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or("rustc".into()).into()
}

fn as_stable(compiler: PathBuf) -> Command {
    let mut command = Command::new(compiler);
    command.env("RUSTC_BOOTSTRAP", "-1");
    command
}

/// What to call it in a message.
pub fn name() -> String {
    printable(&command().get_program().to_string_lossy())
}

/// For a whole program's source, where an executable or a solver was wanted.
pub fn advice_to_build(file: &str) -> String {
    let file = quote(file);
    printable(&format!(
        "Build it with `rustc -O --edition 2021 {file} -o mine`, and pass `-c ./mine` to race or stress."
    ))
}

fn answer_to(flags: &[&str]) -> Option<String> {
    let run = command().args(flags).output().ok().filter(|run| run.status.success())?;
    Some(String::from_utf8_lossy(&run.stdout).into_owned())
}

/// Such as `1.95.0`, or `None` if it does not run.
pub fn version() -> Option<String> {
    answer_to(&["--version"])?.split_whitespace().nth(1).map(printable)
}

/// Such as `unix` and `target_os="linux"`.
fn settings(flags: &[&str]) -> BTreeSet<String> {
    answer_to(&[&["--print=cfg"], flags].concat()).unwrap_or_default().lines().map(String::from).collect()
}

/// The further flags of each build that this problem's judges make, as far as this machine can.
pub fn builds(problem: Problem) -> Vec<&'static [&'static str]> {
    let can_match = problem.is_built_natively() && settings(&[]).contains("target_arch=\"x86_64\"");
    [&[][..]].into_iter().chain(can_match.then_some(&[LIKELY_CPU][..])).collect()
}

/// The settings that a judge may have and none of those builds has, or the other way round.
pub fn unchecked_settings(problem: Problem) -> BTreeSet<String> {
    let ours = BTreeSet::from_iter(builds(problem).into_iter().flat_map(settings));
    let theirs = settings(&[JUDGE_TARGET, POSSIBLE_CPU][..1 + usize::from(problem.is_built_natively())]);
    &ours ^ &theirs
}

/// The line and the words of each error in the first of the `builds` that fails.
pub fn errors_in(source: &str, edition: &str, builds: &[&[&str]]) -> Result<Vec<(usize, String)>> {
    let folder = folder_with(&[("export.rs", source)])?;
    let file = folder.path().join("export.rs");
    let scratch = folder.path().join("").to_string_lossy().into_owned();
    for &build in builds {
        // A whole build, since an index that is out of range is found only after type checking.
        let flags = ["--edition", edition, "--emit=link,dep-info", "--error-format=short", "--out-dir"];
        let run =
            command().args(&JUDGE_FLAGS[..2]).args(build).args(flags).args([folder.path(), &file]).output();
        let run = run.with_context(|| format!("cannot run `{}`", name()))?;
        if !run.status.success() {
            let said = String::from_utf8_lossy(&run.stderr).replace(&scratch, "");
            let errors = Vec::from_iter(said.lines().filter_map(|line| message_on(line, "error", build)));
            ensure!(!errors.is_empty(), "`{}` failed on the export:\n{}", name(), ending(&said).trim_end());
            return Ok(errors);
        }
    }
    let read = fs::read_to_string(file.with_extension("d")).context("rustc did not list what it read")?;
    let read = read.replace("\\ ", " ").replace(&scratch, "");
    Ok(read.lines().filter_map(|entry| only_on_this_machine(entry, source)).collect())
}

/// The line and the words of each warning of one `lint`, whatever the source allows, or `None` if the compiler does
/// not run. `settings` are clippy's.
pub fn warnings_in(
    compiler: fn() -> Command,
    source: &str,
    lint: &str,
    settings: &str,
    builds: &[&[&str]],
) -> Result<Option<Vec<(usize, String)>>> {
    let folder = folder_with(&[("export.rs", source), ("clippy.toml", settings)])?;
    let mut warnings = Vec::new();
    for &build in builds {
        let mut command = compiler();
        command.env("CLIPPY_CONF_DIR", folder.path()).args(JUDGE_FLAGS).args(build);
        command.args(["--cap-lints=allow", "--force-warn", lint, "--emit=metadata", "--error-format=short"]);
        let run = command.arg("--out-dir").args([folder.path(), &folder.path().join("export.rs")]).output();
        let Some(run) = run.ok().filter(|run| run.status.success()) else { return Ok(None) };
        let said =
            String::from_utf8_lossy(&run.stderr).replace(&*folder.path().join("").to_string_lossy(), "");
        warnings.extend(said.lines().filter_map(|line| message_on(line, "warning", build)));
        if !warnings.is_empty() {
            break;
        }
    }
    Ok(Some(warnings))
}

fn folder_with(files: &[(&str, &str)]) -> Result<TempDir> {
    let folder = tempfile::tempdir().context("cannot make a scratch folder")?;
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::write(&file, text).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(folder)
}

fn message_on(line: &str, level: &str, build: &[&str]) -> Option<(usize, String)> {
    let (number, rest) = line.strip_prefix("export.rs:")?.split_once(':')?;
    let words = rest.split_once(": ").map(|parts| parts.1).filter(|words| words.starts_with(level))?;
    let when = if build.is_empty() { "" } else { " (with AVX2, which Kattis turns on)" };
    Some((number.parse().ok()?, printable(words) + when))
}

/// An error, if this entry in rustc's list of what it read is another file, or a variable that is set.
fn only_on_this_machine(entry: &str, source: &str) -> Option<(usize, String)> {
    let name = match entry.strip_prefix("# env-dep:") {
        Some(variable) => variable.split_once('=')?.0,
        None => entry.strip_suffix(':').filter(|&file| file != "export.rs")?,
    };
    let line_with = |text: &str| source.lines().position(|line| line.contains(text));
    let line = line_with(&format!("\"{name}\"")).or(line_with("include")).map_or(0, |index| index + 1);
    Some((line, format!("error: `{}` is read from this machine, which a judge cannot do", printable(name))))
}
