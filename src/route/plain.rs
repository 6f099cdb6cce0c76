//! The initials of the runner's moves by a plain search, for the exports that have no tiles to search with.

use crate::grid::direction::Direction;
use crate::grid::flat::Flat;
use crate::{Escape, Grid};
use std::collections::VecDeque;

const UNSEEN: u8 = 4;
const BLOCKED: u8 = 5;

pub fn plain_route(grid: &Grid, escape: Escape) -> Option<Vec<u8>> {
    let flat = Flat::new(grid);
    let (start, exit) = (flat.index(grid.runner()), flat.index(escape.exit));

    // Searching from the exit leaves each cell pointing the way there.
    let mut onward = flat.cells(grid, |is_floor| if is_floor { UNSEEN } else { BLOCKED });
    onward[exit] = BLOCKED;
    let mut queue = VecDeque::from([exit as u32]);
    while onward[start] == UNSEEN {
        let cell = queue.pop_front()? as usize;
        for (way, near) in (0..4).zip(flat.neighbours(cell)) {
            if onward[near] == UNSEEN {
                onward[near] = 3 - way;
                queue.push_back(near as u32);
            }
        }
    }

    let (mut moves, mut cell) = (Vec::new(), start);
    while cell != exit {
        let way = usize::from(onward[cell]);
        moves.push(Direction::ALL[way].initial() as u8);
        cell = flat.neighbours(cell)[way];
    }
    Some(moves)
}
