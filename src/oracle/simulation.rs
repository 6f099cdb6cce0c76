//! The rules, word for word.

use crate::grid::sketch::{neighbours, positions};
use crate::{Grid, Position};
use std::collections::BTreeSet;

/// The minutes of the quickest escape, found by tracking every cell where the
/// runner could be standing. It rescans the whole grid each minute.
pub fn simulate(grid: &Grid) -> Option<u32> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let can_finish = |at: Position| match grid.den() {
        Some(den) => neighbours(at, rows, cols).any(|near| near == den),
        None => neighbours(at, rows, cols).count() < 4,
    };
    let spread = |cells: &BTreeSet<Position>| -> BTreeSet<Position> {
        let is_touched =
            |at| cells.contains(&at) || neighbours(at, rows, cols).any(|near| cells.contains(&near));
        positions(rows, cols).filter(|&at| grid.is_floor(at) && is_touched(at)).collect()
    };

    let mut burning: BTreeSet<Position> = grid.hazards().collect();
    let mut standing = BTreeSet::from([grid.runner()]);
    for minute in 1.. {
        if standing.iter().any(|&at| can_finish(at)) {
            return Some(minute);
        }
        burning = spread(&burning);
        let next = &spread(&standing) - &burning;
        if next.is_subset(&standing) {
            break;
        }
        standing = next;
    }
    None
}
