//! The `OUTRUN_*` variables.

use crate::bench::text::size;
use crate::environment::{number, parsed, path_in};
use crate::limits::allowance::Allowance;
use std::io::Result;
use std::path::PathBuf;

#[derive(Default)]
pub struct Settings {
    pub size: Option<(usize, usize)>,
    pub seed: Option<u64>,
    pub grids: Option<PathBuf>,
    pub json: Option<PathBuf>,
    pub allowance: Allowance,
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
            allowance: Allowance::from_environment()?,
            fails_if_slower: parsed("OUTRUN_FAIL_IF_SLOWER", switch)?.unwrap_or(false),
        })
    }
}
