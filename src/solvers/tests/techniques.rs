//! `adaptive` is right whichever technique it picks, so only these would notice if it stopped picking.

use crate::solvers::adaptive::switch::Switch;
use crate::solvers::tiles::{board::Task, search};
use crate::vector::pair::Pair;
use crate::{oracle, Cell, Format, Grid, Sketch, Workload};

/// The percentages of the search that were walked, and of those sprinted.
fn shares(grid: &Grid) -> (u32, u32) {
    let mut switch = <Switch>::default();
    let escape = search::<Pair<u128>>(Task::of(grid), &mut switch, &mut Vec::new()).break_value().flatten();
    assert_eq!(oracle::check(grid, escape), Ok(()));
    let percent = |minutes: u32| 100 * minutes / escape.unwrap().minutes;
    (percent(switch.minutes_walked), percent(switch.walkers.sprints.minutes))
}

fn on_workload(name: &str) -> (u32, u32) {
    shares(&Workload::named(name).unwrap().generate(400, 400, 1, Format::BOJ4179).unwrap())
}

#[test]
fn straight_corridors_are_sprinted_both_ways_round() {
    for name in ["snake-rows", "snake-cols"] {
        assert!(on_workload(name).1 > 85, "{name}: {:?}", on_workload(name));
    }
}

#[test]
fn winding_corridors_are_walked_and_open_ground_is_not() {
    for name in ["labyrinth", "stairs", "stairs-fork", "maze-long", "maze-wide"] {
        assert!(on_workload(name).0 > 60, "{name}: {:?}", on_workload(name));
    }
    assert!(on_workload("hall").0 < 10);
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
    assert!(shares(&sketch.to_grid().unwrap()).1 > 90);
}

#[test]
fn wide_straight_corridors_are_sprinted_too() {
    for width in 2..=6 {
        let sketch = Sketch::new(width + 2, 20_000, |at| match (at.row, at.col) {
            (1, 1) => Cell::Runner,
            (row, 1..) if (1..=width).contains(&row) => Cell::Floor,
            _ => Cell::Wall,
        });
        let (_, sprinted) = shares(&sketch.to_grid().unwrap());
        assert!(sprinted > 85, "{width} wide: {sprinted}%");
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
        assert_eq!((crate::solve(&grid), oracle::check(&grid, None)), (None, Ok(())), "{shaft} {notch}");
    }
}
