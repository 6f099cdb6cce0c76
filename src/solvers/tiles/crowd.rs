//! A crowd of hazards, thinned out before the search.
//!
//! Where the hazards are nearly everywhere, most of them touch nothing that
//! matters. Making those into walls is far cheaper than giving each a place in the front.
//!
//! A block is *lost* if its own hazards take all of its floor in the first minute.
//! The runner never enters one, and no other hazard gets through one any sooner.
//! So a lost block matters only for what it sets alight next door:
//!
//! ```text
//!     L L L L .        # # # L .      each letter is a block of 8x8
//!     L L L . .   ->   # # L . .
//! ```

use crate::grid::layout::{load, Cells};
use crate::solvers::tiles::tuning::CELLS_A_CROWDED_BLOCK;
use crate::Grid;

/// A smaller problem with the same answer.
pub(crate) struct Thinned {
    pub floor: Vec<Cells>,
    pub hazards: Vec<Cells>,
}

/// `None` unless the hazards are a crowd.
pub(crate) fn thin_out(grid: &Grid) -> Option<Thinned> {
    if grid.hazards.len() <= grid.rows() * grid.cols() / CELLS_A_CROWDED_BLOCK {
        return None;
    }
    let floor_of = |block| Cells { block, bits: load(&grid.floor, 8 * block) };
    // A live block has floor, and is not lost.
    let mut is_live: Vec<_> = grid.floor.chunks_exact(8).map(|block| load(block, 0) != 0).collect();
    for &cells in &grid.hazards {
        let [_, _, next_to_them, _, _] = grid.layout.around(cells);
        is_live[cells.block] = floor_of(cells.block).bits & !(cells.bits | next_to_them.bits) != 0;
    }

    let across = grid.layout.blocks_across();
    let keep_if_it_matters = |cells: Cells, list: &mut Vec<Cells>| {
        let around =
            [cells.block, cells.block - 1, cells.block + 1, cells.block - across, cells.block + across];
        if cells.bits != 0 && around.iter().any(|&near| is_live[near]) {
            list.push(cells);
        }
    };
    let mut thinned = Thinned { floor: Vec::new(), hazards: Vec::new() };
    for block in across..is_live.len() - across {
        keep_if_it_matters(floor_of(block), &mut thinned.floor);
    }
    for &cells in &grid.hazards {
        keep_if_it_matters(cells, &mut thinned.hazards);
    }
    Some(thinned)
}
