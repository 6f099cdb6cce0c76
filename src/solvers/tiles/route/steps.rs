//! From a point, back through the minutes of the spread that reached it.
//!
//! Each step is to any neighbour that was reached a minute earlier. A point's neighbours are a square
//! of 2x2, which for an even point starts at the last `u` and `v`, and for an odd one at its own.
//!
//! In our piece of grid, a spread from `e(3,2)` has reached `o(2,2)` by its first minute, and `e(2,2)`
//! by its second. So from `e(2,2)` the steps are right, and then down:
//!
//! ```text
//!     from e(2,2)   v = 1    v = 2          from o(2,2)   v = 2    v = 3
//!         u = 1     left     up                 u = 2     left     up
//!         u = 2     down    [right]             u = 3    [down]    right
//!
//!     [ ] was reached by minute 1           [ ] is where the spread started
//! ```

use crate::solvers::tiles::window::Lanes;
use crate::Direction::{self, Down, Left, Right, Up};

/// The move to each of that square's points: by whether it is at the greater `u`, plus 2 if at the greater `v`.
pub(crate) const TO_NEIGHBOUR: [Direction; 4] = [Left, Down, Up, Right];

/// From an even point at this `u` and `v` of a window. `earlier` has what was reached before each move.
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
