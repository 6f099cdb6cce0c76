//! What the command line and the environment ask of a run.
//!
//! Criterion checks the flags and prints the help. It keeps their values to
//! itself, so the ones that shape the sampling are read again here.

use regex::Regex;
use std::env;
use std::io::{Error, Result};
use std::path::{Component, Path, PathBuf};

/// Criterion's flags that take a value, which must not be mistaken for the filter.
const WITH_VALUE: &str = "color save-baseline baseline baseline-lenient format profile-time load-baseline \
    sample-size warm-up-time measurement-time nresamples noise-threshold confidence-level significance-level \
    plotting-backend output-format";

pub struct Options {
    /// Each flag by its long name, with its value or an empty one.
    flags: Vec<(String, String)>,
    pub filter: Option<String>,
    pattern: Option<Regex>,
}

impl Options {
    pub fn from_command_line() -> Result<Options> {
        Options::parse(env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()))
    }

    fn parse(arguments: impl IntoIterator<Item = String>) -> Result<Options> {
        let (mut flags, mut filter) = (Vec::new(), None);
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let Some((name, attached)) = flag(&argument) else {
                filter = Some(argument);
                continue;
            };
            let needs_value = attached.is_empty() && WITH_VALUE.split(' ').any(|known| known == name);
            let value = if needs_value { arguments.next().unwrap_or_default() } else { attached.to_owned() };
            flags.push((name.to_owned(), value));
        }
        let mut options = Options { flags, filter, pattern: None };
        if let Some(filter) = &options.filter {
            let exact = format!("^{}$", regex::escape(filter));
            let pattern =
                Regex::new(if options.has("exact") { &exact } else { filter }).map_err(|error| {
                    let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
                    Error::other(format!("the filter `{filter}` is not a regular expression: {cause}"))
                })?;
            options.pattern = Some(pattern);
        }
        options.check_values()?;
        Ok(options)
    }

    /// Criterion would panic on these, or write outside its folder.
    fn check_values(&self) -> Result<()> {
        for (flag, value) in &self.flags {
            let is_plain = |part| matches!(part, Component::Normal(_));
            let (is_sound, wanted) = match flag.as_str() {
                "save-baseline" | "baseline" | "baseline-lenient" | "load-baseline" => (
                    !value.is_empty() && Path::new(value).components().all(is_plain),
                    "a name such as `before`",
                ),
                "sample-size" => {
                    (value.parse().is_ok_and(|count: u16| count >= 10), "a number from 10 to 65535")
                }
                "measurement-time" | "warm-up-time" => (
                    value.parse().is_ok_and(|seconds: f64| (1e-6..=1e6).contains(&seconds)),
                    "seconds, from 0.000001 to 1000000",
                ),
                _ => continue,
            };
            if !is_sound {
                return Err(Error::other(format!("--{flag} needs {wanted}, not `{value}`")));
            }
        }
        Ok(())
    }

    pub fn value(&self, flag: &str) -> Option<&str> {
        self.flags.iter().find(|(name, _)| name == flag).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    /// False where criterion only tests, lists, profiles or reloads.
    pub fn is_timing(&self) -> bool {
        let others = ["test", "list", "profile-time", "load-baseline", "ignored"];
        self.has("bench") && !others.iter().any(|flag| self.has(flag))
    }

    /// With an example of a name that exists.
    pub fn matches_nothing(&self, input: &str, program: &str) -> Error {
        Error::other(format!(
            "the filter `{}` matches nothing. It is a regular expression over names such as `{input}/{program}`; \
             --list alone shows them all",
            self.filter.as_deref().unwrap_or_default(),
        ))
    }

    pub fn selects(&self, input: &str, program: &str) -> bool {
        self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(&format!("{input}/{program}")))
    }
}

/// The long name and any attached value, if `argument` is a flag.
fn flag(argument: &str) -> Option<(&str, &str)> {
    if let Some(long) = argument.strip_prefix("--") {
        return Some(long.split_once('=').unwrap_or((long, "")));
    }
    let mut letters = argument.strip_prefix('-')?.trim_start_matches(['v', 'n']).chars();
    let name = match letters.next() {
        Some('s') => "save-baseline",
        Some('b') => "baseline",
        Some('c') => "color",
        _ => "",
    };
    Some((name, letters.as_str().trim_start_matches('=')))
}

/// An environment variable, unless it is unset or empty.
pub fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The calling crate's target folder. Cargo puts benchmarks in `TARGET/PROFILE/deps`.
pub fn target_folder() -> Result<PathBuf> {
    let executable = env::current_exe()?;
    let is_cargos = executable.parent().is_some_and(|at| at.ends_with("deps") || at.ends_with("examples"));
    match executable.ancestors().nth(3) {
        Some(target) if is_cargos => Ok(target.to_owned()),
        _ => std::path::absolute(setting("CARGO_TARGET_DIR").unwrap_or("target".into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Options> {
        Options::parse(line.split(' ').map(String::from))
    }

    #[test]
    fn a_flags_value_is_not_the_filter() {
        for line in ["--baseline old maze", "maze --baseline=old", "-b old maze", "-vbold --quick maze"] {
            let options = parse(line).unwrap();
            assert_eq!((options.value("baseline"), options.filter.as_deref()), (Some("old"), Some("maze")));
        }
    }

    #[test]
    fn filters_match_input_and_program() {
        assert!(parse("maze.*/tiles").unwrap().selects("maze-long", "tiles"));
        assert!(parse("--exact a/(b)").unwrap().selects("a", "(b)"));
        assert!(!parse("--exact a/b").unwrap().selects("a", "bc"));
    }

    #[test]
    fn bad_values_are_named() {
        let message = |line| parse(line).err().unwrap().to_string();
        assert_eq!(message("(parse"), "the filter `(parse` is not a regular expression: unclosed group");
        assert_eq!(message("-s ../x"), "--save-baseline needs a name such as `before`, not `../x`");
        assert_eq!(message("--sample-size 3"), "--sample-size needs a number from 10 to 65535, not `3`");
    }
}
