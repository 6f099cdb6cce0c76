//! The numbers that change only the speed of `tiles` and of its route. Any value above 0 gives the same answers.
//!
//! A changed value may fail `tests/techniques.rs`, which holds each kind of grid to the technique that these
//! values pick for it. Its message says whether the answer was wrong, or only the technique another.

/// Hazards in more blocks than one for this many cells are a `crowd`. That is half of all the blocks,
/// and with fewer, too few are lost to repay looking at them all.
pub(crate) const CELLS_A_CROWDED_BLOCK: usize = 128;

/// Blocks of a list are turned together if fewer than this lie between them: that many empty ones
/// cost about as much as starting afresh.
pub(crate) const NEAR_BLOCKS: usize = 32;

/// A round seldom has more tiles than one for this many bytes of a plane. Room that is reserved
/// and not used costs nothing, and a list that has to move touches twice the pages.
pub(crate) const BYTES_A_TILE: usize = 160;

/// For the same reason, a route reserves room for as many notes or moves as there are cells, up to this.
pub(crate) const MOST_RESERVED: usize = 1 << 20;

/// A route turns the floor again in patches of 8 rows by this many columns. Narrower ones
/// follow it more closely, but each costs about 64 columns more than it holds.
pub(crate) const PATCH_COLUMNS: usize = 128;

/// A route with more notes than this for each patch goes nearly everywhere, so all is turned at once.
pub(crate) const NOTES_A_PATCH: usize = 8;
