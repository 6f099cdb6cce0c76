//! The hunt, against solutions that are wrong on purpose.

mod wrong;

use self::wrong::MISTAKES;
use outrun::internal::hunt::{inputs, large, minimise, pitfalls, Budget, Input, Symptom};
use outrun::oracle::Timeline;
use outrun::{Format, Sketch, Workload};

const NEED_SIZE: [&str; 5] = [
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

fn stretched(format: Format) -> Vec<Input> {
    pitfalls::stretched(format, (format.max_side(), format.max_side()))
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
        let cases = if NEED_SIZE.contains(&mistake) { stretched(format) } else { pitfalls::small(format) };
        let input = cases.into_iter().find(|case| case.pitfall == Some(mistake)).expect(mistake);
        let symptom = failure(mistake, format, &input.sketches).expect(mistake);
        assert!(input.name_for(symptom).contains(mistake), "{mistake}: {symptom:?}");
        assert_eq!(failure("", format, &input.sketches), None, "the right solution fails {mistake}");
    }
}

#[test]
fn random_inputs_alone_catch_every_mistake_that_needs_no_size() {
    for mistake in MISTAKES.into_iter().filter(|mistake| !NEED_SIZE.contains(mistake)) {
        let format = format_for(mistake);
        let mut random = inputs::small(format, 1).skip(pitfalls::small(format).len()).take(500);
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
        // Into the third lap of the workloads, where sizes start to vary.
        let large = stretched(format).len() + 2 * Workload::all().len() + 12;
        for input in inputs::small(format, 3).take(1000).chain(large::large(format, 3).take(large)) {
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
    let all = [Format::BOJ4179, Format::BOJ3055].into_iter().flat_map(pitfalls::small);
    for input in all.chain(stretched(Format::BOJ4179)) {
        let (sketch, grid) = (&input.sketches[0], input.sketches[0].to_grid().unwrap());
        let mut around = grid.hazards().flat_map(|at| outrun::Direction::ALL.map(|way| way.apply(at)));
        let can_spread = around.any(|at| grid.is_floor(at) && sketch[at] == outrun::Cell::Floor);
        assert!(can_spread || grid.hazards().count() == 0, "{}", input.origin);
    }
}
