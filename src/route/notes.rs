//! What a search writes down for the way back.

use crate::solvers::tiles::board::{Board, Progress};
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::lattice::Point;
use crate::solvers::tiles::rounds::Shortcut;
use crate::vector::Vector;
use std::ops::ControlFlow::Continue;

/// Some of the front, in half a word, since a thin front leaves a great many of these.
#[derive(Clone, Copy)]
pub struct Note {
    pub corner: Point,
    pub bits: u32,
    pub minute: u32,
}

#[derive(Default)]
pub struct Notes {
    /// The runner's front at the start of each round.
    pub fronts: Vec<Note>,
    /// Moves that are certain, each at its minute. A run of them has one note, with no bits, at its first point.
    pub moves: Vec<u8>,
}

/// It cuts nothing short, and only notes the front that each round of tiles starts from.
impl Shortcut for Notes {
    #[inline(never)]
    fn take<V: Vector>(&mut self, board: &mut Board, front: &mut Front) -> Progress {
        for tile in front.tiles().iter().rev().take_while(|tile| tile.side == Side::Runner) {
            for (block, bits) in tile.blocks() {
                for (v, bits) in [(0, bits as u32), (4, (bits >> 32) as u32)] {
                    // Always written and sometimes kept: a branch would often be mispredicted.
                    let kept = self.fronts.len() + usize::from(bits != 0);
                    self.fronts.push(Note { corner: block.plus(0, v), bits, minute: board.minute });
                    self.fronts.truncate(kept);
                }
            }
        }
        Continue(())
    }
}
