//! The hunt, against solutions that are wrong on purpose.

mod too_small;
mod wrong;

use self::wrong::MISTAKES;
use outrun::internal::hunt::{inputs, large, minimise, stock, Budget, Symptom};
use outrun::oracle::Timeline;
use outrun::{Format, Sketch, Workload};
use std::collections::BTreeSet;

const NEED_SIZE: [&str; 6] = [
    "time-read-as-a-symbol",
    "one-flood-per-source",
    "arrays-too-small",
    "infinity-too-small",
    "16-bit-times",
    "visited-marked-too-late",
];

/// `None` if it passes, or the input is not legal.
fn failure(mistake: &str, format: Format, sketches: &[Sketch]) -> Option<Symptom> {
    let legal =
        |sketch: &Sketch| sketch.to_grid().ok().filter(|grid| grid.den().is_some() == format.has_den());
    let grids: Vec<_> = sketches.iter().map(legal).collect::<Option<_>>()?;
    grids.iter().find_map(|grid| {
        let right = Timeline::of(grid).escape().map(|escape| escape.minutes);
        wrong::minutes(mistake, grid)
            .map_or_else(Some, |it| (it != right).then(|| Symptom::of_minutes(right, it)))
    })
}

fn format_for(mistake: &str) -> Format {
    if mistake.contains("den") {
        Format::BOJ3055
    } else {
        Format::BOJ4179
    }
}

#[test]
fn each_pitfall_catches_the_mistake_that_it_is_named_for() {
    for mistake in MISTAKES {
        let format = format_for(mistake);
        let named = stock::all(format).filter(|case| case.pitfall == Some(mistake));
        let mut failed = named.filter_map(|input| Some((failure(mistake, format, &input.sketches)?, input)));
        let (symptom, input) = failed.next().expect(mistake);
        assert!(input.hint_for(symptom).is_some(), "{mistake}");
        assert!(input.name_for(symptom).contains(mistake), "{mistake}: {symptom:?}");
        assert_eq!(failure("", format, &input.sketches), None, "the right solution fails {mistake}");
    }
}

#[test]
fn random_inputs_alone_catch_every_mistake_that_needs_no_size() {
    for mistake in MISTAKES.into_iter().filter(|mistake| !NEED_SIZE.contains(mistake)) {
        let format = format_for(mistake);
        let mut random = inputs::small(format, 1).take(500);
        assert!(
            random.any(|input| failure(mistake, format, &input.sketches).is_some()),
            "{mistake} got through"
        );
    }
}

#[test]
fn every_input_is_legal_for_its_judge() {
    // The other two have the limits of one of these.
    for format in [Format::BOJ4179, Format::BOJ3055, Format::BOJ5427] {
        // Into the second varied lap, where sizes start to vary.
        let large = large::lap(format, 3).chain(large::varied(format, 3).take(Workload::all().len() + 12));
        for input in stock::all(format).chain(inputs::small(format, 3).take(1000)).chain(large) {
            assert!((1..=format.max_cases()).contains(&input.sketches.len()));
            for sketch in input.sketches {
                assert!(
                    sketch.rows().max(sketch.cols()) <= format.max_side(),
                    "{} in {format}",
                    input.origin
                );
                let has_den = sketch.to_grid().map(|grid| grid.den().is_some());
                assert_eq!(has_den, Ok(format.has_den()), "{} in {format}", input.origin);
            }
        }
    }
}

#[test]
fn a_failure_among_many_large_cases_shrinks_to_a_few_cells() {
    let format = Format::UVA11624;
    for mistake in ["step-out-not-counted", "counting-pops-not-levels", "only-the-shortest-route-checked"] {
        let sketch = |workload: &Workload| Sketch::of(&workload.generate(60, 70, 1, format).unwrap());
        // Cutting lines out of the long corridors after these breaks them. There, the hunt finds a fresh small input.
        let input: Vec<Sketch> = Workload::all()[..16].iter().map(sketch).collect();
        let symptom = failure(mistake, format, &input).expect(mistake);
        let attempt =
            |smaller: &[Sketch], _, _| Ok::<_, ()>(failure(mistake, format, smaller).map(|it| (it, ())));
        let (shrunk, ()) =
            minimise(input, symptom, std::iter::empty(), Budget::Cells(1 << 30), attempt).unwrap().unwrap();
        assert!(shrunk.len() == 1 && shrunk[0].rows() * shrunk[0].cols() <= 30, "{mistake}: {shrunk:?}");
    }
}

/// Many solutions spread the hazard only over `.`, and a hazard that cannot move tests little of them.
#[test]
fn in_every_pitfall_a_hazard_has_plain_floor_to_spread_to() {
    let all = [Format::BOJ4179, Format::BOJ3055].into_iter().flat_map(stock::all);
    for input in all.filter(|input| input.pitfall.is_some()) {
        let (sketch, grid) = (&input.sketches[0], input.sketches[0].to_grid().unwrap());
        let mut around = grid.hazards().flat_map(|at| outrun::Direction::ALL.map(|way| way.apply(at)));
        let can_spread = around.any(|at| grid.is_floor(at) && sketch[at] == outrun::Cell::Floor);
        assert!(can_spread || grid.hazards().count() == 0, "{}", input.origin);
    }
}

fn stock_answers(format: Format) -> Vec<u32> {
    let minutes = |sketch: Sketch| Some(Timeline::of(&sketch.to_grid().unwrap()).escape()?.minutes);
    stock::all(format).flat_map(|input| input.sketches).filter_map(minutes).collect()
}

#[test]
fn the_stock_answers_meet_each_symbols_code_and_reach_two_thirds_of_the_cells() {
    for (format, symbols, longest) in [(Format::CSES1194, "#.AM", 660_000), (Format::BOJ3055, "X.S*D", 1450)]
    {
        let answers = stock_answers(format);
        assert!(symbols.bytes().all(|code| answers.contains(&code.into())), "{format}");
        assert!(answers.iter().max() > Some(&longest), "{format}: {:?}", answers.iter().max());
    }
}

#[test]
fn a_solver_meets_every_stock_case_and_a_runner_that_cannot_move() {
    let tried = Vec::from_iter(inputs::for_a_solver(1).flat_map(|input| input.sketches));
    assert!(stock::all(Format::BOJ4179).all(|input| tried.contains(&input.sketches[0])));
    for text in ["3 3\n###\n#J#\n###", "3 5\n#####\n#J#F.\n#####"] {
        let sketch = Sketch::of(&text.parse().unwrap());
        assert!(stock::small(Format::BOJ4179).iter().any(|input| input.sketches[0] == sketch), "{text}");
    }
}

#[test]
fn the_docs_explain_each_named_case_in_the_words_that_a_failure_prints() {
    let mistakes = outrun::internal::hunt::MISTAKES;
    for it in &mistakes {
        let row = format!("| `{}` | {} |", it.name, it.explanation);
        assert!(include_str!("../../../docs/pitfalls.md").contains(&row), "{row}");
    }
    let cases = [Format::BOJ5427, Format::BOJ3055].into_iter().flat_map(stock::all);
    let named = BTreeSet::from_iter(cases.filter_map(|input| input.pitfall));
    assert_eq!(named, mistakes.iter().map(|it| it.name).collect());
}
