//! Every solver against the oracle, with the portable and threaded paths forced.

use crate::exportable::solvers::tiles::vector::{Job, Portable};
use crate::exportable::solvers::tiles::{no_shortcut, Search};
use crate::oracle::{simulate, Timeline};
use crate::solvers::parallel::Parallel;
use crate::solvers::{adaptive::sprint_when_thin, solvers};
use crate::workloads::dice::Dice;
use crate::{route, Workload};
use crate::{Cell, Escape, Format, Grid, Position, Sketch, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

static THREE_THREADS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(3).build().unwrap());

fn threaded(grid: &Grid, cutoff: usize) -> Option<Escape> {
    let parallel: Parallel = Parallel::with_cutoff(cutoff);
    THREE_THREADS.install(|| parallel.solve(grid))
}

/// Holds every single-threaded path to the linear oracle, and returns its minutes.
fn check_serial(grid: &Grid) -> Option<u32> {
    let timeline = Timeline::of(grid);
    let portable = [
        ("portable tiles", Search { grid, shortcut: no_shortcut }.run::<Portable>().break_value().unwrap()),
        (
            "portable adaptive",
            Search { grid, shortcut: sprint_when_thin() }.run::<Portable>().break_value().unwrap(),
        ),
    ];
    for (name, answer) in solvers().map(|solver| (solver.name(), solver.solve(grid))).chain(portable) {
        assert_eq!(timeline.check(answer), Ok(()), "{name} on\n{}", text(grid));
    }
    timeline.escape().map(|escape| escape.minutes)
}

fn check(grid: &Grid) -> Option<u32> {
    // With a cut-off of 6, a search goes back and forth between the two modes.
    for cutoff in [0, 6] {
        assert_eq!(crate::oracle::check(grid, threaded(grid, cutoff)), Ok(()), "threads on\n{}", text(grid));
    }
    check_serial(grid)
}

fn format_for(has_den: bool) -> Format {
    if has_den {
        Format::BOJ3055
    } else {
        Format::BOJ4179
    }
}

fn text(grid: &Grid) -> String {
    String::from_utf8(format_for(grid.den().is_some()).text(std::slice::from_ref(grid))).unwrap()
}

fn minutes(text: &str) -> Option<u32> {
    let grid = text.parse().unwrap();
    assert_eq!(check(&grid), simulate(&grid));
    simulate(&grid)
}

#[test]
fn the_rules_at_their_edges() {
    assert_eq!(minutes("1 1\nJ"), Some(1), "a start on the border");
    assert_eq!(minutes("3 3\nFFF\nFJF\nFFF"), None, "surrounded");
    assert_eq!(minutes("3 3\n###\n#J#\n###"), None, "no exit");
    assert_eq!(minutes("3 4\n####\n#J..\n####"), Some(3), "no hazard");
    assert_eq!(minutes("3 3\n##F\n#J.\n###"), None, "a tie goes to the hazard");
    assert_eq!(minutes("3 4\n####\nFJ..\n####"), Some(3), "leaving as the hazard arrives");
    assert_eq!(minutes("1 6\nS...D*"), Some(4), "water does not cross the den");
    assert_eq!(minutes("2 3\nS.D\nX*X"), None, "a tie next to the den");
}

#[test]
fn every_grid_up_to_three_by_three() {
    for (rows, cols, has_den) in
        (1..=3).flat_map(|rows| (1..=3).flat_map(move |cols| [(rows, cols, false), (rows, cols, true)]))
    {
        let (cells, format) = (rows * cols, format_for(has_den));
        let places = (0..cells).flat_map(|runner| (0..cells).map(move |den| (runner, den)));
        for (runner, den) in places.filter(|(runner, den)| has_den == (runner != den)) {
            for fill in 0..3usize.pow(cells as u32 - 1 - u32::from(has_den)) {
                let mut digits = std::iter::successors(Some(fill), |rest| Some(rest / 3));
                let mut next_digit = || digits.next().unwrap() % 3;
                let sketch = Sketch::new(rows, cols, |at| match at.row * cols + at.col {
                    index if index == runner => Cell::Runner,
                    index if index == den => Cell::Den,
                    _ => [Cell::Wall, Cell::Floor, Cell::Hazard][next_digit()],
                });
                let grid = sketch.to_grid_in(format).unwrap();
                assert_eq!(check_serial(&grid), simulate(&grid), "{}", text(&grid));
            }
        }
    }
}

/// Random walls and hazards, behind a border with few doors so that searches last.
fn random_grid(rows: usize, cols: usize, seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let has_den = rows * cols > 1 && dice.percent(40);
    let (walls, border_walls) = (dice.pick(&[0, 5, 20, 35]), dice.pick(&[0, 90, 99]));
    let mut sketch = Sketch::new(rows, cols, |_| Cell::Floor);
    for at in sketch.positions() {
        if dice.percent(if sketch.is_border(at) && !has_den { border_walls } else { walls }) {
            sketch[at] = Cell::Wall;
        }
    }
    for _ in 0..dice.pick(&[0, 1, 1, 2, 5, rows * cols / 10]) {
        sketch[Position { row: dice.below(rows), col: dice.below(cols) }] = Cell::Hazard;
    }
    let places = dice.sample(sketch.positions(), 1 + usize::from(has_den));
    places.into_iter().zip([Cell::Runner, Cell::Den]).for_each(|(at, cell)| sketch[at] = cell);
    sketch.to_grid().unwrap()
}

/// Long straight corridors cut through rock, which cross, merge and run past exits.
fn corridor_grid(seed: u64) -> Grid {
    let dice = &mut Dice::new(seed);
    let (rows, cols, has_den) = (20 + dice.below(150), 20 + dice.below(150), dice.percent(40));
    let mut sketch = Sketch::new(rows, cols, |_| Cell::Wall);
    let mut dug = vec![Position { row: rows / 2, col: cols / 2 }];
    for _ in 0..2 + dice.below(12) {
        let mut at = if dice.percent(70) { dug[dug.len() - 1] } else { dice.pick(&dug) };
        let direction = dice.pick(&crate::Direction::ALL);
        for _ in 0..dice.below(120) {
            at = Some(direction.apply(at)).filter(|next| next.row < rows && next.col < cols).unwrap_or(at);
            dug.push(at);
        }
    }
    dug.iter().for_each(|&at| sketch[at] = Cell::Floor);
    (0..dice.below(4)).for_each(|_| sketch[dice.pick(&dug)] = Cell::Hazard);
    let (start, den) = (dice.pick(&dug), dice.pick(&dug));
    (sketch[den], sketch[start]) = (Cell::Den, Cell::Runner);
    sketch.to_grid_in(format_for(has_den && den != start)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_grids_against_the_simulation(rows in 1..20usize, cols in 1..20usize, seed: u64) {
        let grid = random_grid(rows, cols, seed);
        prop_assert_eq!(check(&grid), simulate(&grid));
    }

    #[test]
    fn corridors(seed: u64) {
        check_serial(&corridor_grid(seed));
    }

    #[test]
    fn every_route_is_safe_and_shortest(rows in 1..40usize, cols in 1..40usize, seed: u64) {
        let grid = random_grid(rows, cols, seed);
        let timeline = Timeline::of(&grid);
        for escape in solvers().filter_map(|solver| solver.solve(&grid)) {
            let mut at = grid.runner();
            for (minute, direction) in (1..).zip(route(&grid, escape).unwrap()) {
                at = direction.apply(at);
                prop_assert_eq!(timeline.safe_arrival(at), Some(minute));
            }
            prop_assert_eq!(at, escape.exit);
        }
    }
}

#[test]
fn lines_and_sizes_around_the_word_and_tile_edges() {
    let sides = [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65];
    for (rows, cols) in sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols))) {
        for seed in 0..8 {
            let grid = random_grid(rows, cols, seed + (rows * 100 + cols) as u64 * 8);
            let minutes = check(&grid);
            if seed == 0 || rows.min(cols) == 1 {
                assert_eq!(minutes, simulate(&grid));
            }
        }
    }
}

#[test]
fn workloads_in_odd_shapes() {
    for workload in Workload::all() {
        for (seed, (rows, cols)) in
            (0..).zip([(3, 3), (3, 300), (300, 3), (10, 500), (500, 10), (97, 131), (128, 128)])
        {
            for has_den in [false, true] {
                check(&workload.generate(rows, cols, seed, format_for(has_den)).unwrap());
            }
        }
    }
}

#[test]
fn answers_past_sixteen_bits() {
    let length = 70_000;
    let across = format!("1 {}\n*S{}D", length + 3, ".".repeat(length));
    let down = format!("{} 1\nD\n{}S\n*", length + 3, ".\n".repeat(length));
    for text in [across, down] {
        assert_eq!(check_serial(&text.parse().unwrap()), Some(length as u32 + 1));
    }
}
