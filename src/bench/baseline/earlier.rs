//! Where earlier releases kept their baselines.

use crate::bench::plan::cargo::Cargo;
use crate::environment::path_in;
use std::path::PathBuf;

/// Where an outrun that guessed the target directory may have saved its executables.
pub fn guessed_targets(cargo: &Cargo) -> impl Iterator<Item = PathBuf> {
    [cargo.executable.ancestors().nth(3).map(PathBuf::from), std::path::absolute("target").ok()]
        .into_iter()
        .flatten()
}

/// With `--target`, criterion's samples used to be kept beside the build.
pub fn criterion_beside_the_build(cargo: &Cargo) -> Option<PathBuf> {
    path_in("CRITERION_HOME").is_none().then(|| cargo.target.join("criterion"))
}
