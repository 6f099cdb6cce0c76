//! The plainest linear search, for everything that is not a race.

use crate::grid::sketch::neighbours;
use crate::Position;
use std::collections::VecDeque;

const UNREACHED: u32 = u32::MAX;

/// Steps from the nearest source to every cell.
pub struct Distances {
    rows: usize,
    cols: usize,
    steps: Vec<u32>,
}

impl Distances {
    pub fn measure(
        (rows, cols): (usize, usize),
        is_floor: impl Fn(Position) -> bool,
        sources: impl IntoIterator<Item = Position>,
    ) -> Distances {
        let mut steps = vec![UNREACHED; rows * cols];
        let index = |at: Position| at.row * cols + at.col;
        let mut queue: VecDeque<Position> = sources.into_iter().collect();
        queue.iter().for_each(|&source| steps[index(source)] = 0);
        while let Some(at) = queue.pop_front() {
            let next = steps[index(at)] + 1;
            neighbours(at, rows, cols).for_each(|near| {
                if steps[index(near)] == UNREACHED && is_floor(near) {
                    steps[index(near)] = next;
                    queue.push_back(near);
                }
            });
        }
        Distances { rows, cols, steps }
    }

    pub fn to(&self, at: Position) -> Option<u32> {
        let is_inside = at.row < self.rows && at.col < self.cols;
        is_inside.then(|| self.steps[at.row * self.cols + at.col]).filter(|&steps| steps != UNREACHED)
    }
}
