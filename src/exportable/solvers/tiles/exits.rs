//! A round knows which cells fell, but not in which of its minutes. For exits
//! that matters, so tiles near one are also flooded a minute at a time.

use crate::exportable::grid::layout::{load, Cells};
use crate::exportable::solvers::flood::{Flood, Progress};
use crate::exportable::solvers::tiles::vector::Vector;
use crate::exportable::solvers::tiles::window::{Window, ROUND};
use std::ops::ControlFlow::Continue;

/// The open exits of one block that a tile reaches, in each minute of a round.
struct Arrival {
    block: usize,
    by_minute: [u64; ROUND],
}

#[derive(Default)]
pub struct Arrivals(Vec<Arrival>);

impl Arrivals {
    /// Notes the open exits that `front` is about to reach.
    #[inline(always)]
    pub fn note<V: Vector>(&mut self, flood: &Flood, corner: u32, front: V) {
        let floor = Window::<V>::load(&flood.grid.floor, corner, flood.layout.band_bytes as u32);
        let mut cells = Window::around(front);
        // For each minute, a plane the size of the window: 4 bands of 4 blocks.
        let mut planes = [[0; 128]; ROUND];
        for plane in &mut planes {
            cells = cells.step(floor);
            for (band, bytes) in cells.to_bands().iter().zip(plane.chunks_exact_mut(32)) {
                band.store(bytes);
            }
        }
        for index in 0..16 {
            let block = corner as usize + index / 4 * flood.layout.blocks_across() + index % 4;
            let reached = |minute: usize| load(&planes[minute], index * 8);
            let new = (reached(ROUND - 2) | reached(ROUND - 1)) & load(&flood.open, block * 8);
            if flood.has_exit(block) && new != 0 {
                let exits = new & flood.grid.exits_in(block);
                self.0.push(Arrival {
                    block,
                    by_minute: std::array::from_fn(|minute| reached(minute) & exits),
                });
            }
        }
    }

    /// A tile knows only its own share of the front, so an exit falls at the
    /// earliest minute that any tile noted.
    #[inline(always)]
    pub fn settle(&mut self, flood: &mut Flood) -> Progress {
        if self.0.is_empty() {
            Continue(())
        } else {
            self.settle_in_order(flood)
        }
    }

    fn settle_in_order(&mut self, flood: &mut Flood) -> Progress {
        self.0.sort_unstable_by_key(|arrival| arrival.block);
        self.0.dedup_by(|other, kept| {
            let same = other.block == kept.block;
            if same {
                (0..ROUND).for_each(|minute| kept.by_minute[minute] |= other.by_minute[minute]);
            }
            same
        });
        for minute in 0..ROUND {
            for Arrival { block, by_minute } in &mut self.0 {
                let bits = by_minute[minute];
                by_minute.iter_mut().for_each(|later| *later &= !bits);
                flood.exits_fall(Cells { block: *block, bits }, flood.minute + minute as u32 + 1)?;
            }
        }
        self.0.clear();
        Continue(())
    }
}
