//! The `OUTRUN_*` variables.

use crate::bench::environment::{path, variable};
use crate::bench::plan::options::flags::seconds;
use crate::bench::text;
use std::io::{Error, Result};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default)]
pub struct Settings {
    pub size: Option<(usize, usize)>,
    pub seed: Option<u64>,
    pub grids: Option<PathBuf>,
    pub json: Option<PathBuf>,
    pub time_limit: Option<Duration>,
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
            size: parsed("OUTRUN_SIZE", text::size)?,
            seed: parsed("OUTRUN_SEED", |text| {
                text.trim().parse().map_err(|_| "expected a whole number from 0")
            })?,
            grids: path("OUTRUN_GRIDS"),
            json: path("OUTRUN_JSON"),
            time_limit: parsed("OUTRUN_TIME_LIMIT", seconds)?.map(Duration::from_secs_f64),
            fails_if_slower: parsed("OUTRUN_FAIL_IF_SLOWER", switch)?.unwrap_or(false),
        })
    }

    /// How long one run may take: thousands of times what a plain solver needs.
    pub fn limit_for(&self, cells: u64) -> Duration {
        self.time_limit.unwrap_or(Duration::from_secs(15 + 45 * cells / 1_000_000))
    }
}

fn parsed<T>(name: &str, parse: fn(&str) -> std::result::Result<T, &'static str>) -> Result<Option<T>> {
    let Some(value) = variable(name) else { return Ok(None) };
    parse(&value).map(Some).map_err(|cause| Error::other(format!("{name} is `{value}`: {cause}")))
}
