//! A back end of your own, held to the oracle on every workload.
//!
//! Run it with `cargo run --release --example own_solver`. It uses only the
//! public API, so it works as it is in a crate that depends on `outrun`.

use outrun::{oracle, Escape, Format, Grid, Position, Solver, Workload};
use std::collections::HashSet;
use std::error::Error;

/// Both fronts as lists, with a hash set of the cells that are taken.
struct HashedFronts;

impl Solver for HashedFronts {
    fn name(&self) -> &str {
        "hashed-fronts"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let exits: HashSet<Position> = grid.exits().collect();
        let (mut hazard, mut runner) = (Vec::from_iter(grid.hazards()), vec![grid.runner()]);
        let mut taken: HashSet<Position> = hazard.iter().chain(&runner).copied().collect();
        let mut advance = |front: Vec<Position>| -> Vec<Position> {
            front
                .into_iter()
                .flat_map(neighbours)
                .filter(|&at| grid.is_floor(at) && taken.insert(at))
                .collect()
        };
        let mut minutes = 1;
        while !runner.is_empty() {
            if let Some(&exit) = runner.iter().find(|at| exits.contains(at)) {
                return Some(Escape::new(minutes, exit));
            }
            // The hazard moves first, so it wins ties.
            hazard = advance(hazard);
            runner = advance(runner);
            minutes += 1;
        }
        None
    }
}

/// Off the grid is fine: `is_floor` says no.
fn neighbours(Position { row, col }: Position) -> [Position; 4] {
    [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
        .map(|(row, col)| Position { row, col })
}

fn main() -> Result<(), Box<dyn Error>> {
    for workload in Workload::all() {
        for format in [Format::BOJ4179, Format::BOJ3055] {
            let grid = workload.generate(200, 300, 1, format)?;
            oracle::check(&grid, HashedFronts.solve(&grid))?;
        }
        println!("{} is right on {}", HashedFronts.name(), workload.name());
    }
    Ok(())
}
