//! What a search writes down for the way back.
//!
//! It cuts the time into *legs*, and notes the runner's front at the start of each. Here a leg is one round.

use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::journal::Journal;
use crate::solvers::tiles::lattice::Block;
use crate::solvers::tiles::tuning::MOST_RESERVED;
use crate::{Direction, Grid};

struct Leg {
    /// When it starts. It ends where the next one starts.
    minute: u32,
    /// Where its front starts in `Legs::fronts`.
    first_block: u32,
}

pub(crate) struct Legs {
    list: Vec<Leg>,
    /// What is added here belongs to the latest leg.
    pub fronts: Vec<Block>,
}

/// How many moves a route is likely to have at most.
pub(crate) fn room_for_moves(grid: &Grid) -> usize {
    MOST_RESERVED.min(grid.rows() * grid.cols())
}

impl Legs {
    pub fn new(grid: &Grid) -> Legs {
        Legs { list: Vec::new(), fronts: Vec::with_capacity(room_for_moves(grid) / 64) }
    }

    #[inline(always)]
    pub fn start(&mut self, minute: u32) {
        self.list.push(Leg { minute, first_block: self.fronts.len() as u32 });
    }

    /// From the last leg to the first: the front that each starts from, and its share of the route's `moves`.
    #[inline(always)]
    pub fn backwards<'a>(
        &'a self,
        mut moves: &'a mut [Direction],
    ) -> impl Iterator<Item = (&'a [Block], &'a mut [Direction])> {
        let mut fronts = &self.fronts[..];
        self.list.iter().rev().map(move |leg| {
            let (earlier_fronts, front) = fronts.split_at(leg.first_block as usize);
            let (earlier_moves, own) = std::mem::take(&mut moves).split_at_mut(leg.minute as usize);
            fronts = earlier_fronts;
            moves = earlier_moves;
            (front, own)
        })
    }
}

impl Journal for Legs {
    #[inline(never)]
    fn tiles(&mut self, minute: u32, front: &Front) {
        self.start(minute);
        for tile in front.tiles().iter().rev().take_while(|tile| tile.side == Side::Runner) {
            let blocks = tile.blocks();
            let first = self.fronts.len();
            self.fronts.extend_from_slice(&blocks);
            // Always written and sometimes kept: a branch would often be mispredicted.
            let room = &mut self.fronts[first..][..blocks.len()];
            let mut kept = 0;
            for block in blocks {
                room[kept] = block;
                kept += usize::from(block.bits != 0);
            }
            self.fronts.truncate(first + kept);
        }
    }
}
