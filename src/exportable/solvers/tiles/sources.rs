//! Where the hazards are nearly everywhere, most of them touch nothing that
//! matters. Making those into walls is far cheaper than giving each a place in the front.
//!
//! The runner can only ever enter a *safe* cell, one with no hazard next to it. The
//! hazard's way to those ends in a safe cell's neighbour, one step from a source:
//!
//! ```text
//!     F F . F . s s        # # # F . s s
//!     . F F F F . s   ->   # # # # F . s
//! ```

use crate::exportable::grid::layout::{clear, load, set, Cells, Layout, BOTTOM_ROW, TOP_ROW};
use crate::Grid;

/// The floor and the hazards of a smaller problem with the same answer.
#[inline(always)]
pub fn thin_out(grid: &Grid) -> (Vec<u8>, Vec<Cells>) {
    let (mut kept, layout) = (grid.floor.clone(), grid.layout);
    for &cells in &grid.hazards {
        clear(&mut kept, 8 * cells.block, cells.bits);
        layout.around(cells).iter().for_each(|near| clear(&mut kept, 8 * near.block, near.bits));
    }
    // Growing the plane in place may keep a little more, which does no harm.
    for block in layout.blocks_across()..layout.blocks() - layout.blocks_across() {
        let rim = next_to(&kept, layout, block) & load(&grid.floor, 8 * block);
        // A store would hold up the next block's loads.
        if rim != 0 {
            set(&mut kept, 8 * block, rim);
        }
    }
    let live = grid.hazards.iter().map(|cells| cells.only(next_to(&kept, layout, cells.block)));
    let live: Vec<_> = live.filter(|cells| cells.bits != 0).collect();
    live.iter().for_each(|cells| set(&mut kept, 8 * cells.block, cells.bits));
    (kept, live)
}

/// The cells of a block that have a neighbour in `plane`.
#[inline]
fn next_to(plane: &[u8], layout: Layout, block: usize) -> u64 {
    let (byte, band) = (8 * block, layout.band_bytes);
    let here = load(plane, byte);
    let up = (here << 1 & !TOP_ROW) | (load(plane, byte - band) >> 7 & TOP_ROW);
    let down = (here >> 1 & !BOTTOM_ROW) | (load(plane, byte + band) << 7 & BOTTOM_ROW);
    up | down | load(plane, byte - 1) | load(plane, byte + 1)
}
