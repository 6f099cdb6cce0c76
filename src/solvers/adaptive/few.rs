//! Rounds of a few walkers, for as long as each stays one. They need no list, and write nothing.
//!
//! A walker crosses off its trail so as not to go back along it, but the only way back is through the
//! cells that it has just left. So here it keeps those in a register, and crosses off nothing but
//! them and its own points, at the end. The trail stays open, shut in and without an exit.
//!
//! The walkers then do not see one another, just as tiles do not within a round. Two that meet pass through
//! each other, and from there on each is shut in on the other's trail, where it changes nothing:
//!
//! ```text
//!     # . F . . . . . . . J . #      a corridor, with the hazard's walker and the runner's
//!     # . - . J - . - F . - . #      a round later: . is open, and - is crossed off
//! ```
//!
//! Stairs, and straight runs too short for a sprint, show a walker the same ground again and
//! again. If that holds for all, they make the same moves again, and no round has to wait for the one before.

use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::tuning::{FEW_WALKERS, PATTERN};
use crate::solvers::adaptive::walker::{even_neighbours, odd_neighbours};
use crate::solvers::adaptive::walker::{Walk, Walker, MARGIN, MIDDLE, SQUARE, WALK_MINUTES};
use crate::solvers::adaptive::word::{Word, WORD_SIDE};
use crate::solvers::tiles::board::Board;
use crate::solvers::tiles::lattice::{ByColour, Offset, EVEN, ODD};
use crate::vector::Vector;

/// Walks up to the minute `until`, and past it for as long as the rounds repeat. It stops short of a round that
/// would split a walker, end one or touch an exit, and does nothing if the walkers are more than a few.
#[inline(always)]
pub(crate) fn walk_on<V: Vector>(
    list: &mut [Walker],
    until: u32,
    board: &mut Board,
    journal: &mut impl WalkJournal,
) {
    if list.is_empty() || list.len() > FEW_WALKERS {
        return;
    }
    let paces = &mut [Pace::default(); FEW_WALKERS][..list.len()];
    let minute = match list.len() {
        1 => in_registers::<V, _, 1>(list, paces, until, board, journal),
        2 => in_registers::<V, _, 2>(list, paces, until, board, journal),
        _ => V::apart(
            board,
            #[inline(always)]
            |board| in_step(list, paces, until, board, journal),
        ),
    };
    if minute > board.minute {
        board.minute = minute;
        for (walker, pace) in list.iter_mut().zip(paces) {
            let word = Word::at(&board.lattice, walker.corner);
            // A point that two walkers are on goes to the first, so the hazard wins ties.
            walker.points &= word.read(board.open[EVEN]);
            word.cross_off(board, [walker.points, pace.behind]);
        }
    }
}

/// The same loop on a copy of `N` walkers, which the compiler can keep in registers. More than two would not fit.
#[inline(always)]
fn in_registers<V: Vector, J: WalkJournal, const N: usize>(
    list: &mut [Walker],
    paces: &mut [Pace],
    until: u32,
    board: &mut Board,
    journal: &mut J,
) -> u32 {
    V::apart(
        board,
        #[inline(always)]
        |board| {
            let (mut walkers, mut own_paces) = ([list[0]; N], [Pace::default(); N]);
            walkers.copy_from_slice(list);
            let minute = in_step(&mut walkers, &mut own_paces, until, board, journal);
            list.copy_from_slice(&walkers);
            (0..N).for_each(|index| paces[index].behind = own_paces[index].behind);
            minute
        },
    )
}

/// The loop itself. It returns the minute that they got to.
#[inline(always)]
fn in_step(
    walkers: &mut [Walker],
    paces: &mut [Pace],
    until: u32,
    board: &Board,
    journal: &mut impl WalkJournal,
) -> u32 {
    let mut minute = board.minute;
    let mut last_shape = 0;
    // A bit for each of the latest rounds, set if it was like the one before.
    let mut repeats = 0u32;
    board.assert_same_lengths();
    while minute < until {
        // Only a hint, so a sum of the walks will do.
        let mut shape = 0;
        for (&walker, pace) in walkers.iter().zip(&mut *paces) {
            if !pace.find(walker, board, walkers.len() == 1) {
                return minute;
            }
            shape = pace.walk.reached()[ODD].wrapping_add(shape);
        }
        journal.walk_in_step(&board.lattice, minute, walkers, &paces[paces.len() - 1].walk);
        minute += move_on(walkers, paces);
        repeats = (repeats << 1) | u32::from(shape == last_shape);
        last_shape = shape;

        while repeats.count_ones() >= PATTERN && all_can_repeat(walkers, paces, board) {
            journal.repeated_walk(&board.lattice, minute, walkers, &paces[paces.len() - 1].walk);
            minute += move_on(walkers, paces);
            repeats = (repeats << 1) | 1;
        }
    }
    minute
}

#[inline(always)]
fn all_can_repeat(walkers: &[Walker], paces: &[Pace], board: &Board) -> bool {
    for (&walker, pace) in walkers.iter().zip(paces) {
        if !pace.can_repeat(walker, board) {
            return false;
        }
    }
    true
}

/// Takes each walker to the end of its walk, and returns the minutes of that.
#[inline(always)]
fn move_on(walkers: &mut [Walker], paces: &mut [Pace]) -> u32 {
    for (walker, pace) in walkers.iter_mut().zip(paces) {
        walker.corner = walker.corner.plus(pace.stride.u, pace.stride.v);
        walker.points = pace.points_after;
        pace.behind = pace.behind_after;
    }
    WALK_MINUTES
}

/// One walker's latest walk, and where that leaves it.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// The odd points that it has just left, which the board still shows open.
    behind: u64,
    walk: Walk,
    stride: Offset,
    points_after: u64,
    behind_after: u64,
}

impl Pace {
    #[inline(always)]
    fn ground(&self, walker: Walker, word: Word, board: &Board) -> ByColour<u64> {
        let [even, odd] = walker.ground(word, board);
        [even, odd & !self.behind]
    }

    /// Finds the next walk. False if that touches an exit, or its ends do not make one walker.
    ///
    /// An odd point's neighbours are the square that starts at it. So the next word can be centred on
    /// where it is in the fifth minute, and its loads can begin during the sixth. Heading right:
    ///
    /// ```text
    ///     minute     0        1        2        3        4        5        6
    ///     point    e(3,3)   o(3,3)   e(4,4)   o(4,4)   e(5,5)   o(5,5)   e(6,6)      in this word
    ///                                                           o(3,3)   e(4,4)      in the next
    /// ```
    #[inline(always)]
    fn find(&mut self, walker: Walker, board: &Board, is_alone: bool) -> bool {
        let word = Word::at(&board.lattice, walker.corner);
        self.walk = walker.walk(self.ground(walker, word, board));
        // In a wider corridor it is on several points in the fifth minute, and the first may be the wrong one.
        // Only a lone walker tries again, since the code for that slows a pair by a quarter even if it never runs.
        let is_one_walker = self.centre_on(self.walk.ends(ODD).trailing_zeros())
            || (is_alone && self.centre_on(square_around(self.walk.ends(EVEN))));
        is_one_walker && !word.has_exit_among(board, self.walk.reached())
    }

    /// Takes the square that starts at this bit for the next word's middle. False unless it holds the walk's ends.
    #[inline(always)]
    fn centre_on(&mut self, centre: u32) -> bool {
        let from_middle = |place: u32| place as i32 - MARGIN as i32;
        self.stride = Offset { u: from_middle(centre % WORD_SIDE), v: from_middle(centre / WORD_SIDE) };

        let in_next_word = |bits: u64| bits.rotate_right(centre.wrapping_sub(MIDDLE));
        self.points_after = in_next_word(self.walk.ends(EVEN));
        // Further off, the rotation may have brought in points from the word's other side.
        self.behind_after = in_next_word(self.walk.reached()[ODD]) & odd_neighbours(SQUARE << MIDDLE);
        self.points_after != 0 && self.points_after & !(SQUARE << MIDDLE) == 0
    }

    /// Whether the next walk would be the same, past no exit. Ground that the walk did not look at may differ.
    #[inline(always)]
    fn can_repeat(&self, walker: Walker, board: &Board) -> bool {
        let word = Word::at(&board.lattice, walker.corner);
        let ground = self.ground(walker, word, board);
        let reached = self.walk.reached();
        let looked_at = [
            even_neighbours(reached[ODD]),
            odd_neighbours(self.walk.start() | self.walk.before_the_end(EVEN)),
        ];
        let is_same = |colour: usize| ground[colour] & looked_at[colour] == reached[colour];
        walker.points == self.walk.start()
            && is_same(EVEN)
            && is_same(ODD)
            && !word.has_exit_among(board, reached)
    }
}

/// The first bit of a square within the word that holds all of these points, if any does.
#[cold]
#[inline]
fn square_around(points: u64) -> u32 {
    const LAST_START: u32 = WORD_SIDE - 2;
    let v = LAST_START.min(points.trailing_zeros() / WORD_SIDE);
    let from_v = points >> (WORD_SIDE * v);
    let u = LAST_START.min((from_v | from_v >> WORD_SIDE).trailing_zeros());
    WORD_SIDE * v + u
}
