//! A whole input to the judge's output, or to its grids.

use crate::text::note;
use outrun::internal::moves;
use outrun::{Format, Grid, ReadError, Reader, Solver};
use std::io::Read;

/// Hands each grid of the input called `name` to `take`, and tells of whatever was not read.
fn read_each(
    input: impl Read,
    name: &str,
    format: Option<Format>,
    mut take: impl FnMut(Grid, Format),
) -> Result<Format, ReadError> {
    let mut reader = Reader::new(input, format)?;
    while let Some(grid) = reader.next().transpose()? {
        take(grid, reader.format());
    }
    reader.warnings().iter().for_each(|warning| note(&format!("warning: {name}: {warning}")));
    Ok(reader.format())
}

/// The output is held back until the input is known to be sound.
pub fn solve_input(
    input: impl Read,
    name: &str,
    format: Option<Format>,
    solver: &dyn Solver,
) -> Result<Vec<u8>, ReadError> {
    let mut output = Vec::new();
    read_each(input, name, format, |grid, format| match format.prints_route() {
        true => _ = moves(format, solver.solve_with_route(&grid).map(|(_, moves)| moves), &mut output),
        false => output.extend(format.answer(&grid, solver.solve(&grid)).bytes()),
    })?;
    Ok(output)
}

/// Every grid of an input, and its format.
pub fn read_all(
    input: impl Read,
    name: &str,
    format: Option<Format>,
) -> Result<(Vec<Grid>, Format), ReadError> {
    let mut grids = Vec::new();
    let format = read_each(input, name, format, |grid, _| grids.push(grid))?;
    Ok((grids, format))
}
