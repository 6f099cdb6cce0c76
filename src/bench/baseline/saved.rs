//! A baseline is a copy of the bench executable, so that old code can be timed
//! again, in turns with the new. Criterion's stored samples are the fallback.

use crate::bench::analysis::samples::Samples;
use crate::bench::baseline::earlier::guessed_targets;
use crate::bench::console::while_trying;
use crate::bench::plan::cargo::Cargo;
use crate::bench::worker::process::{Echo, Worker};
use crate::files;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Result};
use std::path::PathBuf;
use std::process::Command;
use walkdir::WalkDir;

pub enum Baseline {
    Paired {
        executable: PathBuf,
        programs: Vec<String>,
    },
    /// Measured at another time.
    Unpaired(Vec<Samples>),
}

impl Baseline {
    pub fn save(cargo: &Cargo, name: &str) -> Result<()> {
        let folder = folders(cargo)[0].join(name);
        fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
        let copy = |out: &mut dyn io::Write| io::copy(&mut File::open(&cargo.executable)?, out).map(drop);
        let staged = files::Staged::new(&folder.join(file_name(cargo)), copy)?;
        staged.with_permissions(fs::metadata(&cargo.executable)?.permissions())?.commit()
    }

    /// The executable that is saved under this name.
    pub fn find(cargo: &Cargo, name: &str) -> Result<Option<Baseline>> {
        let mut places = folders(cargo).into_iter().map(|folder| folder.join(name).join(file_name(cargo)));
        let Some(executable) = places.find(|path| path.is_file()) else { return Ok(None) };
        let programs = Worker::start(&mut Command::new(&executable), Echo::Errors)?.programs.clone();
        Ok(Some(Baseline::Paired { executable, programs }))
    }

    /// The names under which this bench's code has been saved.
    pub fn saved(cargo: &Cargo) -> BTreeSet<String> {
        let in_folder = |folder: PathBuf| {
            let files = WalkDir::new(&folder).min_depth(2).into_iter().flatten();
            let ours = files.filter(|file| file.file_name() == file_name(cargo).as_str());
            ours.filter_map(move |file| {
                Some(file.path().parent()?.strip_prefix(&folder).ok()?.display().to_string())
            })
        };
        folders(cargo).into_iter().flat_map(in_folder).collect()
    }

    pub fn has(&self, input: &str, program: &str) -> bool {
        self.programs_on(input).contains(&program)
    }

    pub fn programs_on(&self, input: &str) -> Vec<&str> {
        match self {
            Baseline::Paired { programs, .. } => programs.iter().map(String::as_str).collect(),
            Baseline::Unpaired(all) => {
                all.iter().filter(|each| each.input == input).map(|each| each.program.as_str()).collect()
            }
        }
    }
}

/// Where baselines are saved.
fn folders(cargo: &Cargo) -> Vec<PathBuf> {
    let targets = [cargo.target.clone()].into_iter().chain(guessed_targets(cargo));
    targets.map(|target| target.join("outrun").join("baselines")).collect()
}

/// Named for the bench, since a crate may have several.
fn file_name(cargo: &Cargo) -> String {
    cargo.bench_name() + std::env::consts::EXE_SUFFIX
}
