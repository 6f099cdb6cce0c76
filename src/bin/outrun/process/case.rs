//! An input with the oracle's answer, and the verdict on a run of it.

use crate::judges::Problem;
use crate::process::outcome::{Ending, Outcome, OUTPUT_LIMIT, PROCESS_LIMIT};
use outrun::internal::hunt::{Failure, Symptom};
use outrun::oracle::Timeline;
use outrun::{Direction, Escape, Format, Grid, Sketch};

/// As a judge abbreviates it.
pub fn verdict(failure: Option<&Failure>) -> &'static str {
    match failure.map(|failure| failure.symptom) {
        None => "AC",
        Some(Symptom::OutOfTime) => "TLE",
        Some(Symptom::Crash | Symptom::OutOfMemory) => "RE",
        Some(_) => "WA",
    }
}

pub struct Case {
    pub format: Format,
    pub grids: Vec<Grid>,
    pub expected: String,
    ignores_case: bool,
}

impl Case {
    pub fn new(Problem { format, judge, .. }: Problem, grids: Vec<Grid>) -> Case {
        let expected = grids.iter().map(|grid| format.answer(grid, Timeline::of(grid).escape())).collect();
        Case { format, grids, expected, ignores_case: judge.ignores_case }
    }

    /// `None` if a sketch is not a legal grid for this format.
    pub fn of_sketches(problem: Problem, sketches: &[Sketch]) -> Option<Case> {
        let legal = |sketch: &Sketch| {
            sketch.to_grid().ok().filter(|grid| grid.den().is_some() == problem.format.has_den())
        };
        Some(Case::new(problem, sketches.iter().map(legal).collect::<Option<_>>()?))
    }

    pub fn cells(&self) -> usize {
        self.grids.iter().map(|grid| grid.rows() * grid.cols()).sum()
    }

    /// Small enough to print, and to take no time to search.
    pub fn is_tiny(&self) -> bool {
        self.cells() < 100
    }

    pub fn input(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.format.write(&self.grids, &mut text).expect("the grids were made for this format");
        text
    }

    /// How it passes what the judge allows, if it does.
    pub fn excess(&self) -> Option<String> {
        let (side, cases) = (self.format.max_side(), self.format.max_cases());
        match self.grids.iter().find(|grid| grid.rows().max(grid.cols()) > side) {
            Some(grid) => {
                Some(format!("a grid of {}x{}, where the most is {side}x{side}", grid.rows(), grid.cols()))
            }
            None => (self.grids.len() > cases)
                .then(|| format!("{} cases, where the most is {cases}", self.grids.len())),
        }
    }

    pub fn judge(&self, outcome: &Outcome) -> Result<(), Failure> {
        use Symptom::{Crash, OtherAnswer};
        let (symptom, message) = match &outcome.ending {
            Ending::Exited(0) => return self.check(&String::from_utf8_lossy(&outcome.output)),
            Ending::Exited(status) => (Crash, format!("exit status {status}")),
            Ending::Signalled(signal) => (Crash, format!("killed by {signal}")),
            Ending::Breached(breach) => return Err(Failure::from(*breach)),
            Ending::TooMuchOutput => (OtherAnswer, format!("more than {} MB of output", OUTPUT_LIMIT >> 20)),
            Ending::TooManyProcesses => (Crash, format!("more than {PROCESS_LIMIT} processes")),
        };
        Err(Failure::new(symptom, message))
    }

    /// Compares word by word, as judges do. A route is checked against the grid instead.
    pub fn check(&self, output: &str) -> Result<(), Failure> {
        let (mut expected, mut actual) =
            (self.expected.split_ascii_whitespace(), output.split_ascii_whitespace());
        for case in 1.. {
            match (expected.next(), actual.next()) {
                (None, None) => break,
                (Some("YES"), Some("YES")) => {
                    return check_route(&self.grids[0], actual)
                        .map_err(|why| Failure::new(Symptom::OtherAnswer, why))
                }
                (Some(wanted), Some(given)) if self.is_word(wanted, given) => {}
                (wanted, given) => {
                    let case = if self.grids.len() > 1 { format!("case {case}: ") } else { String::new() };
                    let is_near = wanted.zip(given).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
                    let remark = if is_near { "; only the letter case differs" } else { "" };
                    let minutes = self.minutes_in(wanted).zip(self.minutes_in(given));
                    let symptom = minutes.map_or(Symptom::OtherAnswer, |(a, b)| Symptom::of_minutes(a, b));
                    let (wanted, given) = (quote(wanted), quote(given));
                    return Err(Failure::new(
                        symptom,
                        format!("{case}expected {wanted}, got {given}{remark}"),
                    ));
                }
            }
        }
        Ok(())
    }

    fn is_word(&self, wanted: &str, given: &str) -> bool {
        wanted == given || (self.ignores_case && wanted.eq_ignore_ascii_case(given))
    }

    /// What a word says, if it is an answer in this format at all. A `YES` counts as one minute.
    fn minutes_in(&self, word: Option<&str>) -> Option<Option<u32>> {
        match word? {
            word if self.is_word(self.format.no_escape(), word) => Some(None),
            word if self.format.prints_route() => (word == "YES").then_some(Some(1)),
            word => word.parse().ok().map(Some),
        }
    }
}

/// No answer is outside ASCII, so whatever is must be seen for what it is.
fn quote(word: Option<&str>) -> String {
    word.map_or("nothing".to_owned(), |word| format!("{word:.30}").escape_default().to_string())
}

/// CSES takes any safe route to the border of at most as many moves as the grid has cells.
fn check_route<'a>(grid: &Grid, words: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let mut words = words.peekable();
    let stated = words.next();
    let length = stated.and_then(|word| word.parse::<usize>().ok());
    let length = length.ok_or_else(|| format!("expected the number of moves, got {}", quote(stated)))?;
    // There may be spaces between the moves.
    let mut moves = words.next_if(|_| length > 0).unwrap_or_default().to_owned();
    moves.extend(std::iter::from_fn(|| words.next_if(|word| word.chars().all(|c| "UDLR".contains(c)))));
    let cells = grid.rows() * grid.cols();
    if moves.chars().count() != length {
        return Err(format!("the route has {} moves, not {length}", moves.chars().count()));
    }
    if let stray @ Some(_) = words.next() {
        return Err(format!("expected nothing after the route, got {}", quote(stray)));
    }
    if length > cells {
        return Err(format!("the route has {length} moves, and the grid only {cells} cells"));
    }
    let direction = |(minute, letter)| {
        let found = Direction::ALL.into_iter().find(|direction| direction.initial() == letter);
        found.ok_or_else(|| format!("move {minute} is {letter:?}, not one of UDLR"))
    };
    let moves: Vec<_> = (1..).zip(moves.chars()).map(direction).collect::<Result<_, _>>()?;
    let at = moves.iter().fold(grid.runner(), |at, way| way.apply(at));
    Timeline::of(grid).check_route(Escape::new(length as u32 + 1, at), &moves)?;
    grid.exits().any(|exit| exit == at).then_some(()).ok_or("the route does not end on the border".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monsters(text: &str) -> Case {
        Case::new(Format::CSES1194.into(), vec![text.parse().unwrap()])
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
            ("YES 2 DD NO", "expected nothing after the route, got NO"),
            ("NO", "expected YES, got NO"),
        ] {
            assert_eq!(case.check(wrong).unwrap_err().message, reason);
        }
    }

    #[test]
    fn a_route_may_wander_for_as_many_moves_as_there_are_cells() {
        let case = monsters("2 2\nA.\n..");
        assert_eq!([case.check("YES 0"), case.check("YES 4 RDLU")], [Ok(()), Ok(())]);
        assert_eq!(
            case.check("YES 5 RDLUR").unwrap_err().message,
            "the route has 5 moves, and the grid only 4 cells"
        );
    }

    #[test]
    fn a_wrong_word_is_shown_for_what_it_is() {
        let case = Case::new(Format::BOJ4179.into(), vec!["3 3\n##F\n#J.\n###".parse().unwrap()]);
        assert_eq!(case.check(" IMPOSSIBLE \r\n\n"), Ok(()));
        for (wrong, symptom, reason) in [
            ("2", Symptom::FalseEscape, "expected IMPOSSIBLE, got 2"),
            ("", Symptom::OtherAnswer, "expected IMPOSSIBLE, got nothing"),
            ("IMPOSSIBLE 1", Symptom::OtherAnswer, "expected nothing, got 1"),
            (
                "Impossible",
                Symptom::OtherAnswer,
                "expected IMPOSSIBLE, got Impossible; only the letter case differs",
            ),
            ("\u{FEFF}IMPOSSIBLE", Symptom::OtherAnswer, r"expected IMPOSSIBLE, got \u{feff}IMPOSSIBLE"),
        ] {
            assert_eq!(case.check(wrong), Err(Failure::new(symptom, reason)));
        }
    }
}
