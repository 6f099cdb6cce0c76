//! An input with the oracle's answer, and the verdict on a run of it.

use crate::process::outcome::{Ending, Outcome, OUTPUT_LIMIT, PROCESS_LIMIT};
use outrun::bench::text::printable;
use outrun::oracle::Timeline;
use outrun::{Direction, Format, Grid, Sketch};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimitExceeded,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["AC", "WA", "RE", "TLE"][*self as usize])
    }
}

/// A judged run.
#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Grade,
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
    pub fn new(format: Format, grids: Vec<Grid>) -> Case {
        let expected = grids.iter().map(|grid| format.answer(grid, Timeline::of(grid).escape())).collect();
        Case { format, grids, expected }
    }

    /// `None` if a sketch is not a legal grid for this format.
    pub fn of_sketches(format: Format, sketches: &[Sketch]) -> Option<Case> {
        let legal =
            |sketch: &Sketch| sketch.to_grid().ok().filter(|grid| grid.den().is_some() == format.has_den());
        Some(Case::new(format, sketches.iter().map(legal).collect::<Option<_>>()?))
    }

    pub fn cells(&self) -> usize {
        self.grids.iter().map(|grid| grid.rows() * grid.cols()).sum()
    }

    pub fn input(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.format.write(&self.grids, &mut text).expect("the grids were made for this format");
        text
    }

    pub fn judge(&self, outcome: Outcome) -> Trial {
        use Grade::*;
        let (verdict, reason) = match &outcome.ending {
            Ending::Exited(0) => match self.check(&String::from_utf8_lossy(&outcome.output)) {
                Ok(()) => (Accepted, String::new()),
                Err(reason) => (WrongAnswer, reason),
            },
            Ending::Exited(status) => (RuntimeError, format!("exit status {status}")),
            Ending::Signalled(signal) => (RuntimeError, format!("killed by {signal}")),
            Ending::OutOfTime => (TimeLimitExceeded, "past the time limit".to_owned()),
            Ending::OutOfMemory { megabytes } if megabytes % 1024 == 0 => {
                (RuntimeError, format!("more than {} GB of memory", megabytes / 1024))
            }
            Ending::OutOfMemory { megabytes } => {
                (RuntimeError, format!("more than {megabytes} MB of memory"))
            }
            Ending::TooMuchOutput => (WrongAnswer, format!("more than {} MB of output", OUTPUT_LIMIT >> 20)),
            Ending::TooManyProcesses => (RuntimeError, format!("more than {PROCESS_LIMIT} processes")),
        };
        Trial { verdict, reason, outcome }
    }

    /// Compares word by word, as judges do. A route is checked against the grid instead.
    pub fn check(&self, output: &str) -> Result<(), String> {
        let (mut expected, mut actual) =
            (self.expected.split_ascii_whitespace(), output.split_ascii_whitespace());
        for case in 1.. {
            match (expected.next(), actual.next()) {
                (None, None) => break,
                (Some("YES"), Some("YES")) => return check_route(&self.grids[0], actual),
                (wanted, given) if wanted == given => {}
                (wanted, given) => {
                    let case = if self.grids.len() > 1 { format!("case {case}: ") } else { String::new() };
                    return Err(format!("{case}expected {}, got {}", quote(wanted), quote(given)));
                }
            }
        }
        Ok(())
    }
}

fn quote(word: Option<&str>) -> String {
    word.map_or("nothing".to_owned(), |word| printable(&format!("{word:.30}")))
}

/// CSES takes any safe route to the border of at most as many moves as the grid has cells.
fn check_route<'a>(grid: &Grid, mut words: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let stated = words.next();
    let length = stated.and_then(|word| word.parse::<usize>().ok());
    let length = length.ok_or_else(|| format!("expected the number of moves, got {}", quote(stated)))?;
    let (moves, cells): (String, _) = (words.collect(), grid.rows() * grid.cols());
    if moves.chars().count() != length {
        return Err(format!("the route has {} moves, not {length}", moves.chars().count()));
    }
    if length > cells {
        return Err(format!("the route has {length} moves, and the grid only {cells} cells"));
    }
    let timeline = Timeline::of(grid);
    let mut at = grid.runner();
    for (minute, letter) in (1..).zip(moves.chars()) {
        let direction = Direction::ALL.into_iter().find(|direction| direction.initial() == letter);
        at = direction.ok_or_else(|| format!("move {minute} is {letter:?}, not one of UDLR"))?.apply(at);
        if !grid.is_floor(at) {
            return Err(format!("move {minute} leaves the floor"));
        }
        if timeline.hazard_arrival(at).is_some_and(|arrival| arrival <= minute) {
            return Err(format!("move {minute} meets the hazard"));
        }
    }
    grid.exits().any(|exit| exit == at).then_some(()).ok_or("the route does not end on the border".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monsters(text: &str) -> Case {
        Case::new(Format::CSES1194, vec![text.parse().unwrap()])
    }

    #[test]
    fn any_safe_route_is_right_and_no_other() {
        let case = monsters("4 6\n#.M###\n#A####\n#...##\n#...##");
        for right in ["YES\r\n2\r\nDD", "YES 3 DRD", "YES 4 D D R R"] {
            assert_eq!(case.check(right), Ok(()), "{right}");
        }
        for (wrong, reason) in [
            ("YES 2 UD", "move 1 meets the hazard"),
            ("YES 4 DUDD", "move 2 meets the hazard"),
            ("YES 2 RD", "move 1 leaves the floor"),
            ("YES 3 DDD", "move 3 leaves the floor"),
            ("YES 2 DR", "the route does not end on the border"),
            ("YES 2 DRD", "the route has 3 moves, not 2"),
            ("YES 2 Dd", "move 2 is 'd', not one of UDLR"),
            ("YES DD", "expected the number of moves, got DD"),
            ("NO", "expected YES, got NO"),
        ] {
            assert_eq!(case.check(wrong), Err(reason.to_owned()));
        }
    }

    #[test]
    fn a_route_may_wander_for_as_many_moves_as_there_are_cells() {
        let case = monsters("2 2\nA.\n..");
        assert_eq!([case.check("YES 0"), case.check("YES 4 RDLU")], [Ok(()), Ok(())]);
        assert_eq!(
            case.check("YES 5 RDLUR"),
            Err("the route has 5 moves, and the grid only 4 cells".to_owned())
        );
    }

    #[test]
    fn missing_and_surplus_words_are_wrong() {
        let case = Case::new(Format::BOJ4179, vec!["1 1\nJ".parse().unwrap()]);
        assert_eq!(case.check(" 1 \r\n\n"), Ok(()));
        assert_eq!(case.check(""), Err("expected 1, got nothing".to_owned()));
        assert_eq!(case.check("1 1"), Err("expected nothing, got 1".to_owned()));
    }
}
