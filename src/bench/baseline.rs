//! A baseline is a copy of the bench executable, so that old code can be timed
//! again, in turns with the new. Criterion's stored samples are the fallback.

use crate::bench::replay::Store;
use crate::bench::while_trying;
use crate::bench::worker::Worker;
use std::collections::HashMap;
use std::io::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub enum Baseline {
    Paired {
        executable: PathBuf,
        programs: Vec<String>,
    },
    /// Nanoseconds by input and program, measured at another time.
    Unpaired(HashMap<(String, String), f64>),
}

impl Baseline {
    pub fn save(target: &Path, name: &str) -> Result<()> {
        let path = path_of(target, name)?;
        let save = || {
            let folder = path.parent().unwrap_or(target);
            fs::create_dir_all(folder)?;
            let copy = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
            fs::copy(env::current_exe()?, &copy)?;
            Result::Ok(copy.persist(&path)?)
        };
        save().map_err(while_trying(format!("save {}", path.display())))
    }

    pub fn find(target: &Path, store: &Store, name: &str) -> Result<Option<Baseline>> {
        let executable = path_of(target, name)?;
        if executable.is_file() {
            let programs = Worker::start(&mut Command::new(&executable))?.programs.clone();
            return Ok(Some(Baseline::Paired { executable, programs }));
        }
        let times = store.times(name)?;
        Ok((!times.is_empty()).then_some(Baseline::Unpaired(times)))
    }

    pub fn has(&self, input: &str, program: &str) -> bool {
        self.programs_on(input).contains(&program)
    }

    pub fn programs_on(&self, input: &str) -> Vec<&str> {
        match self {
            Baseline::Paired { programs, .. } => programs.iter().map(String::as_str).collect(),
            Baseline::Unpaired(times) => {
                times.keys().filter(|key| key.0 == input).map(|key| key.1.as_str()).collect()
            }
        }
    }
}

/// Named for the bench, less the hash that cargo adds, since a crate may have several.
fn path_of(target: &Path, name: &str) -> Result<PathBuf> {
    let executable = env::current_exe()?;
    let stem = executable.file_stem().unwrap_or_default().to_string_lossy();
    let bench = stem.rsplit_once('-').map_or(&*stem, |(bench, _)| bench);
    Ok(target.join("outrun/baselines").join(name).join(format!("{bench}{}", env::consts::EXE_SUFFIX)))
}
