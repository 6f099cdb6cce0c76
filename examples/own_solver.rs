//! A solver of your own, checked and timed beside the built-in ones:
//!
//! ```sh
//! cargo run --release --example own_solver -- --bench --quick 'maze'
//! ```
//!
//! It uses only the public API. In a crate of your own, make it a file in
//! `benches`, and `cargo bench` passes the `--bench` itself.

use outrun::{Direction, Escape, Grid, Position, Solver};
use std::collections::HashSet;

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
                .flat_map(|at| Direction::ALL.map(|way| way.apply(at)))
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

fn main() {
    outrun::bench::run(&[&HashedFronts]);
}
