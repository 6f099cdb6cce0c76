//! The `OUTRUN_*` variables.

use crate::bench::environment::{path_in, variable};
use crate::bench::plan::flags::number;
use crate::bench::text::size;
use crate::check::allowance::{TimeLimit, STACK_MEGABYTES};
use std::io::{Error, Result};
use std::path::PathBuf;

#[derive(Default)]
pub struct Settings {
    pub size: Option<(usize, usize)>,
    pub seed: Option<u64>,
    pub grids: Option<PathBuf>,
    pub json: Option<PathBuf>,
    pub time_limit: TimeLimit,
    pub megabytes: Option<u64>,
    pub fails_if_slower: bool,
}

impl Settings {
    pub fn from_environment() -> Result<Settings> {
        let switch = |text: &str| match text.trim() {
            "1" => Ok(true),
            "0" => Ok(false),
            _ => Err("expected 1 or 0"),
        };
        Ok(Settings {
            size: parsed("OUTRUN_SIZE", size)?,
            seed: parsed("OUTRUN_SEED", |text| number(text, |_| true, "expected a whole number from 0"))?,
            grids: path_in("OUTRUN_GRIDS"),
            json: path_in("OUTRUN_JSON"),
            time_limit: TimeLimit::from_environment().map_err(Error::other)?,
            megabytes: parsed("OUTRUN_MEMORY_LIMIT", |text| {
                number(text, |&it| it > 0, "expected whole megabytes, from 1")
            })?,
            fails_if_slower: parsed("OUTRUN_FAIL_IF_SLOWER", switch)?.unwrap_or(false),
        })
    }

    /// At most half of a given memory limit, so that endless recursion is not taken for a leak.
    pub fn stack_megabytes(&self) -> u64 {
        self.megabytes.map_or(STACK_MEGABYTES, |limit| limit.div_ceil(2).min(STACK_MEGABYTES))
    }
}

fn parsed<T>(name: &str, parse: fn(&str) -> std::result::Result<T, &'static str>) -> Result<Option<T>> {
    let Some(value) = variable(name) else { return Ok(None) };
    parse(&value).map(Some).map_err(|cause| Error::other(format!("{name} is `{value}`: {cause}")))
}
