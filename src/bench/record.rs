//! Where a run's files go: its scratch folder, `OUTRUN_JSON`, and the report's queue.

use crate::bench::options::{setting, target_folder};
use crate::bench::results::Results;
use crate::bench::{while_trying, Checkout};
use std::fs;
use std::io::{Error, Result};
use tempfile::TempDir;

pub fn scratch() -> Result<TempDir> {
    let folder = target_folder()?.join("outrun");
    let made = fs::create_dir_all(&folder).and_then(|()| TempDir::with_prefix_in("run-", &folder));
    made.map_err(while_trying(format!("write in {}", folder.display())))
}

/// Learns now, and not after the run, if its results cannot be written.
pub fn check_destination() -> Result<()> {
    let Some(path) = setting("OUTRUN_JSON") else { return Ok(()) };
    let check = || match fs::metadata(&path) {
        Ok(found) if found.is_dir() => Err(Error::other("it is a folder")),
        Ok(found) if found.permissions().readonly() => Err(Error::other("it is read-only")),
        Ok(_) => Ok(()),
        Err(_) => tempfile::tempfile_in(std::path::absolute(&path)?.with_file_name("")).map(drop),
    };
    check().map_err(while_trying(format!("write OUTRUN_JSON, {}", path.display())))
}

/// Writes the run where it was asked for, and in outrun's own checkout leaves it for `outrun report`.
pub fn keep(results: &Results, is_full: bool) -> Result<()> {
    if let Some(path) = setting("OUTRUN_JSON") {
        results.save(&path)?;
        println!("Wrote {}.", path.display());
    }
    let is_ours = setting("CARGO_PKG_NAME").is_some_and(|name| name.as_os_str() == env!("CARGO_PKG_NAME"));
    if let Some(checkout) = Checkout::find().filter(|_| is_ours) {
        checkout.leave(results, is_full)?;
        if is_full {
            println!("`cargo run --release -- report` records this run.");
        }
    }
    Ok(())
}
