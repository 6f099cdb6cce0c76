//! The set-up, and the first minute.
//!
//! The rounds want both sides on even points, but hazards start on both colours. So in the first
//! minute only those on odd points move: the runner, and the hazards on its colour. The others
//! wait, as the fire in our piece of grid does, which is on `e(0,1)`:
//!
//! ```text
//!     F . . # .          F . j # .
//!     . # J . .    ->    . # . j .
//!     . . . # .          . . j # .
//! ```
//!
//! That changes no outcome. Such a hazard and the runner reach any cell an odd number of
//! minutes apart, so at worst the wait turns its lead into a tie, which it still wins.

use crate::grid::layout::{clear, load, set, Cells, BOTTOM_ROW};
use crate::solvers::tiles::board::{Board, Progress, Task};
use crate::solvers::tiles::crowd::{self, Thinned};
use crate::solvers::tiles::exits::Exits;
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::lattice::{Block, Lattice, Planes, EVEN};
use crate::solvers::tiles::turn::Turner;
use crate::vector::Vector;
use crate::{Escape, Grid};
use std::ops::ControlFlow::{Break, Continue};

/// The board and the front at minute 1, unless the answer is plain by then.
#[inline(never)]
pub(crate) fn first_minute<'a, V: Vector>(
    task: Task,
    memory: &'a mut Vec<u8>,
) -> Progress<(Board<'a>, Front)> {
    end_if_out_or_shut_in(task)?;
    let grid = task.grid;
    let thinned = crowd::thin_out(grid);
    let lattice = Lattice::new(grid);
    let mut turner = Turner::new(grid);

    // One allocation, large enough that the system hands it over untouched.
    *memory = vec![0; 4 * lattice.plane_bytes];
    let (open, exits) = memory.split_at_mut(2 * lattice.plane_bytes);
    let mut open = lattice.planes(open);
    lay_floor::<V>(&mut turner, &lattice, thinned.as_ref(), &mut open);
    // A block of the grid turns into two or three of each colour.
    let mut exits = Exits::new(lattice.planes(exits), 4 * task.exits.len());
    turner.turn_list::<V>(&lattice, task.exits, &mut |colour, block| exits.add(&lattice, colour, block));

    let mut front = Front::new(&lattice);
    let mut board = Board { lattice, open, minute: 1, exits };
    let hazards = thinned.as_ref().map_or(&grid.hazards, |thinned| &thinned.hazards);
    light_hazards::<V>(&mut turner, hazards, &mut board, &mut front);
    move_runner(grid, &mut board, &mut front)?;
    Continue((board, front))
}

/// Many of a judge's tests end at once, and turning the grid would take longer than reading it did.
fn end_if_out_or_shut_in(Task { grid, exits }: Task) -> Progress {
    let runner = Cells::at(grid.layout.spot(grid.runner()));
    if listed(exits, runner) != 0 {
        return Break(Some(Escape::new(1, grid.runner())));
    }
    for &near in &grid.layout.around(runner) {
        if near.bits & load(&grid.floor, 8 * near.block) != listed(&grid.hazards, near) {
            return Continue(());
        }
    }
    Break(None)
}

/// Those of the `cells` that are in one of the grid's sorted lists.
#[inline(never)]
fn listed(list: &[Cells], cells: Cells) -> u64 {
    let place = list.binary_search_by_key(&cells.block, |other| other.block);
    place.map_or(0, |index| list[index].bits & cells.bits)
}

fn lay_floor<V: Vector>(
    turner: &mut Turner,
    lattice: &Lattice,
    thinned: Option<&Thinned>,
    open: &mut Planes,
) {
    match thinned {
        None => turner.turn_whole_floor::<V>(lattice, open),
        Some(thinned) => turner.turn_list::<V>(lattice, &thinned.floor, &mut |colour, block| {
            set(open[colour], lattice.byte(block.corner), block.bits)
        }),
    }
}

/// An odd source stays open, but is shut in by its own side.
fn light_hazards<V: Vector>(turner: &mut Turner, hazards: &[Cells], board: &mut Board, front: &mut Front) {
    let Board { lattice, open: [even, _], .. } = board;
    turner.turn_list::<V>(lattice, hazards, &mut |colour, block| {
        if colour == EVEN {
            claim(lattice, even, front, Side::Hazard, block);
        } else {
            for &near in &even_neighbours(block) {
                claim(lattice, even, front, Side::Hazard, near);
            }
        }
    });
}

fn move_runner(grid: &Grid, board: &mut Board, front: &mut Front) -> Progress {
    let Board { lattice, open, exits, .. } = board;
    for &near in &even_neighbours(Block::holding(lattice.point(grid.runner()))) {
        let taken = claim(lattice, open[EVEN], front, Side::Runner, near);
        let byte = lattice.byte(near.corner);
        let out = if exits.are_near(byte) { taken & load(exits.planes[EVEN], byte) } else { 0 };
        if out != 0 {
            let exit = lattice.position(near.corner.of_bit(out.trailing_zeros()), EVEN);
            return Break(Some(Escape::new(2, exit)));
        }
    }
    Continue(())
}

/// Moves those of a block's points that are `open` to the front, and returns them.
#[inline(never)]
fn claim(lattice: &Lattice, open: &mut [u8], front: &mut Front, side: Side, block: Block) -> u64 {
    let byte = lattice.byte(block.corner);
    let taken = block.bits & load(open, byte);
    if taken != 0 {
        clear(open, byte, taken);
        front.add_block(lattice, side, Block { bits: taken, ..block });
    }
    taken
}

/// Those of a block of odd points are at the same or the next `u` and `v`, so they spill into three more blocks.
fn even_neighbours(Block { corner, bits }: Block) -> [Block; 4] {
    let in_this_band = bits | ((bits & !BOTTOM_ROW) << 1);
    let in_the_next = (bits & BOTTOM_ROW) >> 7;
    [
        Block { corner, bits: in_this_band | (in_this_band << 8) },
        Block { corner: corner.plus(0, 8), bits: in_this_band >> 56 },
        Block { corner: corner.plus(8, 0), bits: in_the_next | (in_the_next << 8) },
        Block { corner: corner.plus(8, 8), bits: in_the_next >> 56 },
    ]
}
