//! The tiles that may hold some of the front: a list without repeats.
//!
//! A tile is listed by its top left block. The awake
//! tiles are always on one lattice, so they never overlap.

use crate::exportable::grid::layout::{load, Cells};
use crate::Grid;

pub struct Awake {
    blocks_across: usize,
    /// The list is `tiles[..count]`; the rest is room to write ahead in.
    tiles: Vec<u32>,
    count: usize,
    /// For each block.
    is_listed: Vec<bool>,
}

impl Awake {
    /// Every tile that holds a source, or a cell next to one.
    pub fn at_start(grid: &Grid) -> Awake {
        let (layout, across) = (grid.layout, grid.layout.blocks_across());
        let is_listed = vec![false; layout.blocks()];
        let mut awake = Awake { blocks_across: across, tiles: Vec::new(), count: 0, is_listed };
        if grid.hazards.len() > layout.blocks() / 4 {
            // They are nearly everywhere, and to wake all is quicker than to find out where.
            awake.make_room(layout.blocks() / 4);
            for band in (1..layout.bands - 2).step_by(2) {
                (1..across - 2).step_by(2).for_each(|column| awake.wake_if(true, band * across + column));
            }
        } else {
            awake.wake(layout.spot(grid.runner()) / 64);
            for &hazards in &grid.hazards {
                for Cells { block, bits } in layout.around(hazards) {
                    if block == hazards.block || bits & load(&grid.floor, block * 8) != 0 {
                        awake.wake(block);
                    }
                }
            }
        }
        awake
    }

    /// Wakes the tile that covers `block` on the lattice that a search starts on.
    pub fn wake(&mut self, block: usize) {
        let across = self.blocks_across;
        let (band, column) = (block / across, block % across);
        self.make_room(1);
        self.wake_if(true, ((band - 1) | 1) * across + ((column - 1) | 1));
    }

    /// Wakes those quarters of a window that are `wanted`. Needs room for four.
    #[inline(always)]
    pub fn wake_quarters(&mut self, corner: u32, wanted: [bool; 4]) {
        let (top, bottom) = (corner as usize, corner as usize + 2 * self.blocks_across);
        self.wake_if(wanted[0], top);
        self.wake_if(wanted[1], top + 2);
        self.wake_if(wanted[2], bottom);
        self.wake_if(wanted[3], bottom + 2);
    }

    /// Always writes and sometimes keeps: a branch would often be mispredicted.
    #[inline(always)]
    fn wake_if(&mut self, wanted: bool, block: usize) {
        let is_listed = &mut self.is_listed[block];
        self.tiles[self.count] = block as u32;
        self.count += usize::from(wanted & !*is_listed);
        *is_listed |= wanted;
    }

    #[inline(always)]
    pub fn make_room(&mut self, more: usize) {
        if self.tiles.len() < self.count + more {
            self.tiles.resize(self.count + more, 0);
        }
    }

    /// Empties the list, yielding the *corner* of each tile: its window's top left block.
    #[inline(always)]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = u32> + '_ {
        let (is_listed, to_corner) = (&mut self.is_listed[..], self.blocks_across as u32 + 1);
        self.tiles[..std::mem::take(&mut self.count)].iter().map(move |&block| {
            is_listed[block as usize] = false;
            block - to_corner
        })
    }
}
