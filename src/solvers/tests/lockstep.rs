//! `lockstep` is right whichever loop it picks and whichever hazards it queues, so only these would notice a change.

use crate::solvers::lockstep::{is_straight, Map, Queue, BATCH};
use crate::{Format, Grid, Workload};

fn start(grid: &Grid) -> (Queue, Map) {
    let mut map = Map::new(grid);
    (Queue::start(grid, &mut map).continue_value().unwrap(), map)
}

#[test]
fn a_hazard_that_is_shut_in_gets_no_entry() {
    let grid = "4 5\nFFFF#\nFFFFF\nFFFJ.\nFFFF#".parse().unwrap();
    let (queue, map) = start(&grid);
    let mut picture = [*b"....."; 4];
    for at in queue.entries.iter().map(|&entry| map.escape(entry, 0).exit) {
        picture[at.row][at.col] = b'x';
    }
    assert_eq!(picture, [*b"xxxx.", *b"x..xx", *b"x.xx.", *b"xxxx."]);
}

#[test]
fn each_terrain_gets_its_loop() {
    for (name, is_thin_and_straight) in [
        ("snake-rows", (true, false)),
        ("labyrinth", (true, false)),
        ("hall", (false, true)),
        ("scatter10", (false, false)),
        ("maze-braided", (false, false)),
    ] {
        let grid = Workload::named(name).unwrap().generate(400, 400, 1, Format::BOJ4179).unwrap();
        let (mut queue, mut map) = start(&grid);
        (0..40).for_each(|_| assert!(queue.run_batch(&mut map, BATCH).is_continue()));
        let front = &queue.entries[..queue.tail];
        assert_eq!((queue.is_thin, is_straight(front)), is_thin_and_straight, "{name}");
    }
}
