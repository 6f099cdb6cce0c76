//! Two fronts for the price of one: the state that `tiles` and `adaptive` share.
//!
//! Colour the grid like a chessboard. Every step changes colour, so at any
//! minute the runner can only be on one colour. Give each hazard that starts on
//! the runner's colour a head start of one minute:
//!
//! ```text
//!     . . . . .        . . f . .      F  a hazard on the runner's colour
//!     J . F . .   ->   J f F f .      f  its head start
//!     . . . . .        . . f . .
//! ```
//!
//! That changes no outcome. Such a hazard and the runner reach any cell an even
//! number of minutes apart, so all the head start does is turn a tie, which the
//! hazard wins anyway, into a lead.
//!
//! From then on the two are always on opposite colours. They never tie, and
//! the colour of a cell and the minute it falls tell who took it. So one plain
//! flood from all the sources is enough, with one bit of state for a cell.

use crate::exportable::grid::layout::{clear, load, Cells, Layout, EVEN_CELLS};
use crate::{Escape, Grid};
use std::ops::ControlFlow::{self, Break, Continue};

/// `Break` carries the answer out of a search, so that `?` ends it.
pub type Progress<T = ()> = ControlFlow<Option<Escape>, T>;

/// The answer of a search that ran to its end.
pub fn answer(progress: Progress) -> Option<Escape> {
    match progress {
        Break(answer) => answer,
        Continue(()) => None,
    }
}

const HAS_EXIT: u8 = 1;
const NEAR_EXIT: u8 = 2;

pub struct Flood<'a> {
    pub grid: &'a Grid,
    pub layout: Layout,
    /// A plane of the floor that nobody has reached by `minute`.
    pub open: Vec<u8>,
    pub minute: u32,
    /// For each block, `HAS_EXIT` and `NEAR_EXIT`.
    exit_flags: Vec<u8>,
    open_exits: u32,
    start_colour: u64,
}

impl<'a> Flood<'a> {
    /// The flood at minute 0, unless the answer is plain already.
    pub fn start(grid: &'a Grid) -> Progress<Flood<'a>> {
        let layout = grid.layout;
        let runner = Cells::at(layout.spot(grid.runner()));
        if grid.exits_in(runner.block) & runner.bits != 0 {
            return Break(Some(Escape::new(1, grid.runner())));
        }
        let start_colour = if runner.bits & EVEN_CELLS != 0 { EVEN_CELLS } else { !EVEN_CELLS };

        let mut open = grid.floor.clone();
        for sources in grid.hazards.iter().chain(Some(&runner)) {
            clear(&mut open, sources.block * 8, sources.bits);
        }
        for hazards in &grid.hazards {
            for head_start in layout.around(hazards.only(start_colour)) {
                clear(&mut open, head_start.block * 8, head_start.bits);
            }
        }

        let mut exit_flags = vec![0; layout.blocks()];
        let mut open_exits = 0;
        for exits in &grid.exits {
            exit_flags[exits.block] |= HAS_EXIT;
            for last in (0..4).filter_map(|band| exits.block.checked_sub(band * layout.blocks_across())) {
                exit_flags[last.saturating_sub(3)..=last].iter_mut().for_each(|flags| *flags |= NEAR_EXIT);
            }
            open_exits += (exits.bits & load(&open, exits.block * 8)).count_ones();
        }
        if open_exits == 0 {
            return Break(None);
        }
        Continue(Flood { grid, layout, open, minute: 0, exit_flags, open_exits, start_colour })
    }

    /// The cells of any block that are the runner's, if they fall at `minute`.
    #[inline(always)]
    pub fn runner_colour(&self, minute: u32) -> u64 {
        if minute % 2 == 0 {
            self.start_colour
        } else {
            !self.start_colour
        }
    }

    #[inline(always)]
    pub fn has_exit(&self, block: usize) -> bool {
        self.exit_flags[block] & HAS_EXIT != 0
    }

    /// Whether the 4x4 blocks with this one at their top left hold an exit.
    #[inline(always)]
    pub fn near_exit(&self, corner: usize) -> bool {
        self.exit_flags[corner] & NEAR_EXIT != 0
    }

    /// Records that `exits`, open until now, fall at `minute`. That ends the
    /// search if one is the runner's, or if none is left.
    pub fn exits_fall(&mut self, exits: Cells, minute: u32) -> Progress {
        if let Some(spot) = exits.only(self.runner_colour(minute)).spots().next() {
            return Break(Some(Escape::new(minute + 1, self.layout.position(spot))));
        }
        self.open_exits -= exits.bits.count_ones();
        if self.open_exits == 0 {
            return Break(None);
        }
        Continue(())
    }
}
