//! A plain solver to start from: fire and runner in one queue.

use outrun::{Direction, Escape, Grid, Solver};
use std::collections::{HashSet, VecDeque};

pub struct Mine;

impl Solver for Mine {
    fn name(&self) -> &str {
        "mine"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        let exits: HashSet<_> = grid.exits().collect();
        let mut is_taken = vec![vec![false; grid.cols()]; grid.rows()];
        // The runner's entries have its minutes. They go behind the fire's, so that the fire wins ties.
        let mut queue: VecDeque<_> = grid.hazards().map(|at| (at, None)).collect();
        queue.push_back((grid.runner(), Some(1)));
        while let Some((at, minutes)) = queue.pop_front() {
            if !grid.is_floor(at) || is_taken[at.row][at.col] {
                continue;
            }
            is_taken[at.row][at.col] = true;
            if let Some(minutes) = minutes.filter(|_| exits.contains(&at)) {
                return Some(Escape::new(minutes, at));
            }
            let later = minutes.map(|minutes| minutes + 1);
            queue.extend(Direction::ALL.map(|way| (way.apply(at), later)));
        }
        None
    }
}
