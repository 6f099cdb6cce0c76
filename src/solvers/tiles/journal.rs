//! All that a search knows of routes: before each round, it says what it is about to do.

use crate::solvers::tiles::front::Front;

pub(crate) trait Journal {
    /// A round of tiles starts at this minute, from this front.
    fn tiles(&mut self, _minute: u32, _: &Front) {}
}

/// For a search that wants only the minutes. Every call then compiles to nothing.
impl Journal for () {}
