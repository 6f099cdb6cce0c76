//! Where a checkout keeps results: a run waits under `target` until
//! `outrun report` moves it to `data`.

use crate::tools::files;
use crate::tools::results::{Results, Suite};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Checkout(pub PathBuf);

impl Checkout {
    /// The checkout of this project that holds the current folder.
    pub fn find() -> Option<Checkout> {
        let is_ours = |folder: &&Path| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == concat!("name = \"", env!("CARGO_PKG_NAME"), "\""))
        };
        std::env::current_dir().ok()?.ancestors().find(is_ours).map(|root| Checkout(root.to_owned()))
    }

    pub fn stored(&self, suite: Suite) -> PathBuf {
        self.0.join("data").join("results").join(suite.name()).with_extension("json")
    }

    pub fn waiting(&self, suite: Suite) -> PathBuf {
        self.0.join("target").join("outrun").join(suite.name()).with_extension("json")
    }

    /// Exists if the suite's last run was partial.
    pub fn partial_mark(&self, suite: Suite) -> PathBuf {
        self.waiting(suite).with_extension("partial")
    }

    /// Keeps a full run for the report. Of any other, keeps only that it happened.
    pub fn leave(&self, results: &Results, is_full: bool) -> Result<()> {
        let (waiting, mark) = (self.waiting(results.suite), self.partial_mark(results.suite));
        let folder = waiting.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        if is_full {
            _ = fs::remove_file(mark);
            files::replace(&waiting, |out| out.write_all(results.to_json().as_bytes()))
        } else {
            files::replace(&mark, |_| Ok(()))
        }
    }
}
