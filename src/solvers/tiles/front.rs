//! The front, as a list of tiles with the hazard's before the runner's.
//!
//! Windows overlap, so up to four of them add to the same tile of the next
//! round. To merge them, a table remembers where in the list each place's tile
//! went. It is never cleared: an entry counts only if the tile that it points at
//! is the one wanted. If two places share an entry, a tile is listed twice, which
//! costs time and nothing else.

use crate::grid::layout::{clear, load, set, TOP_ROW};
use crate::solvers::tiles::lattice::{Lattice, Point};
use crate::vector::Vector;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Hazard,
    Runner,
}

/// Some even points of one side's front, in a square of 16x16.
#[derive(Clone, Copy)]
pub struct Tile {
    /// Two bands of 16 bytes.
    pub points: [u8; 32],
    pub corner: Point,
    pub side: Side,
}

impl Tile {
    const EMPTY: Tile = Tile { points: [0; 32], corner: Point { u: 0, v: 0 }, side: Side::Hazard };

    /// Its four blocks, each with its corner.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = (Point, u64)> + '_ {
        (0..4).map(move |block| {
            (self.corner.plus(block / 2 * 8, block % 2 * 8), load(&self.points, 8 * block as usize))
        })
    }

    pub fn window_corner(&self) -> Point {
        self.corner.plus(-8, -8)
    }
}

pub struct Front {
    /// The list is `tiles[..count]`; the rest is room to write ahead in.
    tiles: Vec<Tile>,
    count: usize,
    /// For each 16 bytes of a plane.
    places: Vec<u32>,
}

impl Front {
    pub fn new(lattice: &Lattice) -> Front {
        let mut front = Front { tiles: Vec::new(), count: 0, places: vec![0; lattice.plane_bytes / 16 + 1] };
        front.tiles.reserve(4 * front.usual_tiles());
        front
    }

    /// Room that is reserved and not used costs nothing, and a list that has to move touches twice the pages.
    pub fn usual_tiles(&self) -> usize {
        self.places.len() / 10
    }

    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.count]
    }

    /// Empties the list, with room for `adding` calls of [`Front::add`].
    #[inline]
    pub fn clear(&mut self, adding: usize) {
        self.count = 0;
        self.make_room(adding);
    }

    #[inline]
    fn make_room(&mut self, adding: usize) {
        if self.tiles.len() < self.count + adding {
            self.tiles.resize(self.count + adding, Tile::EMPTY);
        }
    }

    /// Where in the list this tile is, if it is. `byte` holds its corner.
    #[inline]
    fn find(&self, side: Side, corner: Point, byte: usize) -> (usize, bool) {
        let place = self.places[byte / 16] as usize;
        let tile = &self.tiles[place];
        let is_listed = (place < self.count)
            & (tile.corner.u == corner.u)
            & (tile.corner.v == corner.v)
            & (tile.side == side);
        (if is_listed { place } else { self.count }, is_listed)
    }

    #[inline(always)]
    pub fn add<V: Vector>(&mut self, side: Side, corner: Point, byte: usize, points: V) {
        if points.any() {
            let (place, is_listed) = self.find(side, corner, byte);
            let tile = &mut self.tiles[place];
            V::load(&tile.points)
                .and(V::repeat(u64::from(is_listed).wrapping_neg()))
                .or(points)
                .store(&mut tile.points);
            (tile.corner, tile.side, self.places[byte / 16]) = (corner, side, place as u32);
            self.count += usize::from(!is_listed);
        }
    }

    /// Adds those of a block's points that are `open`, crosses them off, and returns them.
    #[inline(never)]
    pub fn claim(&mut self, lattice: &Lattice, open: &mut [u8], side: Side, block: Point, bits: u64) -> u64 {
        let [byte] = lattice.bytes(block);
        let taken = bits & load(open, byte);
        if taken != 0 {
            clear(open, byte, taken);
            self.add_block(lattice, side, block, taken);
        }
        taken
    }

    /// Adds a block, whose corner is a multiple of 8.
    pub fn add_block(&mut self, lattice: &Lattice, side: Side, block: Point, bits: u64) {
        debug_assert!((block.u | block.v) % 8 == 0);
        self.make_room(1);
        let corner = Point { u: block.u & !15, v: block.v & !15 };
        let [byte] = lattice.bytes(corner);
        let (place, is_listed) = self.find(side, corner, byte);
        if !is_listed {
            (self.tiles[place], self.places[byte / 16]) =
                (Tile { corner, side, ..Tile::EMPTY }, place as u32);
            self.count += 1;
        }
        let (points, offset) = (&mut self.tiles[place].points, (block.u % 16 * 2 + block.v % 16) as usize);
        set(points, offset, bits);
    }

    /// Keeps only the points with a neighbour in the `open` odd plane, and the tiles
    /// that have any. Tells whether one of them is the runner's.
    ///
    /// A round adds all that it reached. Whatever is still next to open floor
    /// was reached in the last minute or is shut in, so this leaves the front.
    #[inline(always)]
    pub fn trim<V: Vector>(&mut self, lattice: &Lattice, open: &[u8]) -> bool {
        let (tiles, mut kept) = (&mut self.tiles[..self.count], 0);
        for index in 0..tiles.len() {
            let Tile { corner, side, .. } = tiles[index];
            // The neighbours are at this `v` and the last, in this band and the end of the one above.
            let [above, upper, lower] = lattice.bytes(corner.plus(-8, -1));
            let (above, upper, lower) =
                (&open[above..above + 17], &open[upper..upper + 17], &open[lower..lower + 17]);
            let here = V::load_halves(upper, lower).or(V::load_halves(&upper[1..], &lower[1..]));
            let over = V::load_halves(above, upper).or(V::load_halves(&above[1..], &upper[1..]));
            let top = V::repeat(TOP_ROW);
            let points = V::load(&tiles[index].points)
                .and(here.or(here.shl::<1>().without(top)).or(over.shr::<7>().and(top)));
            // Always written and sometimes kept: a branch would often be mispredicted.
            points.store(&mut tiles[kept].points);
            (tiles[kept].corner, tiles[kept].side) = (corner, side);
            kept += usize::from(points.any());
        }
        self.count = kept;
        matches!(self.tiles().last(), Some(Tile { side: Side::Runner, .. }))
    }
}
