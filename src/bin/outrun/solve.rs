//! A whole input to the judge's output.

use outrun::{Format, Grid, ReadError, Reader, Solver};
use std::io::Read;

pub struct Solved {
    pub output: String,
    pub warnings: Vec<String>,
}

/// The output is held back until the input is known to be sound.
pub fn solve_input(
    input: impl Read,
    format: Option<Format>,
    solver: &dyn Solver,
) -> Result<Solved, ReadError> {
    let mut reader = Reader::new(input, format)?;
    let (mut output, mut cases) = (String::new(), 0);
    while let Some(grid) = reader.next().transpose()? {
        let answer = reader.format().answer(&grid, solver.solve(&grid));
        // A route can be very long, so do not copy it.
        output = if cases == 0 { answer } else { output + &answer };
        cases += 1;
    }
    let rows = reader.possible_extra_rows().iter().map(|line| {
        format!("line {line}: this looks like one more row than the header declares; it is not read")
    });
    let cases = reader
        .undeclared_case()
        .map(|line| format!("line {line}: more cases than the {cases} declared; the rest are not read"));
    Ok(Solved { output, warnings: rows.chain(cases).collect() })
}

/// Every grid of an input, and its format.
pub fn read_all(input: impl Read, format: Option<Format>) -> Result<(Vec<Grid>, Format), ReadError> {
    let mut reader = Reader::new(input, format)?;
    Ok((reader.by_ref().collect::<Result<_, _>>()?, reader.format()))
}
