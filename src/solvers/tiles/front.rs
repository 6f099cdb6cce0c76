//! The front, as a list of tiles with the hazard's before the runner's.
//!
//! Windows overlap, so up to four of them add to the same tile of the next
//! round. To merge them, a table remembers where in the list each place's tile
//! went. It is never cleared: an entry counts only if the tile that it points at
//! is the one wanted. If two places share an entry, a tile is listed twice, which
//! costs time and nothing else.

use crate::grid::layout::{load, set, TOP_ROW};
use crate::solvers::tiles::lattice::{Block, Lattice, Point};
use crate::solvers::tiles::tuning::BYTES_A_TILE;
use crate::solvers::tiles::window::{TILE_SIDE, WINDOW_MARGIN};
use crate::vector::Vector;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Hazard,
    Runner,
}

/// Some even points of one side's front, in a square of 16x16.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    /// Two bands of 16 bytes.
    pub points: [u8; 2 * TILE_SIDE],
    pub corner: Point,
    pub side: Side,
}

impl Tile {
    const EMPTY: Tile = Tile { points: [0; 2 * TILE_SIDE], corner: Point { u: 0, v: 0 }, side: Side::Hazard };

    #[inline]
    pub fn blocks(&self) -> [Block; 4] {
        let block = |u: i32, v: i32| Block {
            corner: self.corner.plus(u, v),
            bits: load(&self.points, byte_in_tile(u as u32, v as u32)),
        };
        [block(0, 0), block(0, 8), block(8, 0), block(8, 8)]
    }

    pub fn window_corner(&self) -> Point {
        self.corner.plus(-(WINDOW_MARGIN as i32), -(WINDOW_MARGIN as i32))
    }
}

fn byte_in_tile(u: u32, v: u32) -> usize {
    u as usize / 8 * TILE_SIDE + v as usize
}

pub(crate) struct Front {
    /// The list is `tiles[..count]`; the rest is room to write ahead in.
    tiles: Vec<Tile>,
    count: usize,
    /// For each tile's width of a plane.
    places: Vec<u32>,
}

impl Front {
    pub fn new(lattice: &Lattice) -> Front {
        // Each window adds to four tiles.
        let tiles = Vec::with_capacity(4 * (lattice.plane_bytes / BYTES_A_TILE));
        Front { tiles, count: 0, places: vec![0; lattice.plane_bytes / TILE_SIDE + 1] }
    }

    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.count]
    }

    #[inline]
    pub fn has_runner(&self) -> bool {
        matches!(self.tiles().last(), Some(Tile { side: Side::Runner, .. }))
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

    /// Where in the list this tile is, or else the list's end. `byte` holds its corner.
    #[inline]
    fn place_of(&self, side: Side, corner: Point, byte: usize) -> usize {
        let place = self.places[byte / TILE_SIDE] as usize;
        let tile = &self.tiles[place];
        // `&`, since `&&` would make branches that are often mispredicted.
        let is_it = (tile.corner.u == corner.u) & (tile.corner.v == corner.v) & (tile.side == side);
        if is_it & (place < self.count) {
            place
        } else {
            self.count
        }
    }

    #[inline(always)]
    pub fn add<V: Vector>(&mut self, side: Side, corner: Point, byte: usize, points: V) {
        if points.any() {
            let place = self.place_of(side, corner, byte);
            let is_new = place == self.count;
            let tile = &mut self.tiles[place];
            // Past the list's end, the old points are left over from another round.
            let old = V::load(&tile.points).without(V::repeat(if is_new { !0 } else { 0 }));
            old.or(points).store(&mut tile.points);
            tile.corner = corner;
            tile.side = side;
            self.places[byte / TILE_SIDE] = place as u32;
            self.count += usize::from(is_new);
        }
    }

    /// Adds a block whose corner is a multiple of 8.
    pub fn add_block(&mut self, lattice: &Lattice, side: Side, block: Block) {
        debug_assert!((block.corner.u | block.corner.v) % 8 == 0);
        self.make_room(1);
        let u = block.corner.u % TILE_SIDE as u32;
        let v = block.corner.v % TILE_SIDE as u32;
        let corner = Point { u: block.corner.u - u, v: block.corner.v - v };
        let byte = lattice.byte(corner);
        let place = self.place_of(side, corner, byte);
        if place == self.count {
            self.tiles[place] = Tile { corner, side, ..Tile::EMPTY };
            self.places[byte / TILE_SIDE] = place as u32;
            self.count += 1;
        }
        set(&mut self.tiles[place].points, byte_in_tile(u, v), block.bits);
    }

    /// Keeps only the points with a neighbour in the `open` odd plane, and the tiles that have any.
    ///
    /// A round adds all that it reached. Whatever is still next to open floor
    /// was reached in the last minute or is shut in, so this leaves the front.
    #[inline(always)]
    pub fn trim<V: Vector>(&mut self, lattice: &Lattice, open: &[u8]) {
        let tiles = &mut self.tiles[..self.count];
        let mut kept = 0;
        for index in 0..tiles.len() {
            let Tile { corner, side, .. } = tiles[index];
            let points = V::load(&tiles[index].points).and(next_to_open::<V>(lattice, open, corner));
            // Always written and sometimes kept: a branch would often be mispredicted.
            points.store(&mut tiles[kept].points);
            tiles[kept].corner = corner;
            tiles[kept].side = side;
            kept += usize::from(points.any());
        }
        self.count = kept;
    }
}

/// The points of a tile that have an `open` odd point at the same or the last `u` and `v`.
#[inline(always)]
fn next_to_open<V: Vector>(lattice: &Lattice, open: &[u8], corner: Point) -> V {
    // The tile's two bands and the one above them, each from the `v` before the tile's first.
    let band = |byte: usize| &open[byte..byte + TILE_SIDE + 1];
    let [above, upper, lower] = lattice.bytes(corner.plus(-8, -1));
    let same_u = either_v::<V>(band(upper), band(lower));
    let a_band_up = either_v::<V>(band(above), band(upper));
    // The last `u` is the bit before in the same byte, or for a top row the bottom one of the band above.
    let top = V::repeat(TOP_ROW);
    same_u.or(same_u.shl::<1>().without(top)).or(a_band_up.shr::<7>().and(top))
}

#[inline(always)]
fn either_v<V: Vector>(upper: &[u8], lower: &[u8]) -> V {
    V::load_halves(upper, lower).or(V::load_halves(&upper[1..], &lower[1..]))
}
