//! The [`steps`](crate::solvers::tiles::route::steps) back through a walk, which is in one word.
//!
//! A rotation brings a point's four neighbours to the word's first `SQUARE`, and the lowest
//! of them that was reached a minute earlier names the step:
//!
//! ```text
//!     bit 0  left     bit 8  up
//!     bit 1  down     bit 9  right
//! ```

use crate::solvers::adaptive::walker::{Walk, SQUARE, WALK_MINUTES};
use crate::solvers::adaptive::word::WORD_SIDE;
use crate::solvers::tiles::route::steps::TO_NEIGHBOUR;
use crate::Direction::{self, Down, Left, Right, Up};

/// A move for each bit of a `SQUARE`, and for enough others that no index needs checking.
type ByBit = [Direction; 16];
/// The move to each, and the move from there.
pub(crate) const TO_BIT: ByBit = by_bit(TO_NEIGHBOUR);
pub(crate) const FROM_BIT: ByBit = by_bit([Right, Up, Down, Left]);

const fn by_bit([first, next_u, next_v, both]: [Direction; 4]) -> ByBit {
    let mut moves = [first; 16];
    moves[1] = next_u;
    moves[WORD_SIDE as usize] = next_v;
    moves[WORD_SIDE as usize + 1] = both;
    moves
}

/// From a `bit` of a walk's last minute to its start. Each step is as `names` calls it.
#[inline(always)]
pub(crate) fn steps_back(walk: &Walk, mut bit: u32, names: &ByBit) -> [Direction; WALK_MINUTES as usize] {
    let mut steps = [Up; WALK_MINUTES as usize];
    for (index, step) in steps.iter_mut().enumerate() {
        // Where this wraps, no odd point is.
        let first_neighbour = bit.wrapping_sub(if index % 2 == 0 { WORD_SIDE + 1 } else { 0 });
        let earlier = walk.by_minute[WALK_MINUTES as usize - 1 - index];
        let chosen = (earlier.rotate_right(first_neighbour) & SQUARE).trailing_zeros();
        *step = names[chosen as usize % names.len()];
        bit = first_neighbour.wrapping_add(chosen);
    }
    steps
}
