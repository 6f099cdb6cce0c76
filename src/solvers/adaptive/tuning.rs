//! The numbers that change only the speed of `adaptive`. Any value above 0 gives the same answers.
//!
//! A changed value may fail `tests/techniques.rs`, which holds each kind of grid to the technique that these
//! values pick for it. Its message says whether the answer was wrong, or only the technique another.

// Leaving the tiles

/// A front is thin with at most this many points to a tile. A tile's round costs about as much as two walkers'.
pub(crate) const POINTS_A_TILE: usize = 2;
/// Or if it still has this few when the search is well under way, as in wide corridors, which may be straight.
pub(crate) const FEW_POINTS: usize = 24;
/// A shorter stint does not repay the change there and back.
pub(crate) const WORTHWHILE_MINUTES: u32 = 200;
/// After one such, the wait for the next doubles, up to this. So a front which is thin but crowded pays little.
pub(crate) const LONGEST_WAIT: u32 = 2048;

// Going back to them

/// Walkers pay only while they are far apart, and then they seldom split. So each
/// walk earns a point of credit, each split costs this many, and a stint ends when it runs out.
pub(crate) const SPLIT_COST: isize = 3;
/// A round earns this besides, since a lone tile is slow for its size. So two walkers in one corridor may
/// merge and split in every round.
pub(crate) const ROUND_CREDIT: isize = 1;
/// Enough to get past a junction or two.
pub(crate) const FIRST_CREDIT: isize = 8;
/// Saving up more would only delay the end, once the front has changed.
pub(crate) const MOST_CREDIT: isize = 64;

// Sprints

/// The most points in one, since measuring a long corridor is wasted if another turns out short.
pub(crate) const LONGEST_SPRINT: i32 = 512;
/// Walking is faster than a sprint past fewer points, and the attempts that follow it. Such a one counts as a failure.
pub(crate) const WORTHWHILE_POINTS: i32 = 24;
/// The pause between attempts doubles after this many failures, which is enough to get round a bend.
pub(crate) const FAILURES_A_DOUBLING: u32 = 3;
/// Up to this many minutes, so that a maze pays little for them.
pub(crate) const LONGEST_PAUSE: u32 = 6144;
/// How far along the list an escort is looked for, so that a long list stays cheap.
pub(crate) const ESCORT_RANGE: usize = 24;

// A few walkers

/// The most that walk in step. More seldom all stay in one piece for long.
pub(crate) const FEW_WALKERS: usize = 8;
/// Their loop waits for this many rounds without a split, for each walker but the first. In a maze it
/// would stop again at once, and the round that it stops short of is walked twice.
pub(crate) const CALM_ROUNDS: usize = 8;
/// If this many of their last 32 rounds were like the one before, it pays to try each round again.
pub(crate) const PATTERN: u32 = 8;
