//! Tiles wherever the front spreads or turns, and sprints where it runs straight.
//!
//! Tiles (see `tiles`) are at their worst in a corridor, where a whole window
//! moves one cell. In winding corridors they still keep up with a queue, which
//! has to touch memory at every step. In straight ones nothing needs to be
//! searched at all:
//!
//! ```text
//!     ####################
//!     J>>>>>>>>>>>>>>>>..#      Sprint, 8 cells to a word operation,
//!     ##################.#      and hand back to the tiles for the turn.
//! ```
//!
//! Both work on the same bit plane, so a change of technique costs no more
//! than the front is long, and can happen at every turn of a snake.

pub(crate) mod corridor;
pub(crate) mod sprint;

use self::sprint::{Sprinters, MAX_SPRINTERS};
use crate::exportable::grid::layout::Cells;
use crate::exportable::solvers::flood::{answer, Flood};
use crate::exportable::solvers::tiles::rounds::Rounds;
use crate::exportable::solvers::tiles::vector::run_best;
use crate::exportable::solvers::tiles::Search;
use crate::{Escape, Grid, Solver};

/// A shorter sprint does not repay its set-up.
const WORTHWHILE_MINUTES: u32 = 16;
/// The most rounds between tries, so that a maze pays little for them.
const LONGEST_PAUSE: u32 = 64;

pub(crate) struct Adaptive;

impl Solver for Adaptive {
    fn name(&self) -> &str {
        "adaptive"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        answer(run_best(Search { grid, shortcut: sprint_when_thin() }))
    }
}

/// Tries a sprint on a thin front, less and less often while they come to nothing.
pub(crate) fn sprint_when_thin() -> impl FnMut(&mut Flood, &mut Rounds) -> bool {
    let mut sprinters = Sprinters::default();
    let (mut pause, mut failures) = (0u32, 0);
    move |flood, rounds| {
        if pause > 0 || rounds.tile_count() > MAX_SPRINTERS {
            pause = pause.saturating_sub(1);
            return false;
        }
        let front = rounds.front(flood.layout.blocks_across()).flat_map(Cells::spots);
        let minutes = sprinters.sprint(flood, front);
        failures = if minutes < WORTHWHILE_MINUTES { failures + 1 } else { 0 };
        pause = LONGEST_PAUSE.min(failures / 2);
        if minutes > 0 {
            sprinters.spots.iter().for_each(|spot| rounds.awake.wake(spot / 64));
        }
        minutes > 0
    }
}
