//! `adaptive` is right whichever technique it picks, so only these would notice if it stopped picking.
//!
//! Each checks the answer first, and the technique apart from it. A change to a `tuning.rs` may fail the second,
//! but never the first.

use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::walker::{Walk, Walker, WALK_MINUTES};
use crate::solvers::adaptive::Adaptive;
use crate::solvers::tiles::board::{answer_of, Kernel, Task};
use crate::solvers::tiles::journal::Journal;
use crate::solvers::tiles::lattice::Lattice;
use crate::solvers::tiles::start::first_minute;
use crate::vector::PlainVector;
use crate::workloads::{dice::Dice, terrain::Terrain};
use crate::{oracle, Cell, Format, Grid, Position, Sketch, Workload};

const RETUNED: &str = "the answer is right, but it was found by another technique";

/// How a search went: the minutes of each technique, or their percentages of the whole.
#[derive(Debug, Default)]
struct Tally {
    walked: u32,
    sprinted: u32,
    /// Those that were repeated are not among them.
    in_step: u32,
    repeated: u32,
}

impl Journal for Tally {}

impl WalkJournal for Tally {
    fn walk(&mut self, _: &Lattice, _: u32, _: &[Walker]) {
        self.walked += WALK_MINUTES;
    }

    fn sprint(&mut self, _: u32, _: &[Walker], minutes: u32) {
        self.sprinted += minutes;
    }

    fn walk_in_step(&mut self, _: &Lattice, _: u32, _: &[Walker], _: &Walk) {
        self.in_step += WALK_MINUTES;
    }

    fn repeated_walk(&mut self, _: &Lattice, _: u32, _: &[Walker], _: &Walk) {
        self.repeated += WALK_MINUTES;
    }
}

fn minutes(grid: &Grid) -> Tally {
    let mut tally = Tally::default();
    let escape = answer_of(Adaptive(()).search::<PlainVector>(Task::of(grid), &mut Vec::new(), &mut tally));
    assert_eq!(oracle::check(grid, escape), Ok(()), "a wrong answer");
    tally
}

fn percentages(grid: &Grid) -> Tally {
    let mut tally = minutes(grid);
    let whole = crate::solve(grid).unwrap().minutes;
    for minutes in [&mut tally.walked, &mut tally.sprinted, &mut tally.in_step, &mut tally.repeated] {
        *minutes = 100 * *minutes / whole;
    }
    tally
}

fn workload(name: &str) -> Grid {
    Workload::named(name).unwrap().generate(400, 400, 1, Format::BOJ4179).unwrap()
}

#[test]
fn each_terrain_gets_its_technique() {
    let sprinted = |tally: &Tally| tally.sprinted;
    for (name, technique, least) in [
        ("snake-rows", sprinted as fn(&Tally) -> u32, 85),
        ("snake-cols", sprinted, 85),
        ("stairs-fork", |tally| tally.repeated, 60),
        ("maze-long", |tally| tally.walked, 60),
        ("maze-wide", |tally| tally.walked, 60),
        ("beads", |tally| tally.walked, 60),
        ("labyrinth", |tally| tally.in_step, 60),
        ("stairs", |tally| tally.repeated, 60),
        ("hall", |tally| 100 - tally.walked - tally.sprinted - tally.in_step, 90),
    ] {
        let tally = percentages(&workload(name));
        assert!(technique(&tally) > least, "{name}: {RETUNED}: {tally:?}");
    }
}

#[test]
fn a_crowd_of_hazards_is_thinned_before_it_gets_tiles() {
    let (grid, mut memory) = (workload("inferno"), Vec::new());
    assert_eq!(oracle::check(&grid, crate::solve(&grid)), Ok(()), "a wrong answer");
    let (_, front) = first_minute::<PlainVector>(Task::of(&grid), &mut memory).continue_value().unwrap();
    // Unthinned, there would be one for every 512 cells.
    assert!(front.tiles().len() < 400 * 400 / 512 / 2, "{RETUNED}: {} tiles", front.tiles().len());
}

#[test]
fn any_number_of_fronts_sprint_together() {
    // A hundred lanes that are far apart, each with a fire, but for the runner's.
    let sketch = Sketch::new(3300, 2000, |at| match (at.row % 33, at.col) {
        (1, 1) if at.row == 1 => Cell::Runner,
        (1, 1) => Cell::Hazard,
        (1, 2..) => Cell::Floor,
        _ => Cell::Wall,
    });
    assert!(percentages(&sketch.to_grid().unwrap()).sprinted > 90, "{RETUNED}");
}

#[test]
fn a_few_walkers_of_either_side_keep_in_step() {
    for count in 1..=8 {
        // Zigzags that are far apart, each with a fire, but for the runner's.
        let sketch = Sketch::new(33 * count, 4000, |at| match (at.row % 33, at.col) {
            (1, 1) if at.row == 1 => Cell::Runner,
            (1, 1) => Cell::Hazard,
            (row @ 1..=2, col @ 1..) if col % 4 != 2 * row - 1 => Cell::Floor,
            _ => Cell::Wall,
        });
        let tally = percentages(&sketch.to_grid().unwrap());
        assert!(tally.in_step + tally.repeated > 80, "{count} walkers: {RETUNED}: {tally:?}");
    }
}

#[test]
fn a_walker_keeps_in_step_both_ways_through_small_rooms() {
    for (height, length) in [(2, 7), (3, 3)] {
        let mut sketch = Terrain::Beads(height, length).draw(61, 1000, &mut Dice::new(1));
        sketch[Position { row: 1, col: 1 }] = Cell::Runner;
        sketch[Position { row: 60, col: 1 }] = Cell::Floor;
        let tally = percentages(&sketch.to_grid().unwrap());
        assert!(tally.in_step + tally.repeated > 80, "{height}x{length}: {RETUNED}: {tally:?}");
    }
}

#[test]
fn wide_straight_corridors_are_sprinted_too() {
    for width in 2..=6 {
        let sketch = Sketch::new(width + 2, 20_000, |at| match (at.row, at.col) {
            (1, 1) => Cell::Runner,
            (row, 1..) if (1..=width).contains(&row) => Cell::Floor,
            _ => Cell::Wall,
        });
        let sprinted = percentages(&sketch.to_grid().unwrap()).sprinted;
        assert!(sprinted > 85, "{width} wide: {RETUNED}: {sprinted}%");
    }
}

/// The fire comes up a shaft, takes the tip of the runner's slanting front, and from there every lane.
/// A notch in the wall ends a sprint, and so shifts the minute of the next attempt until it is just then.
#[test]
fn a_hazard_does_not_escort_the_runner() {
    const WIDTH: usize = 5;
    for (shaft, notch) in (300..304).flat_map(|shaft| (2..16).map(move |notch| (shaft, notch))) {
        let (fire, door) = (WIDTH + shaft - 1, shaft + 61);
        let sketch = Sketch::new(fire + 2, door + 40, |at| match (at.row, at.col) {
            (WIDTH, 1) => Cell::Runner,
            place if place == (fire, shaft) => Cell::Hazard,
            place if place == (0, door) || place == (WIDTH + 1, shaft - notch) => Cell::Floor,
            (1..=WIDTH, col) if (1..door + 39).contains(&col) => Cell::Floor,
            (row, col) if col == shaft && (1..fire).contains(&row) => Cell::Floor,
            _ => Cell::Wall,
        });
        let grid = sketch.to_grid().unwrap();
        assert_eq!(crate::solve(&grid), None, "{shaft} {notch}: a wrong answer");
        assert!(minutes(&grid).sprinted > 0, "{shaft} {notch}: {RETUNED}");
    }
}
