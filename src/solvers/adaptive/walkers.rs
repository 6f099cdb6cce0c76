//! A thin front as a list of walkers, and one round of them all.
//!
//! As with tiles, all walk before any crosses off, and the hazard's come first. What an earlier
//! walker reached is that one's, so walkers that meet merge. One whose ends do not fit a square
//! splits, and one with no ends is dropped: so junctions and dead ends need no rule of their own.

use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::walker::{Walker, WALK_MINUTES};
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::lattice::{Block, ByColour, Lattice, EVEN};

#[derive(Default)]
pub(crate) struct Walkers {
    pub list: Vec<Walker>,
    /// Room to work in, within a round.
    walked: Vec<Walked>,
}

/// Without its `Word`, since finding that again is 7% faster on stairs than storing it.
#[derive(Clone, Copy)]
struct Walked {
    reached: ByColour<u64>,
    ends: Block,
    side: Side,
}

pub(crate) enum Round {
    Played {
        splits: usize,
    },
    /// Nothing was done: who is first at an exit is the tiles' business.
    WouldTouchAnExit,
}

#[inline(always)]
fn split(list: &mut Vec<Walker>, side: Side, mut block: Block) {
    while block.bits != 0 {
        list.push(Walker::split_off(side, &mut block));
    }
}

impl Walkers {
    #[inline(never)]
    pub fn take_over(&mut self, front: &Front) {
        self.list.clear();
        for tile in front.tiles() {
            for block in tile.blocks() {
                split(&mut self.list, tile.side, block);
            }
        }
    }

    #[inline(never)]
    pub fn hand_back(&self, front: &mut Front, lattice: &Lattice) {
        front.clear(0);
        for walker in &self.list {
            for point in walker.block().points() {
                front.add_block(lattice, walker.side, Block::holding(point));
            }
        }
    }

    #[inline(always)]
    pub fn has_runner(&self) -> bool {
        matches!(self.list.last(), Some(Walker { side: Side::Runner, .. }))
    }

    #[inline(always)]
    pub fn play(&mut self, board: &mut Board, journal: &mut impl WalkJournal) -> Round {
        // The hazard wins ties only by coming first.
        debug_assert!(self.list.windows(2).all(|pair| pair[0].side <= pair[1].side));
        self.walked.clear();
        board.assert_same_lengths();
        for walker in &self.list {
            let word = Word::at(&board.lattice, walker.corner);
            let walk = walker.walk(walker.ground(word, board));
            if word.has_exit_among(board, walk.reached()) && walker.side == Side::Runner {
                return Round::WouldTouchAnExit;
            }
            let ends = Block { corner: walker.corner, bits: walk.ends(EVEN) };
            self.walked.push(Walked { reached: walk.reached(), ends, side: walker.side });
        }
        journal.walk(&board.lattice, board.minute, &self.list);
        board.minute += WALK_MINUTES;
        Round::Played { splits: self.cross_off(board) }
    }

    /// Makes the next list, and returns how many walkers split off.
    #[inline(always)]
    fn cross_off(&mut self, board: &mut Board) -> usize {
        let mut splits = 0;
        self.list.clear();
        for &Walked { reached, mut ends, side } in &self.walked {
            let word = Word::at(&board.lattice, ends.corner);
            ends.bits &= word.read(board.open[EVEN]);
            word.cross_off(board, reached);
            // Always written and sometimes kept: a dead end would often be mispredicted.
            let kept = self.list.len() + usize::from(ends.bits != 0);
            self.list.push(Walker::split_off(side, &mut ends));
            self.list.truncate(kept);
            split(&mut self.list, side, ends);
            splits += self.list.len() - kept;
        }
        splits
    }
}
