//! The compiler that checks and builds exports.

use crate::judges::reported_rust;
use crate::text::ending;
use anyhow::{ensure, Context, Result};
use outrun::bench::text::printable;
use outrun::Format;
use std::fs;
use std::process::Command;

/// What the judges are reported to use.
pub const JUDGE_FLAGS: [&str; 3] = ["-O", "--edition", "2021"];

/// The one that `RUSTC` names, as for cargo.
pub fn command() -> Command {
    Command::new(std::env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or("rustc".into()))
}

/// What to call it in a message.
pub fn name() -> String {
    printable(&command().get_program().to_string_lossy())
}

/// Such as `1.95.0`, or `None` if it does not run.
pub fn version() -> Option<String> {
    let run = command().arg("--version").output().ok().filter(|run| run.status.success())?;
    String::from_utf8_lossy(&run.stdout).split_whitespace().nth(1).map(printable)
}

/// The line and the words of each error that a judge would meet in `source`.
pub fn errors_in(source: &str, edition: &str) -> Result<Vec<(usize, String)>> {
    let folder = tempfile::tempdir().context("cannot make a scratch folder")?;
    let file = folder.path().join("export.rs");
    fs::write(&file, source).with_context(|| format!("cannot write {}", file.display()))?;
    let flags = ["-O", "--edition", edition, "--emit=metadata,dep-info", "--error-format=short", "--out-dir"];
    let run = command().args(flags).args([folder.path(), &file]).output();
    let run = run.with_context(|| format!("cannot run `{}`", name()))?;

    let scratch = folder.path().join("").to_string_lossy().into_owned();
    if run.status.success() {
        let read = fs::read_to_string(file.with_extension("d")).context("rustc did not list what it read")?;
        let read = read.replace("\\ ", " ").replace(&scratch, "");
        return Ok(read.lines().filter_map(|entry| only_on_this_machine(entry, source)).collect());
    }
    let error = |line: &str| {
        let (number, rest) = line.strip_prefix("export.rs:")?.split_once(':')?;
        let words = rest.split_once(": ").map(|parts| parts.1).filter(|words| words.starts_with("error"))?;
        Some((number.parse().ok()?, printable(words)))
    };
    let errors =
        Vec::from_iter(String::from_utf8_lossy(&run.stderr).replace(&scratch, "").lines().filter_map(error));
    ensure!(!errors.is_empty(), "`{}` failed on the export:\n{}", name(), ending(&run.stderr).trim_end());
    Ok(errors)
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

/// How much it means that this `version` accepted an export.
pub fn assurance(version: &str, format: Format) -> String {
    let checked = format!("Checked with rustc {version}, in edition 2021");
    let Some((judge, minor)) = reported_rust(format) else { return checked + "." };
    let is_newer = version.split('.').nth(1).and_then(|ours| ours.parse().ok()) > Some(minor);
    let way = format!(
        " To check with that: `rustup toolchain install 1.{minor}`, \
         then run this again with RUSTC=\"$(rustup which rustc --toolchain 1.{minor})\"."
    );
    format!("{checked}; {judge} is reported to have 1.{minor}.{}", if is_newer { &way } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_newer_compiler_gets_advice() {
        assert_eq!(
            assurance("1.78.0", Format::BOJ4179),
            "Checked with rustc 1.78.0, in edition 2021; Kattis is reported to have 1.78."
        );
        assert!(assurance("1.78.0", Format::CSES1194).ends_with("rustup which rustc --toolchain 1.75)\"."));
        assert!(assurance("1.100.0-nightly", Format::BOJ3055).contains("toolchain install 1.78"));
        assert_eq!(assurance("1.95.0", Format::UVA11624), "Checked with rustc 1.95.0, in edition 2021.");
    }
}
