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
use crate::Grid;

/// The floor and the hazards of a smaller problem with the same answer.
pub fn thin_out(grid: &Grid, hazards: &[Cells]) -> (Vec<Cells>, Vec<Cells>) {
    let (layout, floor) = (grid.layout, |block| Cells { block, bits: load(&grid.floor, 8 * block) });
    let mut is_live: Vec<_> = grid.floor.chunks_exact(8).map(|block| load(block, 0) != 0).collect();
    for &cells in hazards {
        is_live[cells.block] = floor(cells.block).bits & !(cells.bits | layout.around(cells)[2].bits) != 0;
    }
    let (across, mut kept, mut live) = (layout.blocks_across(), Vec::new(), Vec::new());
    // Filtering and collecting would take longer to compile.
    let keep = |cells @ Cells { block: at, bits }, list: &mut Vec<Cells>| {
        if bits != 0 && [at, at - 1, at + 1, at - across, at + across].iter().any(|&near| is_live[near]) {
            list.push(cells);
        }
    };
    (across..is_live.len() - across).for_each(|block| keep(floor(block), &mut kept));
    hazards.iter().for_each(|&cells| keep(cells, &mut live));
    (kept, live)
}
