//! The public API, as another crate sees it.

mod check;
mod forgiving;
mod hunt;
mod layers;
#[cfg(unix)]
mod profile;
mod refusals;
mod sketch;
mod workloads;

use outrun::{Format, Grid, ReadError, Reader};
use std::io::Read;

fn read(source: impl Read, format: Option<Format>) -> Result<(Vec<Grid>, Format), ReadError> {
    let mut reader = Reader::new(source, format)?;
    Ok((reader.by_ref().collect::<Result<_, _>>()?, reader.format()))
}

fn write(format: Format, grids: &[Grid]) -> String {
    let mut text = Vec::new();
    format.write(grids, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}
