//! Advances a flood eight minutes at a time. A round has two halves: `survey`
//! copies the front out of the awake tiles, then `advance` floods from each copy.

use crate::exportable::grid::layout::{load, Cells};
use crate::exportable::solvers::flood::{Flood, Progress};
use crate::exportable::solvers::tiles::awake::Awake;
use crate::exportable::solvers::tiles::exits::Arrivals;
use crate::exportable::solvers::tiles::vector::Vector;
use crate::exportable::solvers::tiles::window::{front_of_tile, Window, ROUND};
use crate::Grid;
use std::ops::ControlFlow::{Break, Continue};

/// A piece of the front.
#[derive(Clone, Copy, Default)]
struct Tile {
    /// The top left block of its window.
    corner: u32,
    /// Four blocks: top left, top right, bottom left, bottom right.
    front: [u8; 32],
}

pub struct Rounds {
    pub awake: Awake,
    /// The surveyed front is `tiles[..tile_count]`.
    tiles: Vec<Tile>,
    tile_count: usize,
    arrivals: Arrivals,
}

impl Rounds {
    pub fn new(grid: &Grid) -> Self {
        Rounds {
            awake: Awake::at_start(grid),
            tiles: Vec::new(),
            tile_count: 0,
            arrivals: Arrivals::default(),
        }
    }

    pub fn tile_count(&self) -> usize {
        self.tile_count
    }

    /// The surveyed front.
    pub fn front(&self, blocks_across: usize) -> impl Iterator<Item = Cells> + '_ {
        self.tiles[..self.tile_count].iter().flat_map(move |tile| {
            (0..4).map(move |index| Cells {
                block: tile.corner as usize + (index / 2 + 1) * blocks_across + index % 2 + 1,
                bits: load(&tile.front, index * 8),
            })
        })
    }

    /// Finds the front, and ends the search if none of it is the runner's.
    #[inline(always)]
    pub fn survey<V: Vector>(&mut self, flood: &Flood) -> Progress {
        let corners = self.awake.drain();
        if self.tiles.len() < corners.len() {
            self.tiles.resize(corners.len(), Tile::default());
        }
        let (floor, open, band_bytes) =
            (&flood.grid.floor[..], &flood.open[..], flood.layout.band_bytes as u32);
        let (tiles, mut count) = (&mut self.tiles[..], 0);
        let mut all_fronts = V::from_lanes([0; 8]);
        for corner in corners {
            let front = front_of_tile::<V>(floor, open, corner, band_bytes);
            all_fronts = all_fronts.or(front);
            tiles[count].corner = corner;
            front.store(&mut tiles[count].front);
            count += usize::from(front.any());
        }
        self.tile_count = count;
        let runner = V::from_lanes([flood.runner_colour(flood.minute) as u32; 8]);
        if !all_fronts.and(runner).any() {
            return Break(None);
        }
        Continue(())
    }

    /// Floods from each surveyed tile, and wakes the quarters that changed.
    #[inline(always)]
    pub fn advance<V: Vector>(&mut self, flood: &mut Flood) -> Progress {
        let tiles = &self.tiles[..self.tile_count];
        for tile in tiles {
            if flood.near_exit(tile.corner as usize) {
                self.arrivals.note(flood, tile.corner, V::load(&tile.front));
            }
        }
        self.arrivals.settle(flood)?;

        self.awake.make_room(4 * tiles.len() + 1);
        let (floor, open, band_bytes) =
            (&flood.grid.floor[..], &mut flood.open[..], flood.layout.band_bytes as u32);
        for tile in tiles {
            let floor = Window::<V>::load(floor, tile.corner, band_bytes);
            let mut seventh = Window::around(V::load(&tile.front));
            for _ in 1..ROUND {
                seventh = seventh.step(floor);
            }
            // Nothing is crossed off between steps. A walk can step back and
            // forth, so step n holds every cell that is n, n - 2, n - 4, .. away.
            let reached = seventh.step(floor).or(seventh);
            self.awake.wake_quarters(tile.corner, reached.take_from(open, tile.corner, band_bytes));
        }
        flood.minute += ROUND as u32;
        Continue(())
    }
}
