//! A run's own folder, which goes with the run or, if that is killed, with the next one.
//!
//! A run holds a lock in its folder, and the system drops that however the run ends.

use crate::bench::console::while_trying;
use fs4::FileExt;
use std::env;
use std::fs::{self, File};
use std::io::Result;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const PREFIX: &str = "run-";
const LOCK: &str = "lock";

pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new(parent: &Path) -> Result<Scratch> {
        let make = || {
            fs::create_dir_all(parent)?;
            for entry in fs::read_dir(parent)?.flatten() {
                if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned(&entry.path()) {
                    _ = fs::remove_dir_all(entry.path());
                }
            }
            let folder = TempDir::with_prefix_in(PREFIX, parent)?;
            let unnamed = folder.path().join("locking");
            let lock = File::create(&unnamed)?;
            // It gets its name only once it is held, so that no other run finds it free.
            if FileExt::try_lock(&lock).is_ok() {
                fs::rename(unnamed, folder.path().join(LOCK))?;
            }
            Result::Ok(Scratch { _lock: lock, folder })
        };
        make().map_err(while_trying(format!("write in {}", parent.display())))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A new copy of an executable, which may be run if this process's own may.
    pub fn copy_of(&self, executable: &Path, name: &str) -> Result<PathBuf> {
        let path = self.path().join(name.to_owned() + env::consts::EXE_SUFFIX);
        _ = fs::remove_file(&path);
        fs::copy(executable, &path).map_err(while_trying(format!("copy {}", executable.display())))?;
        fs::set_permissions(&path, fs::metadata(env::current_exe()?)?.permissions()).map(|()| path)
    }
}

/// A folder with no lock is just being made.
fn is_abandoned(folder: &Path) -> bool {
    File::open(folder.join(LOCK)).is_ok_and(|lock| FileExt::try_lock(&lock).is_ok())
}
