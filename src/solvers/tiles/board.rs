//! What is still open, where the exits are, and the first minute.
//!
//! The rounds want both sides on even points, but hazards start on both colours.
//! So in the first minute only the odd points move: the runner, and the hazards
//! on its colour. The other hazards wait.
//!
//! ```text
//!     J . F . .        . f . f .      F is on the runner's colour, and moves.
//!     . . . . G   ->   j . f . G      G is not, and waits.
//! ```
//!
//! That changes no outcome. G and the runner reach any cell an odd number of
//! minutes apart, so at worst the wait turns G's lead into a tie, which G still wins.

use crate::grid::layout::{load, set, Cells, BOTTOM_ROW};
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::lattice::{halves, Lattice, Planes, Point, Word, EVEN, ODD};
use crate::solvers::tiles::sources::thin_out;
use crate::solvers::tiles::turn::Turner;
use crate::vector::{Job, Vector};
use crate::{Escape, Grid};
use std::ops::ControlFlow::{self, Break, Continue};

/// `Break` carries the answer out of a search, so that `?` ends it.
pub type Progress<T = ()> = ControlFlow<Option<Escape>, T>;

/// Bytes of a plane to a flag of `Board::near_exit`.
const FLAG_BYTES: usize = 32;

/// What to search: a grid's own problem, or for a route the way to one exit.
pub struct Task<'a> {
    pub grid: &'a Grid,
    pub hazards: &'a [Cells],
    pub exits: &'a [Cells],
}

impl<'a> Task<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        Task { grid, hazards: &grid.hazards, exits: &grid.exits }
    }
}

pub struct Board<'a> {
    pub lattice: Lattice,
    /// The floor that nobody has reached by `minute`, and maybe some that was reached.
    ///
    /// A reached cell may stay open only if it is *shut in*: it is no exit, and no way
    /// over open cells leads from it to one that was not reached. Whatever strays
    /// there then changes nothing. `Front::trim` and `Lane::run` rely on this,
    /// when they take any open neighbour for the way on.
    pub open: Planes<'a>,
    pub minute: u32,
    /// Mostly untouched pages, so ask `is_near_exit` before reading it.
    pub exits: Planes<'a>,
    /// Whether a window whose corner is in these bytes may hold an exit. A block
    /// of exits sets the flags of every corner that can see it:
    ///
    /// ```text
    ///     + + + + +      three bands up,
    ///     + + + + +      and 31 bytes back
    ///     + + + + +
    ///     + + + + E
    /// ```
    near_exit: Vec<bool>,
    /// The colour, byte and bits of each block of exits that has not been seen closed.
    unburnt: Vec<(usize, usize, u64)>,
}

impl<'a> Board<'a> {
    /// The board and the front at minute 1, unless the answer is plain by then.
    #[inline(never)]
    pub fn start<V: Vector>(task: Task<'a>, memory: &'a mut Vec<u8>) -> Progress<(Self, Front)> {
        let grid = task.grid;
        let runner = Cells::at(grid.layout.spot(grid.runner()));
        if listed(task.exits, runner) != 0 {
            return Break(Some(Escape::new(1, grid.runner())));
        }
        // Turning the grid would take longer than reading it did.
        let is_shut =
            |&near: &Cells| near.bits & load(&grid.floor, 8 * near.block) == listed(task.hazards, near);
        if grid.layout.around(runner).iter().all(is_shut) {
            return Break(None);
        }
        let is_crowded = task.hazards.len() > grid.rows() * grid.cols() / 128;
        let thinned = is_crowded.then(|| thin_out(grid, task.hazards));

        let (lattice, mut turner) = (Lattice::new(grid), Turner::default());
        // One allocation, large enough that the system hands it over untouched.
        *memory = vec![0; 4 * lattice.plane_bytes];
        let (open, exits) = memory.split_at_mut(2 * lattice.plane_bytes);
        let (mut open, mut exits) = (halves(open), halves(exits));
        if let Some((floor, _)) = &thinned {
            let mut add =
                |colour: usize, corner, bits| set(open[colour], lattice.bytes::<1>(corner)[0], bits);
            turner.turn_list::<V>(grid, floor, &lattice, &mut add);
        } else {
            turner.turn_floor::<V>(grid, &lattice, &mut open);
        }

        let (mut near_exit, mut unburnt) = (vec![false; lattice.plane_bytes / FLAG_BYTES + 3], Vec::new());
        let mut add_exits = |colour: usize, corner: Point, bits| {
            let bytes = lattice.bytes::<4>(corner.plus(-24, 0));
            for &byte in &bytes {
                let flags = &mut near_exit[(byte - 31) / FLAG_BYTES..][..3];
                (flags[0], flags[1], flags[2]) = (true, true, flags[2] | ((byte + 1) % FLAG_BYTES >= 26));
            }
            set(exits[colour], bytes[3], bits);
            unburnt.push((colour, bytes[3], bits));
        };
        turner.turn_list::<V>(grid, task.exits, &lattice, &mut add_exits);

        let mut front = Front::new(&lattice);
        let mut take = |side, corner, bits| front.claim(&lattice, open[EVEN], side, corner, bits);
        // An odd source stays open, but is shut in by its own side.
        let mut ignite = |colour, corner, bits| match colour {
            EVEN => _ = take(Side::Hazard, corner, bits),
            _ => around(corner, bits).iter().for_each(|near| _ = take(Side::Hazard, near.0, near.1)),
        };
        let hazards = thinned.as_ref().map_or(task.hazards, |(_, hazards)| hazards);
        turner.turn_list::<V>(grid, hazards, &lattice, &mut ignite);
        let (block, runner) = lattice.point(grid.runner()).in_block();
        for (corner, bits) in around(block, runner) {
            let out = take(Side::Runner, corner, bits) & load(exits[EVEN], lattice.bytes::<1>(corner)[0]);
            if out != 0 {
                let exit = lattice.position(corner.of_bit(out.trailing_zeros()), EVEN);
                return Break(Some(Escape::new(2, exit)));
            }
        }
        Continue((Board { lattice, open, minute: 1, exits, near_exit, unburnt }, front))
    }

    /// So that a loop after it checks each index once, and not for each plane.
    #[inline(always)]
    pub fn assert_same_lengths(&self) {
        let length = self.open[EVEN].len();
        assert!(
            self.open[ODD].len() == length
                && self.exits[EVEN].len() == length
                && self.exits[ODD].len() == length
        );
    }

    /// Closes these even and odd bits of a word.
    #[inline(always)]
    pub fn cross_off(&mut self, word: Word, bits: [u64; 2]) {
        word.clear(self.open[EVEN], bits[EVEN]);
        word.clear(self.open[ODD], bits[ODD]);
    }

    /// False if the window whose corner is in this byte holds no exit.
    #[inline]
    pub fn is_near_exit(&self, byte: usize) -> bool {
        self.near_exit[byte / FLAG_BYTES]
    }

    /// Whether there is an exit among these even and odd bits of a word.
    #[inline(always)]
    pub fn holds_exit(&self, word: Word, bits: [u64; 2]) -> bool {
        self.is_near_exit(word.bytes[0])
            && (word.read(self.exits[EVEN]) & bits[EVEN]) | (word.read(self.exits[ODD]) & bits[ODD]) != 0
    }

    /// One open exit is enough to go on, so this seldom looks at more.
    #[inline]
    pub fn end_if_no_exit_is_open(&mut self) -> Progress {
        while let Some(&(colour, byte, bits)) = self.unburnt.last() {
            if load(self.open[colour], byte) & bits != 0 {
                return Continue(());
            }
            self.unburnt.pop();
        }
        Break(None)
    }
}

/// Those of the `cells` that are in one of the grid's sorted lists.
#[inline(never)]
fn listed(list: &[Cells], cells: Cells) -> u64 {
    list.binary_search_by_key(&cells.block, |other| other.block)
        .map_or(0, |index| list[index].bits & cells.bits)
}

/// The even neighbours of a block of odd points, which spill into three more blocks.
fn around(corner: Point, odd: u64) -> [(Point, u64); 4] {
    let (same, below) = (odd | ((odd & !BOTTOM_ROW) << 1), (odd & BOTTOM_ROW) >> 7);
    [
        (corner, same | (same << 8)),
        (corner.plus(0, 8), same >> 56),
        (corner.plus(8, 0), below | (below << 8)),
        (corner.plus(8, 8), below >> 56),
    ]
}

/// Trims the front, and ends the search if that leaves the runner none.
pub struct Trim<'a, 'b>(pub &'a Board<'b>, pub &'a mut Front);

impl Job for Trim<'_, '_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        self.1.trim::<V>(&self.0.lattice, self.0.open[ODD]).then_some(()).map_or(Break(None), Continue)
    }
}
