//! Criterion's folder: `INPUT/PROGRAM/BASELINE/*.json`, under names of its own making.
//!
//! Packages that share a target folder write over each other there. So each keeps a copy of its own samples beside
//! criterion's files, and reads only that.

use crate::bench::analysis::samples::{Samples, Turn};
use crate::bench::baseline::earlier::criterion_beside_the_build;
use crate::bench::console::while_trying;
use crate::bench::output::page::Link;
use crate::bench::plan::cargo::Cargo;
use crate::files;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Criterion's name for the latest run.
pub const LATEST: &str = "new";

/// Starts the name of such a copy.
const COPY: &str = "outrun-";

pub struct Store {
    pub folder: PathBuf,
    /// The name of this bench's copies.
    copy: String,
}

#[derive(Deserialize)]
struct Identity {
    group_id: String,
    function_id: Option<String>,
    #[serde(default)]
    throughput: Value,
}

#[derive(Serialize, Deserialize)]
struct SampleFile {
    #[serde(default)]
    sampling_mode: String,
    iters: Vec<f64>,
    times: Vec<f64>,
}

impl Store {
    pub fn of(cargo: &Cargo) -> Store {
        Store { folder: cargo.criterion_folder(), copy: format!("{COPY}{}.json", cargo.owner()) }
    }

    /// The same in another folder.
    pub fn at(&self, folder: PathBuf) -> Store {
        Store { folder, copy: self.copy.clone() }
    }

    /// A baseline's samples.
    pub fn find(cargo: &Cargo, baseline: &str) -> Result<Vec<Samples>> {
        let store = Store::of(cargo);
        match (store.load(baseline)?, criterion_beside_the_build(cargo)) {
            (none, Some(other)) if none.is_empty() => store.at(other).load(baseline),
            (found, _) => Ok(found),
        }
    }

    /// Whether one benchmark's baseline has a copy of this bench's, or is from a release that made no copies.
    fn is_ours(&self, baseline: &Path) -> bool {
        let mut files = fs::read_dir(baseline).into_iter().flatten().flatten();
        baseline.join(&self.copy).is_file()
            || !files.any(|it| it.file_name().to_string_lossy().starts_with(COPY))
    }

    /// The folder of every benchmark that has this baseline, and which benchmark that is.
    fn saved(&self, baseline: &str) -> Result<Vec<(PathBuf, Identity)>> {
        let folders =
            WalkDir::new(&self.folder).min_depth(2).max_depth(2).sort_by_file_name().into_iter().flatten();
        let files =
            folders.map(|folder| (folder.path().join(baseline).join("benchmark.json"), folder.into_path()));
        files.filter(|(file, _)| file.is_file()).map(|(file, folder)| Ok((folder, read(&file)?))).collect()
    }

    /// The baselines that have samples.
    pub fn names(&self) -> BTreeSet<String> {
        let folders = WalkDir::new(&self.folder).min_depth(3).max_depth(3).into_iter().flatten();
        let baselines =
            folders.filter(|it| it.path().join("sample.json").is_file() && self.is_ours(it.path()));
        baselines
            .map(|folder| folder.file_name().display().to_string())
            .filter(|name| name != LATEST)
            .collect()
    }

    fn load(&self, baseline: &str) -> Result<Vec<Samples>> {
        let load = |(folder, identity): (PathBuf, Identity)| {
            let samples = match folder.join(&self.copy) {
                copy if copy.is_file() => read(&copy)?,
                _ => identity.with(read(&folder.join("sample.json"))?),
            };
            let is_possible = |batch: &Turn| batch.each().is_normal() && batch.each() > 0.0;
            if samples.batches.len() < 2 || !samples.batches.iter().all(is_possible) {
                return Err(Error::other(format!("{} holds impossible times", folder.display())));
            }
            Ok(samples)
        };
        let saved =
            self.saved(baseline)?.into_iter().map(|(folder, identity)| (folder.join(baseline), identity));
        saved.filter(|(folder, _)| self.is_ours(folder)).map(load).collect()
    }

    /// Takes over criterion's analysis from `draft` under each of the `names`, with the runs that really took place.
    pub fn adopt(&self, draft: &Store, all: &[&Samples], names: &[&str]) -> Result<()> {
        for (source, identity) in draft.saved(LATEST)? {
            let Some(samples) = all.iter().find(|samples| identity.is(samples)) else { continue };
            let (times, iters) = samples.batches.iter().map(|batch| (batch.nanos, batch.runs as f64)).unzip();
            let real = serde_json::to_vec(&SampleFile { sampling_mode: "Flat".to_owned(), iters, times })?;
            fs::write(source.join(LATEST).join("sample.json"), real)?;
            fs::write(source.join(LATEST).join(&self.copy), serde_json::to_vec(samples)?)?;

            let folder = self.folder.join(source.strip_prefix(&draft.folder).map_err(Error::other)?);
            // A comparison that criterion once made itself is not about these samples.
            _ = fs::remove_file(folder.join("change").join("estimates.json"));
            for name in names {
                let folder = folder.join(name);
                fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
                for file in ["sample.json", "estimates.json", "tukey.json", "benchmark.json", &self.copy] {
                    let contents = fs::read(source.join(LATEST).join(file))?;
                    files::replace(&folder.join(file), |out| out.write_all(&contents))?;
                }
            }
        }
        Ok(())
    }

    /// Drops what a baseline holds for these benchmarks, which is of other code than is now saved under its name.
    pub fn forget(&self, baseline: &str, all: &[&Samples]) -> Result<()> {
        for folder in self.folders_of(baseline, all)?.iter().map(|folder| folder.join(baseline)) {
            _ = fs::remove_file(folder.join(&self.copy));
            if self.is_ours(&folder) {
                fs::remove_dir_all(folder)?;
            }
        }
        Ok(())
    }

    /// An input's page is drawn again only if it had several benchmarks. An old one would show their new plots.
    pub fn forget_summaries(&self, all: &[&Samples]) -> Result<()> {
        for page in self.folders_of(LATEST, all)?.iter().map(|folder| folder.with_file_name("report")) {
            _ = ["index.html", "violin.svg"].map(|file| fs::remove_file(page.join(file)));
        }
        Ok(())
    }

    /// The report's index, and a page for each of these inputs: its summary or, if it has none, its one benchmark's.
    pub fn pages(&self, all: &[&Samples]) -> Result<Vec<Link>> {
        let page =
            |folder: &Path| Some(folder.join("report").join("index.html")).filter(|page| page.is_file());
        let saved = self.saved(LATEST)?;
        let of_input = |on_input: &[&Samples]| {
            let (folder, _) = saved.iter().find(|(_, identity)| identity.is(on_input[0]))?;
            Some((on_input[0].input.clone(), page(folder.parent()?).or_else(|| page(folder))?))
        };
        let index = page(&self.folder).map(|index| ("Index".to_owned(), index));
        Ok(index.into_iter().chain(all.chunk_by(|a, b| a.input == b.input).filter_map(of_input)).collect())
    }

    fn folders_of(&self, baseline: &str, all: &[&Samples]) -> Result<Vec<PathBuf>> {
        let saved = self.saved(baseline)?.into_iter();
        Ok(saved
            .filter(|(_, it)| all.iter().any(|samples| it.is(samples)))
            .map(|(folder, _)| folder)
            .collect())
    }
}

impl Identity {
    fn with(self, SampleFile { iters, times, .. }: SampleFile) -> Samples {
        let batches =
            times.iter().zip(iters).map(|(&nanos, runs)| Turn { nanos, runs: runs as u64 }).collect();
        let (input, program) = (self.group_id, self.function_id.unwrap_or_default());
        Samples { input, program, cells: self.throughput["Elements"].as_u64(), checksum: None, batches }
    }

    fn is(&self, samples: &Samples) -> bool {
        spelt(&self.group_id) == spelt(&samples.input)
            && self.function_id.as_deref().map(spelt) == Some(spelt(&samples.program))
    }
}

/// A name as criterion gets it. Its pages put names into links as they are, where `#` and `%` would break them.
pub fn spelt(name: &str) -> String {
    name.replace('#', "\u{FF03}").replace('%', "\u{FF05}")
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || Result::Ok(serde_json::from_slice(&fs::read(path)?)?);
    parse().map_err(while_trying(format!("read {}", path.display())))
}
