//! A solver as one std-only file, made of the sources that are benchmarked.

mod long;
mod short;
mod sources;
mod trim;

pub use sources::own_code;

use anyhow::{bail, Context, Result};
use outrun::solvers::{registry, Entry, Export};
use outrun::Format;

pub fn is_exportable(entry: &Entry) -> bool {
    !matches!(entry.export, Export::Never { .. })
}

/// The names of the solvers that can be exported.
pub fn exportable() -> impl Iterator<Item = &'static str> {
    registry().iter().filter(|entry| is_exportable(entry)).map(|entry| entry.solver.name())
}

pub fn command(format: Format, solver: &str) -> String {
    format!("outrun export --format {format} --solver {solver}")
}

pub fn export(format: Format, solver: &str) -> Result<String> {
    let entry = registry().iter().find(|entry| entry.solver.name() == solver);
    let entry = entry.with_context(|| format!("there is no solver named {solver}"))?;
    let body = match entry.export {
        Export::Never { needs, nearest, .. } => bail!(
            "{solver} cannot be exported: it needs {needs}, which a judge does not offer. \
             The nearest that can is {nearest}"
        ),
        Export::Short => short::program(format, entry.path),
        _ => long::program(format, entry.path),
    };
    Ok(format!("// {} ({}, MIT OR Apache-2.0)\n{body}", command(format, solver), env!("CARGO_PKG_VERSION")))
}
