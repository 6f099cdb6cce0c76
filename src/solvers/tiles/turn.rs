//! Turns the grid's bands of rows into the lattice's blocks, 256 cells at a time.
//!
//! Skip this at first: it does only what a loop over the cells with `Lattice::point` would.
//!
//! A grid's byte is 8 cells down a column. A lattice's byte is 8 `u`s at one `v`, which is 8 cells down
//! a diagonal. Three steps lead from one to the other. Each column of a picture is a byte, and here
//! are the odd cells of our piece of grid, walls included, each as its `uv`:
//!
//! ```text
//!      .  01   .  12   .          .  01  12          .  01  12          .   .   .
//!     00   .  11   .  22    ->   00  11  22    ->   00  11  22    ->   00  01   .
//!      .  10   .  21   .          .  10  21         10  21   .         10  11  12
//!                                                                       .  21  22
//!     columns                    1 one colour    2 a byte is one v    3 a bit is one u
//! ```
//!
//! 1. A colour is the even rows of one column and the odd rows of the next, so two bytes make one.
//! 2. Each pair of rows moves one byte further to the left than the pair above.
//! 3. Each byte now starts one `u` later than the one before, so byte `n` moves down by `n % 8` bits. Those that
//!    fall off the bottom belong to the next band. They come round to the top, and so each 8 bytes
//!    yield two blocks.

use crate::grid::layout::{load, set, Cells, MARGIN, TOP_ROW};
use crate::solvers::tiles::lattice::{Block, ByColour, Lattice, Planes, Point, EVEN, ODD};
use crate::solvers::tiles::tuning::NEAR_BLOCKS;
use crate::vector::Vector;
use crate::{Grid, Position};
use std::ops::Range;

/// Two for each of its bytes.
const COLUMNS_A_BLOCK: usize = 16;
const BLOCKS_A_VECTOR: usize = 4;
/// A band's bottom row meets its diagonals this many columns after the top row does.
const SLANT: usize = 7;
/// Zeros after the last column: step 2 reads into one vector more, and that is rounded up to a whole one.
const SLACK: usize = 2 * BLOCKS_A_VECTOR * COLUMNS_A_BLOCK;
/// In byte `n`, the bits from `n` up: those that did not come round in step 3.
const STAYS_IN_BAND: u64 = 0x80C0_E0F0_F8FC_FEFF;

/// A grid, and room to turn it in.
pub(crate) struct Turner<'a> {
    grid: &'a Grid,
    columns: Vec<u8>,
    /// The point of the first column's top cell. It is the corner of a block.
    corner: Point,
    turned: ByColour<Vec<u8>>,
}

/// Two blocks side by side in one band.
#[derive(Clone, Copy)]
struct Neighbours {
    left: u64,
    right: u64,
}

impl<'a> Turner<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let most = grid.cols() + 4 * COLUMNS_A_BLOCK + SLACK;
        let turned = [Vec::with_capacity(most / 2), Vec::with_capacity(most / 2)];
        Turner { grid, columns: Vec::with_capacity(most), corner: Point { u: 0, v: 0 }, turned }
    }

    /// Fills fresh `planes` of zeros with the floor.
    pub fn turn_whole_floor<V: Vector>(&mut self, lattice: &Lattice, planes: &mut Planes) {
        // A fresh page faults twice if it is read before it is written. The margin's
        // byte is zero too, but the compiler cannot know that, and so keeps these writes.
        for plane in planes.iter_mut() {
            plane.chunks_mut(2048).for_each(|half_a_page| half_a_page[0] = self.grid.floor[0]);
        }
        for row in (0..self.grid.rows()).step_by(8) {
            self.turn_floor::<V>(lattice, row, 0..self.grid.cols(), planes);
        }
    }

    /// Adds the floor of some columns to `planes`, in the band that starts at `row`.
    #[inline(never)]
    pub fn turn_floor<V: Vector>(
        &mut self,
        lattice: &Lattice,
        row: usize,
        cols: Range<usize>,
        planes: &mut Planes,
    ) {
        let grid = self.grid;
        let band = &grid.floor[(row + MARGIN) / 8 * grid.layout.band_bytes + MARGIN..];
        self.make_room(lattice, Position { row, col: cols.start }, cols.len()).copy_from_slice(&band[cols]);
        self.turn::<V>(|corner, blocks| {
            let byte = lattice.byte(corner);
            for (plane, Neighbours { left, right }) in planes.iter_mut().zip(blocks) {
                let bytes = &mut plane[byte..byte + 16];
                set(bytes, 0, left);
                set(bytes, 8, right);
            }
        });
    }

    /// Turns one of the grid's sorted lists of blocks, a run of near ones at a time.
    /// `take` gets each block that is not empty, with its colour.
    #[inline(never)]
    pub fn turn_list<V: Vector>(
        &mut self,
        lattice: &Lattice,
        mut list: &[Cells],
        take: &mut dyn FnMut(usize, Block),
    ) {
        debug_assert!(list.windows(2).all(|pair| pair[0].block < pair[1].block));
        while let Some(first) = list.first() {
            let at = self.grid.layout.position(first.block * 64);
            let band_end = first.block + (self.grid.cols() - at.col + 7) / 8;
            let is_near = |pair: &&[Cells]| pair[1].block < band_end.min(pair[0].block + NEAR_BLOCKS);
            let (run, rest) = list.split_at(1 + list.windows(2).take_while(is_near).count());
            let columns = self.make_room(lattice, at, 8 * (run[run.len() - 1].block + 1 - first.block));
            for cells in run {
                columns[8 * (cells.block - first.block)..][..8].copy_from_slice(&cells.bits.to_le_bytes());
            }
            self.turn::<V>(|corner, blocks| {
                for colour in [EVEN, ODD] {
                    let Neighbours { left, right } = blocks[colour];
                    if left != 0 {
                        take(colour, Block { corner, bits: left });
                    }
                    if right != 0 {
                        take(colour, Block { corner: corner.plus(0, 8), bits: right });
                    }
                }
            });
            list = rest;
        }
    }

    /// Zeros for `count` columns from `at`. Enough others come first that no diagonal is cut, and that they start a block.
    fn make_room(&mut self, lattice: &Lattice, at: Position, count: usize) -> &mut [u8] {
        let lead = SLANT + (lattice.sum(at) - SLANT) % COLUMNS_A_BLOCK;
        self.corner =
            Point { u: (lattice.sum(at) - lead) as u32 / 2, v: (lattice.difference(at) - lead) as u32 / 2 };
        let blocks = (lead + count + COLUMNS_A_BLOCK - 1) / COLUMNS_A_BLOCK;
        self.columns.clear();
        self.columns.resize(blocks * COLUMNS_A_BLOCK + SLACK, 0);
        &mut self.columns[lead..lead + count]
    }

    /// Turns the columns, and hands `sink` what each band of the lattice gets, with the corner of that.
    #[inline(always)]
    fn turn<V: Vector>(&mut self, mut sink: impl FnMut(Point, ByColour<Neighbours>)) {
        let blocks = (self.columns.len() - SLACK) / COLUMNS_A_BLOCK;
        three_steps::<V>(&self.columns, blocks, &mut self.turned);
        let [even, odd] = &self.turned;
        let mut last = [0; 2];
        for ((even, odd), band) in even.chunks_exact(8).zip(odd.chunks_exact(8)).zip(0..blocks as i32 + 1) {
            let this = [load(even, 0), load(odd, 0)];
            let in_band = |colour: usize| Neighbours {
                left: last[colour] & !STAYS_IN_BAND,
                right: this[colour] & STAYS_IN_BAND,
            };
            sink(self.corner.plus(8 * band, 8 * band - 8), [in_band(EVEN), in_band(ODD)]);
            last = this;
        }
    }
}

fn three_steps<V: Vector>(columns: &[u8], blocks: usize, turned: &mut ByColour<Vec<u8>>) {
    let vectors = (blocks + BLOCKS_A_VECTOR - 1) / BLOCKS_A_VECTOR;
    V::apart(
        turned,
        #[inline(always)]
        move |turned| {
            for (colour, bytes) in turned.iter_mut().enumerate() {
                keep_one_colour(
                    &columns[colour..][..(vectors + 1) * BLOCKS_A_VECTOR * COLUMNS_A_BLOCK],
                    bytes,
                );
                for vector in 0..vectors {
                    let bytes = &mut bytes[32 * vector..][..32 + 3];
                    move_down(stand_up::<V>(bytes)).store(bytes);
                }
            }
        },
    )
}

/// Step 1. The compiler makes vector code of it.
#[inline(always)]
pub(crate) fn keep_one_colour(columns: &[u8], bytes: &mut Vec<u8>) {
    const EVEN_ROWS_THEN_ODD: u16 = 0xAA55;
    let pairs =
        columns.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]) & EVEN_ROWS_THEN_ODD);
    bytes.clear();
    bytes.extend(pairs.map(|pair| (pair | (pair >> 8)) as u8));
}

/// Step 2, for the first 32 of these bytes.
#[inline(always)]
pub(crate) fn stand_up<V: Vector>(bytes: &[u8]) -> V {
    let mut diagonals = V::repeat(0);
    for pair in 0..4 {
        let rows = V::repeat((TOP_ROW * 0b11) << (2 * pair));
        diagonals = diagonals.or(V::load(&bytes[pair..]).and(rows));
    }
    diagonals
}

/// Step 3. A vector cannot rotate each byte by its own amount, so it does so by each bit of that amount.
#[inline(always)]
pub(crate) fn move_down<V: Vector>(bytes: V) -> V {
    let by_one = rotate_bytes::<V, 1, 7>(bytes, 0xFF00_FF00_FF00_FF00);
    let by_two = rotate_bytes::<V, 2, 6>(by_one, 0xFFFF_0000_FFFF_0000);
    rotate_bytes::<V, 4, 4>(by_two, 0xFFFF_FFFF_0000_0000)
}

/// Rotates the `chosen` bytes left by `BY`. `REST` is `8 - BY`.
#[inline(always)]
fn rotate_bytes<V: Vector, const BY: i32, const REST: i32>(bytes: V, chosen: u64) -> V {
    let wrapped = TOP_ROW * ((1 << BY) - 1);
    let left = bytes.shl::<BY>().and(V::repeat(chosen & !wrapped));
    bytes.and(V::repeat(!chosen)).or(left).or(bytes.shr::<REST>().and(V::repeat(chosen & wrapped)))
}
