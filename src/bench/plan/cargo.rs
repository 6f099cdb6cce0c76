//! What cargo knows about the running bench: its target directory, and the command that runs it.

use crate::environment::{output_of, path_in, variable};
use serde::Deserialize;
use std::env;
use std::io::Result;
use std::path::{Path, PathBuf};

/// Cargo leaves these at the top of the folder that it builds in, however that is laid out.
const MARKERS: [&str; 2] = [".rustc_info.json", "CACHEDIR.TAG"];

pub struct Cargo {
    pub target: PathBuf,
    pub executable: PathBuf,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Metadata {
    target_directory: PathBuf,
    build_directory: Option<PathBuf>,
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    features: Vec<String>,
}

impl Cargo {
    /// `cargo metadata` knows the settings but not a `--target-dir`, which only the executable's place shows.
    pub fn ask() -> Result<Cargo> {
        let executable = env::current_exe()?;
        let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
        let json = output_of(&variable("CARGO").unwrap_or("cargo".to_owned()), &arguments);
        let metadata: Option<Metadata> = json.and_then(|json| serde_json::from_str(&json).ok());

        let is_marked = |folder: &&Path| MARKERS.iter().any(|marker| folder.join(marker).is_file());
        let built_in = executable.ancestors().skip(1).find(is_marked);
        // With `build.build-dir`, executables are not in the target directory at all.
        let is_apart = |known: &Metadata| {
            let apart = known.build_directory.as_ref().filter(|&build| *build != known.target_directory);
            apart.is_some_and(|build| executable.starts_with(build))
        };
        let target = match (built_in, &metadata) {
            (_, Some(known)) if built_in.is_none() || is_apart(known) => known.target_directory.clone(),
            (Some(folder), _) => folder.to_owned(),
            _ => path_in("CARGO_TARGET_DIR").map_or_else(|| std::path::absolute("target"), Ok)?,
        };
        Ok(Cargo { target, executable, metadata })
    }

    /// With `--target`, cargo builds in a folder inside the target directory, which lacks this marker.
    pub fn criterion_folder(&self) -> PathBuf {
        let top = self.target.ancestors().take(2).find(|folder| folder.join(MARKERS[0]).is_file());
        path_in("CRITERION_HOME").unwrap_or_else(|| top.unwrap_or(&self.target).join("criterion"))
    }

    /// The one that holds the profiles.
    pub fn root_manifest(&self) -> Option<PathBuf> {
        Some(self.metadata.as_ref()?.workspace_root.join("Cargo.toml"))
    }

    /// Everything but criterion's files goes here.
    pub fn outrun_folder(&self) -> PathBuf {
        self.target.join("outrun")
    }

    /// The executable's name, less the hash that cargo adds.
    pub fn bench_name(&self) -> String {
        let stem = self.executable.file_stem().unwrap_or_default().to_string_lossy();
        stem.rsplit_once('-').map_or(&*stem, |(bench, _)| bench).to_owned()
    }

    /// What this bench's baselines are filed under. Packages may share a target folder, and a bench's name too.
    pub fn owner(&self) -> String {
        let only_package = || match &self.metadata.as_ref()?.packages[..] {
            [only] => Some(only.name.clone()),
            _ => None,
        };
        format!(
            "{}@{}",
            self.bench_name(),
            variable("CARGO_PKG_NAME").or_else(only_package).unwrap_or_default()
        )
    }

    /// The words that run this bench again, up to its own flags. Without `is_bench`, as `cargo test` does.
    pub fn command(&self, is_bench: bool) -> Vec<String> {
        let by_hand = || {
            let executable = self.executable.to_string_lossy().into_owned();
            [executable].into_iter().chain(is_bench.then(|| "--bench".to_owned())).collect()
        };
        self.through_cargo(is_bench).unwrap_or_else(by_hand)
    }

    fn through_cargo(&self, is_bench: bool) -> Option<Vec<String>> {
        let (packages, running) = (&self.metadata.as_ref()?.packages, variable("CARGO_PKG_NAME")?);
        let package = packages.iter().find(|package| package.name == running)?;
        let (stem, bench) = (self.executable.file_stem()?.to_str()?, self.bench_name());
        let (target, kind) =
            package.targets.iter().find_map(|target| match target.kind.first()?.as_str() {
                "bench" if target.name.replace('-', "_") == bench => Some((target, "--bench")),
                "example" if target.name == stem => Some((target, "--example")),
                _ => None,
            })?;
        let (verb, last): (&[&str], &[&str]) = match (kind, is_bench) {
            ("--bench", true) => (&["bench"], &["--"]),
            ("--bench", false) => (&["test"], &["--"]),
            (_, true) => (&["run", "--release"], &["--", "--bench"]),
            (_, false) => (&["run"], &["--"]),
        };
        let member = if packages.len() > 1 { vec!["-p", &package.name] } else { Vec::new() };
        let features = Vec::from_iter(target.features.iter().flat_map(|feature| ["--features", feature]));
        let words = [&["cargo"], verb, &member, &features, &[kind, &target.name], last].concat();
        Some(words.into_iter().map(String::from).collect())
    }
}
