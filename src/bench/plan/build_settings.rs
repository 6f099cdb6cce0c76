//! How the running bench was built.
//!
//! Cargo tells a build script the level of optimisation and the compiler's flags. The rest of a profile it tells
//! nobody, so that is read from where it is set: cargo's command line, `Cargo.toml` and the environment.

use crate::bench::plan::cargo::Cargo;
use crate::limits::child::sample;
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, UpdateKind};
use toml::{Table, Value};

/// Such as `incremental=true, opt-level=3`. A setting that is not named is cargo's own.
pub fn describe(cargo: &Cargo) -> String {
    let manifest = cargo.root_manifest().and_then(|path| fs::read_to_string(path).ok()?.parse().ok());
    let (mut settings, mut words) = (BTreeMap::new(), Vec::new());
    match manifest.zip(cargos_arguments()) {
        Some((manifest, arguments)) => {
            settings = settings_of(&manifest, &profile_in(&arguments));
            words.extend(values_of(&arguments, "--config").map(|value| format!("--config {value}")));
        }
        None => words.push("the rest of the profile unknown".to_owned()),
    }
    settings.insert("opt-level".to_owned(), env!("BUILD_OPT_LEVEL").to_owned());
    words.extend(Some(env!("BUILD_RUSTFLAGS").to_owned()).filter(|flags| !flags.is_empty()));
    Vec::from_iter(settings.iter().map(|(key, value)| format!("{key}={value}")).chain(words)).join(", ")
}

/// Up to `--`, if it was cargo that started this process.
fn cargos_arguments() -> Option<Vec<String>> {
    let (this, asked) =
        (sysinfo::get_current_pid().ok()?, ProcessRefreshKind::nothing().with_cmd(UpdateKind::Always));
    let parent = sample(ProcessesToUpdate::Some(&[this]), asked).process(this)?.parent()?;
    let system = sample(ProcessesToUpdate::Some(&[parent]), asked);
    let (program, arguments) = system.process(parent)?.cmd().split_first()?;
    let arguments = arguments.iter().map(|word| word.to_string_lossy().into_owned());
    (Path::new(program).file_stem()? == "cargo").then(|| arguments.take_while(|word| word != "--").collect())
}

fn values_of<'a>(arguments: &'a [String], flag: &'a str) -> impl Iterator<Item = &'a str> {
    arguments.iter().enumerate().filter_map(move |(index, word)| match word.strip_prefix(flag)? {
        "" => arguments.get(index + 1).map(String::as_str),
        rest => rest.strip_prefix('='),
    })
}

fn profile_in(arguments: &[String]) -> String {
    let has = |words: [&str; 2]| arguments.iter().any(|word| words.contains(&word.as_str()));
    let usual = match () {
        _ if has(["--release", "-r"]) => "release",
        _ if has(["test", "t"]) => "test",
        _ => "bench",
    };
    values_of(arguments, "--profile").next().unwrap_or(usual).to_owned()
}

/// Those of a profile, over those of the one that it inherits from.
fn settings_of(manifest: &Table, name: &str) -> BTreeMap<String, String> {
    let mut own =
        manifest.get("profile").and_then(|all| all.get(name)?.as_table().cloned()).unwrap_or_default();
    let inherits = own.remove("inherits");
    let mut settings = match (name, inherits.as_ref().and_then(Value::as_str)) {
        ("bench", None) => settings_of(manifest, "release"),
        ("test", None) => settings_of(manifest, "dev"),
        (_, parent) => parent.map(|parent| settings_of(manifest, parent)).unwrap_or_default(),
    };
    settings.extend(own.into_iter().filter_map(|(key, value)| match value {
        Value::String(text) => Some((key, text)),
        Value::Boolean(switch) => Some((key, switch.to_string())),
        Value::Integer(number) => Some((key, number.to_string())),
        Value::Table(packages) if key == "package" => {
            Some(("package-overrides".to_owned(), packages.len().to_string()))
        }
        _ => None,
    }));
    let prefix = format!("CARGO_PROFILE_{}_", name.to_uppercase().replace('-', "_"));
    settings.extend(env::vars_os().filter_map(|(variable, value)| {
        let key = variable.to_str()?.strip_prefix(&prefix)?.to_lowercase().replace('_', "-");
        Some((key, value.into_string().ok()?))
    }));
    settings.extend(
        env::var("CARGO_INCREMENTAL").map(|value| ("incremental".to_owned(), (value == "1").to_string())),
    );
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_profile_is_the_one_that_cargo_was_asked_for_with_what_it_inherits() {
        let manifest =
            "[profile.release]\nlto = 'fat'\ncodegen-units = 4\n[profile.bench]\ncodegen-units = 1";
        let settings = |line: &str| {
            let profile = profile_in(&Vec::from_iter(line.split(' ').map(String::from)));
            let settings = settings_of(&manifest.parse().unwrap(), &profile);
            ["lto", "codegen-units"].map(|key| settings.get(key).cloned().unwrap_or_default()).join(" ")
        };
        let lines = ["bench", "bench --profile release", "bench --profile=dev", "test --release"];
        assert_eq!(lines.map(settings), ["fat 1", "fat 4", " ", "fat 4"]);
    }
}
