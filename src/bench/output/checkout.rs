//! Where a checkout keeps results.

use crate::bench::console::while_trying;
use crate::bench::results::file::{Results, Suite};
use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};

/// A checkout of outrun itself. A full run waits under its `target` until
/// `outrun report` moves it to its `data`.
#[derive(Clone, Debug)]
pub struct Checkout(PathBuf);

impl Checkout {
    /// The checkout with this top folder.
    pub fn at(root: impl Into<PathBuf>) -> Checkout {
        Checkout(root.into())
    }

    /// The checkout that holds the current folder.
    pub fn find() -> Option<Checkout> {
        let is_ours = |folder: &&Path| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == concat!("name = \"", env!("CARGO_PKG_NAME"), "\""))
        };
        std::env::current_dir().ok()?.ancestors().find(is_ours).map(Checkout::at)
    }

    /// Its top folder.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// The suite's recorded run.
    pub fn stored(&self, suite: Suite) -> PathBuf {
        self.0.join("data").join("results").join(suite.name()).with_extension("json")
    }

    /// The suite's last full run, until it is recorded.
    pub fn waiting(&self, suite: Suite) -> PathBuf {
        self.0.join("target").join("outrun").join(suite.name()).with_extension("json")
    }

    /// Keeps a full run for the report.
    pub fn leave(&self, results: &Results) -> Result<PathBuf> {
        let waiting = self.waiting(results.suite);
        let folder = waiting.with_file_name("");
        fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
        results.save(&waiting).map(|()| waiting)
    }
}
