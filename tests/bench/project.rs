//! A crate's folder, with this executable where cargo would put its bench.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::RwLock;
use std::{env, fs};

/// A process that starts while another thread writes an executable keeps that file busy.
static STARTING: RwLock<()> = RwLock::new(());

pub type Settings<'a> = &'a [(&'a str, &'a str)];

pub struct Project {
    folder: tempfile::TempDir,
    executable: PathBuf,
}

impl Project {
    pub fn new() -> Project {
        Project::built_in("target/release/deps")
    }

    pub fn built_in(place: &str) -> Project {
        let folder = tempfile::tempdir().unwrap();
        let executable = folder.path().join(place).join(format!("outsider-0123{}", env::consts::EXE_SUFFIX));
        fs::create_dir_all(executable.parent().unwrap()).unwrap();
        fs::write(folder.path().join("target/CACHEDIR.TAG"), "").unwrap();
        let _alone = STARTING.write().unwrap();
        fs::copy(env::current_exe().unwrap(), &executable).unwrap();
        Project { folder, executable }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        // As the bench sees it: on Unix without links, and on Windows with backslashes and no `\\?\`.
        let root =
            if cfg!(unix) { self.folder.path().canonicalize().unwrap() } else { self.folder.path().into() };
        std::path::absolute(root.join(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    #[cfg(unix)]
    pub fn script(&self, name: &str, text: &str) {
        let (path, _alone) = (self.path(name), STARTING.write().unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{text}")).unwrap();
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// The names in a folder.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// As cargo would run it from the project's folder, with no settings but these.
    pub fn command(&self, program: Option<&str>, settings: Settings) -> Command {
        let mut command = Command::new(program.map_or(self.executable.clone(), PathBuf::from));
        for (name, _) in
            env::vars().filter(|(name, _)| name.starts_with("OUTRUN_") || name.starts_with("CRITERION_"))
        {
            command.env_remove(name);
        }
        command.env("BENCH_ROLE", "outsider").env("CARGO_PKG_NAME", "theirs").env("RUST_BACKTRACE", "0");
        // So that no sentence is broken.
        command.env("COLUMNS", "1000");
        command.envs(settings.iter().copied()).current_dir(self.path(""));
        command
    }

    /// A short run on small grids, with no report.
    pub fn bench(&self, arguments: &str, settings: Settings) -> Result<String, String> {
        let size = if settings.iter().any(|setting| setting.0 == "OUTRUN_GRIDS") { "" } else { "20x30" };
        let mut command = self.command(None, &[&[("OUTRUN_SIZE", size)], settings].concat());
        outcome(command.args(["--bench", "--noplot", "--measurement-time=0.01"]).args(arguments.split(' ')))
    }
}

pub fn start(command: &mut Command) -> std::process::Child {
    let _shared = STARTING.read().unwrap();
    command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap()
}

/// All that it printed, as `Ok` for status 0 and `Err` for status 1.
pub fn outcome(command: &mut Command) -> Result<String, String> {
    let run = start(command).wait_with_output().unwrap();
    let text = String::from_utf8([run.stderr, run.stdout].concat()).unwrap();
    match run.status.code() {
        Some(0) => Ok(text),
        Some(1) => Err(text),
        _ => panic!("{}: {text}", run.status),
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|words| assert!(text.contains(words), "no `{words}` in:\n{text}"));
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &[&str]) {
    unwanted.iter().for_each(|words| assert!(!text.contains(words), "`{words}` in:\n{text}"));
}
