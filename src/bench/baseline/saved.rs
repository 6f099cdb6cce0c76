//! A baseline is a copy of the bench executable, so that old code can be timed
//! again, in turns with the new. Criterion's stored samples are the fallback.

use crate::bench::analysis::samples::Samples;
use crate::bench::baseline::earlier::guessed_targets;
use crate::bench::console::while_trying;
use crate::bench::measure::scratch::Scratch;
use crate::bench::plan::cargo::Cargo;
use crate::bench::worker::process::{Echo, Worker};
use crate::files;
use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Result};
use std::path::PathBuf;
use std::process::Command;
use walkdir::WalkDir;

pub enum Baseline {
    Paired {
        executable: PathBuf,
        programs: Vec<String>,
        /// The compiler and its settings. Earlier releases did not save them.
        build: Option<String>,
    },
    /// Measured at another time.
    Unpaired(Vec<Samples>),
}

impl Baseline {
    pub fn save(cargo: &Cargo, name: &str, build: &str) -> Result<()> {
        let folder = folders(cargo)[0].join(name);
        fs::create_dir_all(&folder).map_err(while_trying(format!("make {}", folder.display())))?;
        let [ours, _] = file_names(cargo);
        files::replace(&folder.join(ours), |out| {
            io::copy(&mut File::open(&cargo.executable)?, out).map(drop)
        })?;
        files::replace(&folder.join(cargo.owner() + ".txt"), |out| out.write_all(build.as_bytes()))
    }

    /// The executable that is saved under this name. A copy is run, since the file may have lost its permissions.
    pub fn find(cargo: &Cargo, name: &str, scratch: &Scratch) -> Result<Option<Baseline>> {
        let in_folder = |folder: PathBuf| file_names(cargo).map(|file| folder.join(name).join(file));
        let Some(saved) = folders(cargo).into_iter().flat_map(in_folder).find(|path| path.is_file()) else {
            return Ok(None);
        };
        let executable = scratch.copy_of(&saved, "baseline")?;
        let programs = Worker::start(&mut Command::new(&executable), Echo::Errors)
            .map_err(while_trying(format!("use {}", saved.display())))?
            .programs
            .clone();
        let build = fs::read_to_string(saved.with_file_name(cargo.owner() + ".txt")).ok();
        Ok(Some(Baseline::Paired { executable, programs, build }))
    }

    /// The names under which this bench's code has been saved.
    pub fn saved(cargo: &Cargo) -> BTreeSet<String> {
        let in_folder = |folder: PathBuf| {
            let files = WalkDir::new(&folder).min_depth(2).into_iter().flatten();
            let ours = files.filter(|file| file_names(cargo).iter().any(|name| file.file_name() == &**name));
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

/// This bench's executable, and what earlier releases called it, whatever its package.
fn file_names(cargo: &Cargo) -> [String; 2] {
    [cargo.owner(), cargo.bench_name()].map(|name| name + EXE_SUFFIX)
}
