//! An input with its answer, and the verdict on a run of it.

use crate::format::moves::initial;
use crate::grid::sketch::Sketch;
use crate::oracle::timeline::Timeline;
use crate::route::DIRECTIONS;
use crate::tools::process::outcome::{Ending, Outcome, MEMORY_LIMIT, OUTPUT_LIMIT, PROCESS_LIMIT};
use crate::tools::text::printable;
use crate::{Format, Grid};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimitExceeded,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["AC", "WA", "RE", "TLE"][*self as usize])
    }
}

/// A judged run.
#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Verdict,
    /// Why, in a few words; empty if accepted.
    pub reason: String,
    pub outcome: Outcome,
}

pub struct Case {
    pub format: Format,
    pub grids: Vec<Grid>,
    pub expected: String,
}

impl Case {
    /// With the oracle's answers.
    pub fn new(format: Format, grids: Vec<Grid>) -> Case {
        let expected = grids.iter().map(|grid| format.answer(grid, Timeline::of(grid).escape())).collect();
        Case { format, grids, expected }
    }

    /// `None` if a sketch is not a legal grid.
    pub(crate) fn of_sketches(format: Format, sketches: &[Sketch]) -> Option<Case> {
        let grids = sketches.iter().map(|sketch| sketch.to_grid(format.alphabet)).collect::<Option<_>>()?;
        Some(Case::new(format, grids))
    }

    pub fn cells(&self) -> usize {
        self.grids.iter().map(|grid| grid.rows() * grid.cols()).sum()
    }

    pub fn input(&self) -> Vec<u8> {
        self.format.text(&self.grids)
    }

    pub fn judge(&self, outcome: Outcome) -> Trial {
        use Verdict::*;
        let (verdict, reason) = match &outcome.ending {
            Ending::Exited(0) => match self.check(&String::from_utf8_lossy(&outcome.output)) {
                Ok(()) => (Accepted, String::new()),
                Err(reason) => (WrongAnswer, reason),
            },
            Ending::Exited(status) => (RuntimeError, format!("exit status {status}")),
            Ending::Signalled(signal) => (RuntimeError, format!("killed by {signal}")),
            Ending::OutOfTime => (TimeLimitExceeded, "past the time limit".to_owned()),
            Ending::OutOfMemory => (RuntimeError, format!("more than {} GB of memory", MEMORY_LIMIT >> 30)),
            Ending::TooMuchOutput => (WrongAnswer, format!("more than {} MB of output", OUTPUT_LIMIT >> 20)),
            Ending::TooManyProcesses => (RuntimeError, format!("more than {PROCESS_LIMIT} processes")),
        };
        Trial { verdict, reason, outcome }
    }

    /// Compares word by word, as judges do, but takes any safe shortest route.
    fn check(&self, output: &str) -> Result<(), String> {
        let (mut expected, mut actual) =
            (self.expected.split_ascii_whitespace(), output.split_ascii_whitespace());
        let has_route = self.format.prints_route && self.expected.trim_start().starts_with("YES");
        let quote =
            |word: Option<&str>| word.map_or("nothing".to_owned(), |word| printable(&format!("{word:.30}")));
        for index in 0..if has_route { 2 } else { usize::MAX } {
            match (expected.next(), actual.next()) {
                (None, None) => return Ok(()),
                (wanted, given) if wanted == given => {}
                (wanted, given) => {
                    let case =
                        if self.grids.len() > 1 { format!("case {}: ", index + 1) } else { String::new() };
                    return Err(format!("{case}expected {}, got {}", quote(wanted), quote(given)));
                }
            }
        }
        let moves: String = actual.collect();
        let declared = self.expected.split_ascii_whitespace().nth(1).unwrap_or_default();
        if moves.len().to_string() != declared {
            return Err(format!("the route has {} moves, not {declared}", moves.len()));
        }
        check_route(&self.grids[0], &moves)
    }
}

fn check_route(grid: &Grid, moves: &str) -> Result<(), String> {
    let timeline = Timeline::of(grid);
    let mut at = grid.runner();
    for (minute, letter) in (1..).zip(moves.chars()) {
        let direction = DIRECTIONS.into_iter().find(|&direction| initial(direction) == letter);
        at = direction.ok_or_else(|| format!("move {minute} is {letter:?}, not one of UDLR"))?.from(at);
        if !grid.is_floor(at) {
            return Err(format!("move {minute} leaves the floor"));
        }
        if timeline.hazard.to(at).is_some_and(|arrival| arrival <= minute) {
            return Err(format!("move {minute} meets the hazard"));
        }
    }
    grid.exits().any(|exit| exit == at).then_some(()).ok_or("the route does not end on the border".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_safe_shortest_route_is_right_and_no_other() {
        let case = Case::new(Format::CSES1194, vec!["4 5\n#.M##\n#A###\n#...#\n#...#".parse().unwrap()]);
        assert_eq!(case.check("YES\r\n2\r\nDD"), Ok(()));
        assert_eq!(case.check("YES 2 UD"), Err("move 1 meets the hazard".to_owned()));
        assert_eq!(case.check("YES 2 RD"), Err("move 1 leaves the floor".to_owned()));
        assert_eq!(case.check("YES 2 DR"), Err("the route does not end on the border".to_owned()));
        assert_eq!(case.check("YES 2 DDD"), Err("the route has 3 moves, not 2".to_owned()));
        assert_eq!(case.check("YES 3 DRD"), Err("expected 2, got 3".to_owned()));
        let case = Case::new(Format::CSES1194, vec!["3 3\n...\n.A.\n...".parse().unwrap()]);
        assert!(["U", "D", "L", "R"].iter().all(|way| case.check(&format!("YES\n1\n{way}\n")).is_ok()));
    }

    #[test]
    fn missing_and_surplus_words_are_wrong() {
        let case = Case::new(Format::BOJ4179, vec!["1 1\nJ".parse().unwrap()]);
        assert_eq!(case.check(" 1 \r\n\n"), Ok(()));
        assert_eq!(case.check(""), Err("expected 1, got nothing".to_owned()));
        assert_eq!(case.check("1 1"), Err("expected nothing, got 1".to_owned()));
    }
}
