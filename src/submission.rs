//! The whole job of a submission: a judge's input to the judge's output.

use crate::format::judges::Format;
use crate::format::words::Words;
use crate::grid::Grid;
use crate::solvers::solver::{Escape, Solver};
use std::io::{stdin, stdout, Result, Write};

/// Answers standard input on standard output, and returns the exit status.
pub fn run(
    format: Format,
    solver: impl Solver,
    print: impl Fn(Format, &Grid, Option<Escape>) -> String,
) -> i32 {
    let answer_all = || -> Result<()> {
        let mut input = Words::new(stdin().lock(), format);
        let mut output = String::new();
        for _ in 0..input.case_count()? {
            let grid = input.grid()?;
            output += &print(format, &grid, solver.solve(&grid));
        }
        stdout().write_all(output.as_bytes())?;
        stdout().flush()
    };
    answer_all().map_or_else(
        |error| {
            eprintln!("not valid {} input: {}", format.name, error);
            1
        },
        |()| 0,
    )
}
