//! From a point, back through the minutes of the spread that reached it.
//!
//! Each step is to any neighbour that was reached a minute earlier. A point's neighbours are a square
//! of 2x2, which for an even point starts at the last `u` and `v`, and for an odd one at its own.

use crate::solvers::adaptive::walker::{Walk, SQUARE, WALK_MINUTES};
use crate::solvers::adaptive::word::WORD_SIDE;
use crate::solvers::tiles::window::Lanes;
use crate::Direction::{self, Down, Left, Right, Up};

/// The move to each of that square's points: by whether it is at the greater `u`, plus 2 if at the greater `v`.
pub(crate) const TO_NEIGHBOUR: [Direction; 4] = [Left, Down, Up, Right];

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

/// The same in a window, from an even point at this `u` and `v` of it. `earlier` has a window for each move.
#[inline(always)]
pub(crate) fn steps_back_in_window(earlier: &[Lanes], mut u: u32, mut v: u32, moves: &mut [Direction]) {
    for (index, (step, reached)) in moves.iter_mut().zip(earlier.iter().rev()).enumerate() {
        let back = u32::from(index % 2 == 0);
        u -= back;
        v -= back;
        let neighbours = ((reached.at(v) >> u) & 0b11) | ((reached.at(v + 1) >> u) << 2);
        let chosen = neighbours.trailing_zeros() % 4;
        *step = TO_NEIGHBOUR[chosen as usize];
        u += chosen % 2;
        v += chosen / 2;
    }
}
