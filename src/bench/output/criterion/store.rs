//! Criterion's folder: `INPUT/PROGRAM/BASELINE/*.json`, under names of its own making.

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

pub struct Store(pub PathBuf);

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
    /// A baseline's samples.
    pub fn find(cargo: &Cargo, baseline: &str) -> Result<Vec<Samples>> {
        match (Store(cargo.criterion_folder()).load(baseline)?, criterion_beside_the_build(cargo)) {
            (none, Some(other)) if none.is_empty() => Store(other).load(baseline),
            (found, _) => Ok(found),
        }
    }

    /// The folder of every benchmark that has this baseline, and which benchmark that is.
    fn saved(&self, baseline: &str) -> Result<Vec<(PathBuf, Identity)>> {
        let folders =
            WalkDir::new(&self.0).min_depth(2).max_depth(2).sort_by_file_name().into_iter().flatten();
        let files =
            folders.map(|folder| (folder.path().join(baseline).join("benchmark.json"), folder.into_path()));
        files.filter(|(file, _)| file.is_file()).map(|(file, folder)| Ok((folder, read(&file)?))).collect()
    }

    /// The baselines that have samples.
    pub fn names(&self) -> BTreeSet<String> {
        let folders = WalkDir::new(&self.0).min_depth(3).max_depth(3).into_iter().flatten();
        let baselines = folders.filter(|folder| folder.path().join("sample.json").is_file());
        baselines
            .map(|folder| folder.file_name().display().to_string())
            .filter(|name| name != LATEST)
            .collect()
    }

    fn load(&self, baseline: &str) -> Result<Vec<Samples>> {
        let load = |(folder, identity): (PathBuf, Identity)| {
            let path = folder.join(baseline).join("sample.json");
            let SampleFile { iters, times, .. } = read(&path)?;
            let batches = times.iter().zip(iters).map(|(&nanos, runs)| Turn { nanos, runs: runs as u64 });
            let batches = Vec::from_iter(batches);
            if batches.len() < 2
                || !batches.iter().all(|batch| batch.each().is_normal() && batch.each() > 0.0)
            {
                return Err(Error::other(format!("{} holds impossible times", path.display())));
            }
            let (input, program) = (identity.group_id, identity.function_id.unwrap_or_default());
            Ok(Samples { input, program, cells: identity.throughput["Elements"].as_u64(), batches })
        };
        self.saved(baseline)?.into_iter().map(load).collect()
    }

    /// Takes over criterion's analysis from `draft` under each of the `names`, with the runs that really took place.
    pub fn adopt(&self, draft: &Store, all: &[&Samples], names: &[&str]) -> Result<()> {
        for (source, identity) in draft.saved(LATEST)? {
            let Some(samples) = all.iter().find(|samples| identity.is(samples)) else { continue };
            let (times, iters) = samples.batches.iter().map(|batch| (batch.nanos, batch.runs as f64)).unzip();
            let real = serde_json::to_vec(&SampleFile { sampling_mode: "Flat".to_owned(), iters, times })?;
            fs::write(source.join(LATEST).join("sample.json"), real)?;

            let folder = self.0.join(source.strip_prefix(&draft.0).map_err(Error::other)?);
            // A comparison that criterion once made itself is not about these samples.
            _ = fs::remove_file(folder.join("change").join("estimates.json"));
            for name in names {
                let folder = folder.join(name);
                fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
                for file in ["sample.json", "estimates.json", "tukey.json", "benchmark.json"] {
                    let contents = fs::read(source.join(LATEST).join(file))?;
                    files::replace(&folder.join(file), |out| out.write_all(&contents))?;
                }
            }
        }
        Ok(())
    }

    /// Drops what a baseline holds for these benchmarks, which is of other code than is now saved under its name.
    pub fn forget(&self, baseline: &str, all: &[&Samples]) -> Result<()> {
        self.folders_of(baseline, all)?
            .iter()
            .try_for_each(|folder| fs::remove_dir_all(folder.join(baseline)))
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
        let index = page(&self.0).map(|index| ("Index".to_owned(), index));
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
    fn is(&self, samples: &Samples) -> bool {
        self.group_id == samples.input && self.function_id.as_ref() == Some(&samples.program)
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || Result::Ok(serde_json::from_slice(&fs::read(path)?)?);
    parse().map_err(while_trying(format!("read {}", path.display())))
}
