//! What the command line and the environment ask of a run.

use crate::bench::console::{self, note};
use crate::bench::plan::flags::Flags;
use crate::bench::plan::settings::Settings;
use crate::bench::results::file::Suite;
use crate::bench::results::verdicts::Criteria;
use crate::environment::{output_of, variable};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use regex::Regex;
use std::io::{Error, Result};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    List,
    Test,
    Profile(Duration),
    /// Compares stored samples.
    Load,
    Time,
}

pub struct Options {
    pub suite: Suite,
    pub mode: Mode,
    pub flags: Flags,
    pub settings: Settings,
    pattern: Option<Regex>,
}

impl Options {
    /// Ends the process on `--help`, or on a flag or a value that it refuses.
    pub fn from_command_line(suite: Suite) -> Result<Options> {
        let matches = Flags::command().try_get_matches().unwrap_or_else(|error| {
            _ = error.print();
            std::process::exit(if error.kind() == ErrorKind::ValueValidation { 1 } else { error.exit_code() })
        });
        let options = Options::new(suite, &matches, Settings::from_environment()?)?;
        options.notes(&matches).iter().for_each(|text| note(text));
        if variable("CARGO_CRITERION_PORT").is_some() {
            note("cargo-criterion gets no samples, since outrun does its own timing. For JSON, set OUTRUN_JSON=FILE");
        }
        if options.draws_report() && options.flags.plotting_backend.as_deref() == Some("gnuplot") {
            let missing =
                "--plotting-backend gnuplot needs gnuplot, which does not run; `plotters` is built in";
            output_of("gnuplot", &["--version"]).ok_or(Error::other(missing))?;
        }
        Ok(options)
    }

    fn new(suite: Suite, matches: &ArgMatches, settings: Settings) -> Result<Options> {
        let flags = Flags::from_arg_matches(matches).map_err(Error::other)?;
        let mode = match flags.profile_time {
            _ if flags.list => Mode::List,
            _ if flags.only_checks() => Mode::Test,
            Some(seconds) => Mode::Profile(Duration::from_secs_f64(seconds)),
            None if flags.load_baseline.is_some() && suite != Suite::Why => Mode::Load,
            None => Mode::Time,
        };
        let compile = |filter: &String| {
            let exact = format!("^{}$", regex::escape(filter));
            Regex::new(if flags.exact { &exact } else { filter }).map_err(|error| {
                let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
                Error::other(format!("the filter `{filter}` is not a regular expression: {cause}"))
            })
        };
        let pattern = flags.filter.as_ref().map(compile).transpose()?;
        Ok(Options { suite, mode, flags, settings, pattern })
    }

    /// A line for each flag and setting that was given and does nothing here.
    fn notes(&self, matches: &ArgMatches) -> Vec<String> {
        let is_given = |id: &&clap::Id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        let flags = matches.ids().filter(is_given).map(|id| ("--", id.as_str().replace('_', "-")));
        let variables =
            ["SIZE", "SEED", "GRIDS", "JSON", "FAIL_IF_SLOWER"].map(|end| format!("OUTRUN_{end}"));
        let variables = variables.into_iter().filter(|name| variable(name).is_some()).map(|name| ("", name));
        let explain = |(dashes, name): (&str, String)| {
            self.why_idle(&name).map(|reason| format!("{dashes}{name} does nothing here: {reason}"))
        };
        flags.chain(variables).filter_map(explain).collect()
    }

    pub fn baseline(&self) -> Option<&str> {
        self.flags.baseline.as_deref().or(self.flags.baseline_lenient.as_deref())
    }

    pub fn criteria(&self) -> Criteria {
        let Flags { confidence_level, significance_level, noise_threshold, .. } = self.flags;
        let levels = confidence_level.into_iter().chain(significance_level.map(|level| 1.0 - level));
        Criteria {
            confidence_level: levels.reduce(f64::max).unwrap_or(Criteria::USUAL.confidence_level),
            noise_threshold: noise_threshold.unwrap_or(Criteria::USUAL.noise_threshold),
        }
    }

    /// `cargo test` builds without optimisation, and nobody waits minutes for it.
    pub fn wants_small_grids(&self) -> bool {
        !self.flags.bench && self.settings.size.is_none() && self.settings.grids.is_none()
    }

    pub fn prints_bencher(&self) -> bool {
        self.flags.output_format.as_deref() == Some("bencher")
    }

    pub fn draws_report(&self) -> bool {
        let Flags { quick, noplot, discard_baseline, .. } = self.flags;
        self.mode == Mode::Time && self.suite != Suite::Why && !(quick || noplot || discard_baseline)
    }

    /// Says how far the run has got.
    pub fn progress(&self, text: &str, is_new_stage: bool) {
        if !self.flags.quiet {
            console::progress(text, is_new_stage);
        }
    }

    /// With an example of a name that exists.
    pub fn matches_nothing(&self, input: &str, program: &str) -> Error {
        if self.pattern.is_none() {
            return Error::other("--skip leaves nothing");
        }
        let skipped = if self.flags.skip.is_empty() { "" } else { " that --skip leaves" };
        Error::other(format!(
            "the filter `{}` matches nothing{skipped}. It is a regular expression over names such as `{input}/{program}`; \
             --list alone shows them all",
            self.flags.filter.as_deref().unwrap_or_default(),
        ))
    }

    pub fn selects(&self, input: &str, program: &str) -> bool {
        let name = format!("{input}/{program}");
        let is_skipped = |skip: &String| if self.flags.exact { name == *skip } else { name.contains(skip) };
        self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(&name))
            && !self.flags.skip.iter().any(is_skipped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> std::result::Result<(Options, Vec<String>), String> {
        let words = ["bench", "--bench"].into_iter().chain(line.split(' '));
        let matches = Flags::command().try_get_matches_from(words).map_err(|error| error.to_string())?;
        let options = Options::new(Suite::Bench, &matches, Settings::default()).map_err(|e| e.to_string())?;
        let notes = options.notes(&matches).into_iter().filter(|note| note.starts_with("--")).collect();
        Ok((options, notes))
    }

    fn options(line: &str) -> Options {
        parse(line).unwrap().0
    }

    #[test]
    fn a_flags_value_is_not_the_filter() {
        for line in
            ["--baseline old maze", "maze --baseline=old --colour never", "-b old maze", "-vbold maze"]
        {
            let options = options(line);
            assert_eq!((options.baseline(), options.flags.filter.as_deref()), (Some("old"), Some("maze")));
        }
    }

    #[test]
    fn filters_match_input_and_program() {
        assert!(options("maze.*/tiles").selects("maze-long", "tiles"));
        assert!(options("--exact a/(b)").selects("a", "(b)"));
        assert!(!options("--exact a/b").selects("a", "bc"));
        let left = |line| ["(b)", "bc", "d"].map(|program| options(line).selects("a", program));
        assert_eq!(
            [left("--skip (b --skip /d"), left("--exact --skip a/b --skip a/d")],
            [[false, true, false], [true, true, false]]
        );
    }

    #[test]
    fn a_refusal_names_the_flag() {
        for (line, words) in [
            ("(parse", "the filter `(parse` is not a regular expression: unclosed group"),
            ("-s ../x", "'--save-baseline <NAME>': expected a name such as `before`"),
            ("--sample-size 3", "'--sample-size <N>': expected a number from 10 to 65535"),
            ("--confidence-level 95", "'--confidence-level <X>': expected a number between 0 and 1"),
            ("--significance-level 0", "'--significance-level <X>'"),
            ("--noise-threshold NaN", "'--noise-threshold <X>'"),
            ("--nresamples 0", "'--nresamples <N>'"),
            ("--profile-time 0.5", "'--profile-time <SECONDS>'"),
            ("--discard-baseline -b a", "'--discard-baseline' cannot be used with '--baseline <NAME>'"),
        ] {
            let message = parse(line).err().unwrap();
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn a_flag_that_does_nothing_gets_a_note() {
        for (line, idle) in [
            ("--warm-up-time 1 --nresamples 2000 -v -n", "--warm-up-time"),
            ("--test-threads 1 --noise-threshold 5 --confidence-level 0.9", "--test-threads"),
            ("-b a -s b --noise-threshold 5 --format terse", "--format"),
            ("--quick --output-format bencher --nresamples 2000", "--nresamples"),
            ("--test -s a --nocapture", "--save-baseline"),
            ("--list --ignored --format terse -b a", "--baseline"),
            ("--load-baseline a -b b --measurement-time 1", "--measurement-time"),
            ("-n --plotting-backend plotters", "--plotting-backend"),
        ] {
            let notes = parse(line).unwrap().1;
            assert!(notes.len() == 1 && notes[0].starts_with(&format!("{idle} does nothing")), "{notes:?}");
        }
    }

    #[test]
    fn the_stricter_level_holds() {
        let level = |line| options(line).criteria().confidence_level;
        assert_eq!(
            ["x", "--confidence-level 0.5", "--significance-level 0.25"].map(level),
            [0.95, 0.5, 0.75]
        );
        assert_eq!(level("--confidence-level 0.5 --significance-level 0.25"), 0.75);
    }
}
