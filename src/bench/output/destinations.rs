//! Where a run's results go: `OUTRUN_JSON`, and the report's queue.

use crate::bench::console::say;
use crate::bench::output::checkout::Checkout;
use crate::bench::plan::settings::Settings;
use crate::bench::results::file::Results;
use crate::environment::variable;
use crate::files;
use crate::printable::printable;
use std::io::{Error, Result};

/// Learns now, and not after the run, if its results cannot be written.
pub fn check_destination(settings: &Settings) -> Result<()> {
    let Some(path) = &settings.json else { return Ok(()) };
    files::check_replaceable(path, "a results file that this outrun reads", |_| Results::load(path).is_ok())
        .map_err(|error| Error::other(format!("OUTRUN_JSON: {error}")))
}

/// Writes the run where it was asked for, and in outrun's own checkout leaves it for `outrun report`.
pub fn keep(results: &Results, settings: &Settings, is_full: bool) -> Result<()> {
    if let Some(path) = &settings.json {
        results.save(path)?;
        say(&printable(&format!("Wrote {}.", path.display())));
    }
    let is_ours = variable("CARGO_PKG_NAME").as_deref() == Some(env!("CARGO_PKG_NAME"));
    if let Some(checkout) = Checkout::find().filter(|_| is_ours && is_full) {
        checkout.leave(results)?;
        say("`cargo run --release -- report` records this run.");
    }
    Ok(())
}
