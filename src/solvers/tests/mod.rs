//! Every solver against the oracle, with the narrower vectors and the threaded paths forced.

mod grids;
mod lockstep;
mod techniques;
mod worked;
mod vectors;

use self::grids::{
    corridor_grid, crowded_grid, reshuffled_workload, shared_corridor, swelling_corridor, wide_snake,
};
use crate::check::hunt::random;
use crate::oracle::{distances::Distances, simulate, Timeline};
use crate::solvers::parallel::Parallel;
use crate::solvers::registry::VARIANTS;
use crate::workloads::dice::Dice;
use crate::{route, solvers, Cell, Escape, Format, Grid, Sketch, Solver, Workload};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::{mpsc, Arc, Barrier};
use std::time::Duration;

/// Its rounds are short, so that even on a small grid a part sees only some of the level.
const THREADED: Parallel = Parallel { least_cells: 0, cutoff: 6, round: 3, parts: Some(3) };

/// Every solver, with the narrower vectors too.
fn serial() -> impl Iterator<Item = (&'static str, &'static (dyn Solver + Sync))> {
    let narrower =
        VARIANTS.into_iter().filter(|(name, _)| name.starts_with("128") || *name == "integer adaptive");
    solvers().map(|solver| (solver.name(), solver)).chain(narrower)
}

/// Holds each of those to the linear oracle, and returns its minutes.
fn check_serial(grid: &Grid) -> Option<u32> {
    let timeline = Timeline::of(grid);
    for (name, solver) in serial() {
        assert_eq!(timeline.check(solver.solve(grid)), Ok(()), "{name} on\n{}", text(grid));
    }
    // `deque` stands for all that keep the provided method.
    for name in ["deque", "queue", "bitset", "tiles", "adaptive"] {
        let found = crate::solver(name).unwrap().solve_with_route(grid);
        assert_eq!(timeline.check(found.as_ref().map(|it| it.0)), Ok(()), "{name} on\n{}", text(grid));
        let route = found.map_or(Ok(()), |(escape, moves)| timeline.check_route(escape, &moves));
        assert_eq!(route, Ok(()), "{name} on\n{}", text(grid));
    }
    timeline.escape().map(|escape| escape.minutes)
}

fn check(grid: &Grid) -> Option<u32> {
    // With a cut-off of 6, a search goes back and forth between the two modes.
    for threaded in [
        THREADED,
        Parallel { cutoff: 0, round: 1, ..THREADED },
        Parallel { cutoff: 0, round: 8, parts: Some(2), ..THREADED },
    ] {
        assert_eq!(crate::oracle::check(grid, threaded.solve(grid)), Ok(()), "threads on\n{}", text(grid));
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
    String::from_utf8(Format::fitting(grid).text(std::slice::from_ref(grid))).unwrap()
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_grids_against_the_simulation(rows in 1..20usize, cols in 1..20usize, seed: u64) {
        let grid = random::of_size(format_for(seed % 2 == 0), (rows, cols), &mut Dice::new(seed)).to_grid().unwrap();
        prop_assert_eq!(check(&grid), simulate(&grid));
    }

    #[test]
    fn few_hazards_or_very_many(rows in 3..70usize, cols in 3..70usize, seed: u64) {
        check(&crowded_grid(rows, cols, seed));
    }

    #[test]
    fn corridors(seed: u64) {
        check_serial(&corridor_grid(seed));
    }

    #[test]
    fn corridors_that_a_few_walkers_share(seed: u64) {
        check_serial(&shared_corridor(seed));
    }

    #[test]
    fn corridors_that_swell_and_shrink(seed: u64) {
        check_serial(&swelling_corridor(seed));
    }

    #[test]
    fn wide_corridors(seed: u64) {
        check_serial(&wide_snake(seed));
    }

    #[test]
    fn mazes_with_loops_and_sources_anywhere(seed: u64) {
        check_serial(&reshuffled_workload(seed));
    }

    #[test]
    fn a_route_is_given_for_every_answer_and_for_nothing_else(seed: u64, place: prop::sample::Index) {
        let grid = if seed % 2 == 0 { corridor_grid(seed) } else { crowded_grid(9, 11, seed) };
        let timeline = Timeline::of(&grid);
        let size = (grid.rows(), grid.cols());
        let unopposed = Distances::measure(size, |at| grid.is_floor(at), [grid.runner()]);
        let anywhere = *place.get(&Vec::from_iter(Sketch::of(&grid).positions()));
        for at in grid.exits().take(12).chain([anywhere]) {
            let steps = unopposed.to(at).unwrap_or(0);
            for escape in [steps, steps + 1, u32::MAX].map(|minutes| Escape::new(minutes, at)) {
                match timeline.check(Some(escape)) {
                    Ok(()) => prop_assert_eq!(timeline.check_route(escape, &route(&grid, escape).unwrap()), Ok(())),
                    Err(_) => prop_assert_eq!(route(&grid, escape), None),
                }
            }
        }
    }
}

#[test]
fn every_solver_passes_the_check_that_users_run() {
    serial().for_each(|(_, solver)| crate::check(solver).unwrap());
    crate::check(&THREADED).unwrap();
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
fn threads_finish_when_the_whole_pool_is_busy_solving() {
    use rayon::prelude::*;
    let grid = Workload::named("scatter10").unwrap().generate(200, 200, 1, Format::BOJ4179).unwrap();
    let answers: Vec<_> = (0..12).into_par_iter().map(|_| THREADED.solve(&grid)).collect();
    assert!(answers.into_iter().all(|answer| crate::oracle::check(&grid, answer).is_ok()));
}

#[test]
fn threads_finish_when_every_thread_of_the_global_pool_is_blocked() {
    let grid = Workload::named("scatter10").unwrap().generate(200, 200, 1, Format::BOJ4179).unwrap();
    let everyone = Arc::new(Barrier::new(rayon::current_num_threads() + 1));
    let pool = Arc::clone(&everyone);
    rayon::spawn_broadcast(move |_| (0..2).for_each(|_| _ = pool.wait()));
    everyone.wait();
    let (send, receive) = mpsc::channel();
    std::thread::spawn(move || send.send(crate::oracle::check(&grid, THREADED.solve(&grid))));
    // The limit only turns a hang into a failure.
    let verdict = receive.recv_timeout(Duration::from_secs(60));
    everyone.wait();
    assert_eq!(verdict, Ok(Ok(())));
}

#[test]
fn the_longest_strips() {
    for (rows, cols) in [(3, Grid::MAX_SIDE), (Grid::MAX_SIDE, 3)] {
        check_serial(&Workload::named("hall").unwrap().generate(rows, cols, 1, Format::BOJ4179).unwrap());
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
