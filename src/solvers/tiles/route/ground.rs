//! The floor for the way back, turned again only where the route goes.
//!
//! The search has crossed off all that it reached. Its planes are still there, and their pages are
//! touched, so the floor is simply added to them again: a patch at a time, as the route comes near.

use crate::solvers::tiles::lattice::{Lattice, Planes, Point, EVEN};
use crate::solvers::tiles::tuning::{NOTES_A_PATCH, PATCH_COLUMNS};
use crate::solvers::tiles::turn::Turner;
use crate::vector::Vector;
use crate::Grid;

pub(crate) struct Ground<'a> {
    pub grid: &'a Grid,
    pub lattice: Lattice,
    /// Nothing but floor, and all of it near where `restore` was called.
    pub floor: Planes<'a>,
    turner: Turner<'a>,
    /// For each patch, row by row. Empty once all are.
    is_restored: Vec<bool>,
    patches_across: usize,
}

impl<'a> Ground<'a> {
    /// `memory` is the search's.
    #[inline(never)]
    pub fn new(grid: &'a Grid, memory: &'a mut [u8]) -> Self {
        let lattice = Lattice::new(grid);
        let floor = lattice.planes(memory);
        let patches_across = (grid.cols() + PATCH_COLUMNS - 1) / PATCH_COLUMNS;
        let is_restored = vec![false; (grid.rows() + 7) / 8 * patches_across];
        Ground { grid, lattice, floor, turner: Turner::new(grid), is_restored, patches_across }
    }

    /// Makes the floor whole at once, if a route with this many `notes` is likely to go nearly everywhere.
    #[inline(never)]
    pub fn prepare_for<V: Vector>(&mut self, notes: usize) {
        if !self.is_restored.is_empty() && notes > NOTES_A_PATCH * self.is_restored.len() {
            self.is_restored.clear();
            for row in (0..self.grid.rows()).step_by(8) {
                self.turner.turn_floor::<V>(&self.lattice, row, 0..self.grid.cols(), &mut self.floor);
            }
        }
    }

    /// Makes the floor whole within this many `moves` of an even point.
    #[inline(always)]
    pub fn restore<V: Vector>(&mut self, point: Point, moves: usize) {
        if !self.is_restored.is_empty() {
            self.restore_patches::<V>(point, moves);
        }
    }

    #[inline(never)]
    fn restore_patches<V: Vector>(&mut self, point: Point, moves: usize) {
        let at = self.lattice.position(point, EVEN);
        let last_row = (at.row + moves).min(self.grid.rows() - 1);
        let last_col = (at.col + moves).min(self.grid.cols() - 1);
        for band in at.row.saturating_sub(moves) / 8..last_row / 8 + 1 {
            for patch in at.col.saturating_sub(moves) / PATCH_COLUMNS..last_col / PATCH_COLUMNS + 1 {
                if !std::mem::replace(&mut self.is_restored[band * self.patches_across + patch], true) {
                    let cols = patch * PATCH_COLUMNS..self.grid.cols().min((patch + 1) * PATCH_COLUMNS);
                    self.turner.turn_floor::<V>(&self.lattice, 8 * band, cols, &mut self.floor);
                }
            }
        }
    }
}
