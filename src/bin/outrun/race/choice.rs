//! Which export to submit.

use crate::export::Order;
use outrun::bench::results::Results;
use outrun::internal::bench::ranking::standings;

pub struct Choice<'a> {
    pub solver: &'a str,
    /// A sentence.
    pub reason: String,
}

pub fn best_export(race: &Results) -> Option<Choice<'_>> {
    best_of(race, "export", |name| race.is_export(name))
}

/// Of those that are short enough to read, unless the best of all is one. `order` is how they were exported.
pub fn best_short_export(race: &Results, order: Order) -> Option<Choice<'_>> {
    let best = best_export(race).filter(|best| !order.is_short(best.solver))?.solver;
    let mut choice = best_of(race, "short export", |name| race.is_export(name) && order.is_short(name))?;
    choice.reason +=
        &format!(" It has the plain reader, and {best} the fast one; `race --fast-reader` gives both that.");
    Some(choice)
}

/// The fastest; of those that the race cannot tell apart in mean or worst time, the shortest to within a tenth.
fn best_of<'a>(race: &'a Results, kind: &str, is_wanted: impl Fn(&str) -> bool) -> Option<Choice<'a>> {
    let mut fastest = Vec::from_iter(standings(race).into_iter().filter(|it| is_wanted(it.program)));
    let best_rank = fastest.first()?.rank;
    fastest.retain(|standing| standing.rank == best_rank);
    let steadiest = fastest.iter().min_by(|a, b| a.worst_nanos.total_cmp(&b.worst_nanos))?;
    let tied =
        Vec::from_iter(fastest.iter().filter(|each| each.ties_at_worst(steadiest)).map(|each| each.program));

    let bytes = |solver: &str| race.size(solver).map(|size| size.bytes);
    let least = tied.iter().map(|solver| bytes(solver)).min()?;
    let shortest = tied.iter().filter(|solver| bytes(solver) <= least.map(|least| least + least / 10));
    // Their order in this race is noise, so the ladder decides.
    let solver = *shortest.max_by_key(|&&name| outrun::solvers().position(|it| it.name() == name))?;
    let others = Vec::from_iter(tied.iter().copied().filter(|&other| other != solver)).join(", ");
    let reason = match bytes(solver) {
        Some(bytes) if tied.len() > 1 => {
            format!(
                "The race cannot tell it from {others} in mean or worst time, and none is much shorter than its {bytes} bytes."
            )
        }
        _ if tied.len() > 1 => format!("The race cannot tell it from {others}."),
        _ if fastest.len() > 1 => {
            "The race cannot tell its mean from others', but its worst time is the best.".to_owned()
        }
        _ => format!("It is the fastest {kind}."),
    };
    Some(Choice { solver, reason })
}

#[cfg(test)]
mod tests {
    use super::*;
    use outrun::bench::results::{Input, Size, Suite, Timing, Usage};

    /// Each program's bytes, or 0 for a command, and its nanoseconds on two inputs.
    fn race(programs: &[(&str, usize, [f64; 2])]) -> Results {
        let input = |index: usize| {
            let timing = |&(name, _, nanos): &(_, _, [f64; 2])| {
                Timing::of_runs(name, false, &[Usage::new(nanos[index], 1.0, 1)])
            };
            Input::new("", 1, programs.iter().filter_map(timing).collect())
        };
        let mut race = Results::new(Suite::Race, "", vec![input(0), input(1)]);
        race.sizes = programs
            .iter()
            .filter(|program| program.1 > 0)
            .map(|&(name, bytes, _)| Size::of(name, &"\n".repeat(bytes)))
            .collect();
        race
    }

    fn choose(programs: &[(&str, usize, [f64; 2])]) -> (String, String) {
        best_export(&race(programs)).map(|choice| (choice.solver.to_owned(), choice.reason)).unwrap()
    }

    #[test]
    fn the_fastest_short_export_is_named_unless_it_is_the_fastest_of_all() {
        let short = |nanos: [f64; 2], fast_reader: bool| {
            let race = race(&[
                ("./mine", 0, [1.0; 2]),
                ("tiles", 900, [nanos[0]; 2]),
                ("bitset", 200, [200.0; 2]),
                ("mine.rs", 100, [nanos[1]; 2]),
            ]);
            let order = Order { fast_reader, ..Order::new(outrun::Format::BOJ4179.into()) };
            best_short_export(&race, order).map(|choice| choice.solver.to_owned())
        };
        assert_eq!(short([100.0, 400.0], false).unwrap(), "bitset");
        assert_eq!(short([100.0, 150.0], false).unwrap(), "mine.rs");
        for (nanos, fast_reader) in [([300.0, 400.0], false), ([100.0, 50.0], false), ([100.0, 400.0], true)]
        {
            assert_eq!(short(nanos, fast_reader), None);
        }
    }

    #[test]
    fn size_decides_only_where_mean_and_worst_both_tie() {
        let against_queue =
            |nanos| choose(&[("./mine", 0, [1.0; 2]), ("tiles", 900, [1000.0; 2]), ("queue", 140, nanos)]);
        let (solver, reason) = against_queue([1020.0, 1030.0]);
        assert_eq!(solver, "queue");
        assert_eq!(
            reason,
            "The race cannot tell it from tiles in mean or worst time, and none is much shorter than its 140 bytes."
        );
        assert_eq!(against_queue([500.0, 1990.0]).0, "tiles");
        assert_eq!(choose(&[("deque", 135, [1000.0; 2]), ("queue", 140, [1010.0; 2])]).0, "queue");
        assert_eq!(against_queue([1100.0; 2]), ("tiles".to_owned(), "It is the fastest export.".to_owned()));
    }
}
