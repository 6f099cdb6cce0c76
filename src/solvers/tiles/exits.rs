//! Where the exits are, and whether any is still open.
//!
//! The exits have planes of their own, but nearly all of those is zeros on pages that were never
//! touched, and reading such a page costs more than a round does. So a small table of flags tells
//! which windows may hold an exit. A block of exits sets the flag of every corner that can see it:
//!
//! ```text
//!     + + + + +      three bands up, and from
//!     + + + + +      31 bytes before the block
//!     + + + + +      to its own last byte
//!     + + + + E
//! ```

use crate::grid::layout::{load, set};
use crate::solvers::tiles::lattice::{Block, Lattice, Planes};
use crate::solvers::tiles::window::WINDOW_SIDE;

/// Bytes of a plane to a flag: so many that the corners in one band that see a block have two flags at most.
const FLAG_BYTES: usize = (WINDOW_SIDE + 8).next_power_of_two();

pub(crate) struct Exits<'a> {
    /// Ask `are_near` before reading them.
    pub planes: Planes<'a>,
    flags: Vec<bool>,
    /// The blocks that have not been seen closed.
    unburnt: Vec<Unburnt>,
}

struct Unburnt {
    colour: usize,
    byte: usize,
    bits: u64,
}

impl<'a> Exits<'a> {
    /// None yet, in `planes` of zeros, with room for about this many blocks.
    pub fn new(planes: Planes<'a>, blocks: usize) -> Self {
        let flags = vec![false; planes[0].len() / FLAG_BYTES + 1];
        Exits { planes, flags, unburnt: Vec::with_capacity(blocks) }
    }

    #[inline]
    pub fn add(&mut self, lattice: &Lattice, colour: usize, Block { corner, bits }: Block) {
        let bytes = lattice.bytes::<4>(corner.plus(-3 * 8, 0));
        for &byte in &bytes {
            self.flags[(byte + 1 - WINDOW_SIDE) / FLAG_BYTES] = true;
            self.flags[(byte + 7) / FLAG_BYTES] = true;
        }
        let [.., byte] = bytes;
        set(self.planes[colour], byte, bits);
        self.unburnt.push(Unburnt { colour, byte, bits });
    }

    /// False if the window whose corner is in this byte holds no exit.
    #[inline]
    pub fn are_near(&self, byte: usize) -> bool {
        self.flags[byte / FLAG_BYTES]
    }

    /// One open exit is enough to go on, so this seldom looks at more.
    #[inline]
    pub fn any_is_open(&mut self, open: &Planes) -> bool {
        while let Some(&Unburnt { colour, byte, bits }) = self.unburnt.last() {
            if load(open[colour], byte) & bits != 0 {
                return true;
            }
            self.unburnt.pop();
        }
        false
    }
}
