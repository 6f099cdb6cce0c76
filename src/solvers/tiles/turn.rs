//! Turns the grid's bands of rows into the lattice's blocks, 256 cells at a time.
//!
//! A grid's byte is 8 cells down a column, and a lattice's byte is 8 cells down
//! a diagonal. Three steps lead from one to the other:
//!
//! ```text
//!     a . b .       a b . .        a b . .        a . . .
//!     . c . d  ->   c d . .   ->   c d . .   ->   c b . .    and so on
//!     . . e .       . e . .        e . . .        e d . .
//!                   1 one colour   2 stand the    3 start each a
//!                                  diagonals up   bit further down
//! ```
//!
//! The last step pushes some bits out of their band, so each 8 bytes yield two blocks.

use crate::grid::layout::{load, set, Cells, MARGIN, TOP_ROW};
use crate::solvers::tiles::lattice::{Lattice, Planes, Point};
use crate::vector::{Job, Vector};
use crate::{Grid, Position};

/// In byte `n`, the bits from `n` up.
const STAYS_IN_BAND: u64 = 0x80C0_E0F0_F8FC_FEFF;

/// Room to work in.
#[derive(Default)]
pub struct Turner {
    columns: Vec<u8>,
    colours: [Vec<u8>; 2],
}

impl Turner {
    /// Fills zeroed `planes` with the floor.
    #[inline(never)]
    pub fn turn_floor<V: Vector>(&mut self, grid: &Grid, lattice: &Lattice, planes: &mut Planes) {
        // A fresh page faults twice if it is read before it is written. The margin's
        // byte is zero too, but the compiler cannot know that, and so keeps these writes.
        for plane in planes.iter_mut() {
            plane.chunks_mut(2048).for_each(|half_a_page| half_a_page[0] = grid.floor[0]);
        }
        for row in (0..grid.rows()).step_by(8) {
            let band = &grid.floor[(row + MARGIN) / 8 * grid.layout.band_bytes + MARGIN..][..grid.cols()];
            let (corner, columns) = self.make_room(lattice, Position { row, col: 0 }, band.len());
            columns.copy_from_slice(band);
            self.turn::<V>(corner, |corner, blocks| {
                let [byte] = lattice.bytes(corner);
                for (plane, [first, second]) in planes.iter_mut().zip(blocks) {
                    let bytes = &mut plane[byte..byte + 16];
                    set(bytes, 0, first);
                    set(bytes, 8, second);
                }
            });
        }
    }

    /// Turns one of the grid's sorted lists of blocks, a run of near ones at a time.
    /// `take` gets the colour, the corner and the bits of each block that is not empty.
    #[inline(never)]
    pub fn turn_list<V: Vector>(
        &mut self,
        grid: &Grid,
        mut list: &[Cells],
        lattice: &Lattice,
        take: &mut dyn FnMut(usize, Point, u64),
    ) {
        debug_assert!(list.windows(2).all(|pair| pair[0].block < pair[1].block));
        while let Some(first) = list.first() {
            let at = grid.layout.position(first.block * 64);
            let band_end = first.block + (grid.cols() - at.col + 7) / 8;
            let is_near = |pair: &&[Cells]| pair[1].block < band_end.min(pair[0].block + 32);
            let (run, rest) = list.split_at(1 + list.windows(2).take_while(is_near).count());
            let (corner, columns) =
                self.make_room(lattice, at, 8 * (run[run.len() - 1].block + 1 - first.block));
            for cells in run {
                columns[8 * (cells.block - first.block)..][..8].copy_from_slice(&cells.bits.to_le_bytes());
            }
            self.turn::<V>(corner, |corner, blocks| {
                if blocks != [[0; 2]; 2] {
                    for (colour, along) in (0..4).map(|index| (index / 2, index % 2)) {
                        if blocks[colour][along] != 0 {
                            take(colour, corner.plus(0, 8 * along as i32), blocks[colour][along]);
                        }
                    }
                }
            });
            list = rest;
        }
    }

    /// Zeros for `count` columns from `at`, behind enough others that the first block is a whole one.
    fn make_room(&mut self, lattice: &Lattice, at: Position, count: usize) -> (Point, &mut [u8]) {
        let (s, d) = lattice.diagonals(at);
        let lead = 7 + (s - 7) % 16;
        self.columns.clear();
        self.columns.resize((lead + count + 15) / 16 * 16 + SLACK, 0);
        (Point { u: (s - lead) as u32 / 2, v: (d - lead) as u32 / 2 }, &mut self.columns[lead..lead + count])
    }

    /// `sink` gets a corner that is a multiple of 8, and for each colour the block there and the next in its band.
    #[inline(always)]
    fn turn<V: Vector>(&mut self, corner: Point, mut sink: impl FnMut(Point, [[u64; 2]; 2])) {
        let blocks = V::apart(&mut *self);
        let mut last = [0; 2];
        let [even, odd] = &self.colours;
        for ((even, odd), index) in even.chunks_exact(8).zip(odd.chunks_exact(8)).zip(0..blocks as i32 + 1) {
            let (this, along) = ([load(even, 0), load(odd, 0)], 8 * index);
            let in_this_band = |colour: usize| [last[colour] & !STAYS_IN_BAND, this[colour] & STAYS_IN_BAND];
            sink(corner.plus(along, along - 8), [in_this_band(0), in_this_band(1)]);
            last = this;
        }
    }
}

/// The three steps, from `columns` to `colours`. It returns the number of blocks.
impl Job for &mut Turner {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let blocks = (self.columns.len() - SLACK) / 16;
        for (colour, turned) in self.colours.iter_mut().enumerate() {
            // One colour is the even rows of a column and the odd rows of the next.
            // 64 columns make a vector of four blocks, and the diagonals read into one vector more.
            let pairs = self.columns[colour..][..(blocks + 7) / 4 * 64]
                .chunks_exact(2)
                .map(|pair| u16::from_le_bytes([pair[0], pair[1]]) & 0xAA55);
            turned.clear();
            turned.extend(pairs.map(|pair| (pair | (pair >> 8)) as u8));

            for first in (0..blocks).step_by(4) {
                let bytes = &mut turned[8 * first..][..35];
                let mut diagonals = V::repeat(0);
                for rows in 0..4 {
                    diagonals =
                        diagonals.or(V::load(&bytes[rows..]).and(V::repeat((TOP_ROW * 3) << (2 * rows))));
                }
                diagonals = rotate_bytes::<V, 1, 7>(diagonals, 0xFF00_FF00_FF00_FF00);
                diagonals = rotate_bytes::<V, 2, 6>(diagonals, 0xFFFF_0000_FFFF_0000);
                rotate_bytes::<V, 4, 4>(diagonals, 0xFFFF_FFFF_0000_0000).store(bytes);
            }
        }
        blocks
    }
}

/// Zeros after the last column, so that every step takes whole vectors and leaves no slow remainder.
const SLACK: usize = 128;

/// Rotates the `chosen` bytes left by `BY`. `REST` is `8 - BY`.
#[inline(always)]
fn rotate_bytes<V: Vector, const BY: i32, const REST: i32>(bytes: V, chosen: u64) -> V {
    let wrapped = TOP_ROW * ((1 << BY) - 1);
    let left = bytes.shl::<BY>().and(V::repeat(chosen & !wrapped));
    bytes.and(V::repeat(!chosen)).or(left).or(bytes.shr::<REST>().and(V::repeat(chosen & wrapped)))
}
