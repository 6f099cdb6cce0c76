//! Each technique, worked on the piece of grid that runs through the essays.

use crate::solvers::adaptive::alone::walk_on;
use crate::solvers::adaptive::route::notes::{Kind, Notes};
use crate::solvers::adaptive::sprint::Sprints;
use crate::solvers::adaptive::walker::{corner_around, Walker, MIDDLE};
use crate::solvers::adaptive::walkers::Walkers;
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::board::{Board, Task};
use crate::solvers::tiles::crowd::thin_out;
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::journal::Journal;
use crate::solvers::tiles::lattice::{Lattice, Point, EVEN, ODD};
use crate::solvers::tiles::rounds::Rounds;
use crate::solvers::tiles::start::first_minute;
use crate::solvers::tiles::turn::Turner;
use crate::solvers::tiles::window::Spread;
use crate::vector::{PlainVector as V, Vector};
use crate::Direction::{Down, Right};
use crate::{Cell, Grid, Position, Sketch};

/// The piece, in rock. `rest` follows its middle row, and the last of that is on the border.
fn piece(rest: &str) -> Grid {
    let (rock, wall) = ("#".repeat(rest.len()), "#".repeat(rest.len() + 6));
    let rows =
        [wall.clone(), format!("#F..#.{rock}"), format!("#.#J..{rest}"), format!("#...#.{rock}"), wall];
    format!("5 {}\n{}", rest.len() + 6, rows.join("\n")).parse().unwrap()
}

/// Names points as the essays do, where the fire is `e(0,1)`.
fn names(lattice: &Lattice, colour: usize, points: impl IntoIterator<Item = Point>) -> String {
    let fire = lattice.point(Position { row: 1, col: 1 });
    let name =
        |point: Point| format!("{}({},{})", ["e", "o"][colour], point.minus(fire).u, point.minus(fire).v + 1);
    let mut names = Vec::from_iter(points.into_iter().map(name));
    names.sort();
    names.join(" ")
}

fn runner_in(front: &Front) -> Vec<Point> {
    let tiles = front.tiles().iter().filter(|tile| tile.side == Side::Runner);
    tiles.flat_map(|tile| tile.blocks()).flat_map(|block| block.points()).collect()
}

fn at_minute_one<'a>(grid: &Grid, memory: &'a mut Vec<u8>) -> (Board<'a>, Front) {
    first_minute::<V>(Task::of(grid), memory).continue_value().unwrap()
}

fn walker_at(board: &Board, row: usize, col: usize) -> Walker {
    let corner = corner_around(board.lattice.point(Position { row, col }));
    Walker { corner, points: 1 << MIDDLE, side: Side::Runner }
}

#[test]
fn turning_puts_each_cell_at_its_point() {
    let grid = piece(".");
    let lattice = Lattice::new(&grid);
    let mut memory = vec![0; 2 * lattice.plane_bytes];
    let mut planes = lattice.planes(&mut memory);
    Turner::new(&grid).turn_whole_floor::<V>(&lattice, &mut planes);
    let corner = lattice.point(Position { row: 1, col: 1 }).plus(-2, -2);
    let floor =
        |colour| names(&lattice, colour, corner.of_bits(Word::at(&lattice, corner).read(planes[colour])));
    assert_eq!(floor(EVEN), "e(0,1) e(1,0) e(1,2) e(2,1) e(2,2) e(2,3) e(3,2) e(3,3)");
    assert_eq!(floor(ODD), "o(0,0) o(0,1) o(1,0) o(1,1) o(2,2)");
}

#[test]
fn in_the_first_minute_the_runner_moves_and_an_even_fire_waits() {
    let mut memory = Vec::new();
    let (board, front) = at_minute_one(&piece("."), &mut memory);
    assert_eq!(names(&board.lattice, EVEN, runner_in(&front)), "e(1,2) e(2,1) e(2,2)");
    assert_eq!(
        names(&board.lattice, EVEN, front.tiles()[0].blocks().into_iter().flat_map(|it| it.points())),
        "e(0,1)"
    );
}

#[test]
fn a_window_and_a_walker_spread_alike() {
    let mut memory = Vec::new();
    let (board, front) = at_minute_one(&piece("."), &mut memory);
    let mut reached = Vec::new();
    for tile in &front.tiles()[1..] {
        let mut spread =
            Spread::new(&board.open, board.lattice.bytes(tile.window_corner()), V::load(&tile.points));
        spread.two_minutes();
        let odd = spread.reached[ODD].to_lanes();
        let all = (0..32).flat_map(|u| (0..32).map(move |v| (u, v)));
        reached.extend(
            all.filter(|&(u, v)| odd.at(v as u32) >> u & 1 == 1)
                .map(|(u, v)| tile.window_corner().plus(u, v)),
        );
    }
    reached.sort();
    reached.dedup();
    assert_eq!(names(&board.lattice, ODD, reached), "o(0,1) o(1,0) o(1,1) o(2,2)");

    // Its square starts at `e(1,1)`, which is wall.
    let walker = Walker { points: 0x0302 << MIDDLE, ..walker_at(&board, 2, 2) };
    let walk = walker.walk(walker.ground(Word::at(&board.lattice, walker.corner), &board));
    assert_eq!(
        names(&board.lattice, ODD, walker.corner.of_bits(walk.by_minute[1])),
        "o(0,1) o(1,0) o(1,1) o(2,2)"
    );
}

#[test]
fn a_round_moves_the_front_sixteen_cells_and_a_replay_finds_the_minute() {
    let mut memory = Vec::new();
    let (mut board, front) = at_minute_one(&piece(&".".repeat(20)), &mut memory);
    let mut rounds = Rounds::new(&board, front);
    assert!(rounds.play::<V>(&mut board).is_continue() && rounds.trim::<V>(&mut board).is_continue());
    assert_eq!(names(&board.lattice, EVEN, runner_in(&rounds.front)), "e(10,10)");
    assert_eq!(rounds.play::<V>(&mut board).break_value().flatten().unwrap().minutes, 23);
}

#[test]
fn walkers_merge_and_die_until_only_the_corridor_is_left() {
    let mut memory = Vec::new();
    let (mut board, front) = at_minute_one(&piece(&".".repeat(20)), &mut memory);
    let mut walkers = Walkers::default();
    walkers.take_over(&front);
    walkers.play(&mut board, &mut ());
    let runner = walkers.list.iter().filter(|walker| walker.side == Side::Runner);
    assert_eq!(names(&board.lattice, EVEN, runner.flat_map(|walker| walker.block().points())), "e(5,5)");
}

/// The runner of the piece, by itself a little way down the corridor.
fn in_the_corridor<'a>(grid: &Grid, memory: &'a mut Vec<u8>) -> (Board<'a>, Walker) {
    let (mut board, _) = at_minute_one(grid, memory);
    let walker = walker_at(&board, 2, 8);
    Word::at(&board.lattice, walker.corner).cross_off(&mut board, [walker.points, walker.points >> 9]);
    board.minute = 5;
    (board, walker)
}

#[test]
fn a_sprint_stops_short_of_the_exit() {
    let mut memory = Vec::new();
    let (mut board, walker) = in_the_corridor(&piece(&".".repeat(41)), &mut memory);
    let mut walkers = vec![walker];
    Sprints::default().attempt(&mut board, &mut walkers, &mut ());
    assert_eq!(
        (board.minute, names(&board.lattice, EVEN, walkers[0].block().points())),
        (41, "e(22,22)".to_owned())
    );
}

#[test]
fn a_lone_walker_writes_its_moves_as_it_goes() {
    let (grid, mut memory) = (piece(&".".repeat(200)), Vec::new());
    let (mut board, mut walker) = in_the_corridor(&grid, &mut memory);
    let mut notes = Notes::new(&grid);
    walk_on(&mut walker, 15, &mut board, &mut notes);
    assert_eq!(
        (board.minute, names(&board.lattice, EVEN, walker.block().points())),
        (17, "e(10,10)".to_owned())
    );
    assert!(notes.moves[5..] == [Right; 12] && notes.kinds == [Kind::Certain]);

    // Once it has seen the same ground for long enough, it repeats itself, right up to the exit.
    walk_on(&mut walker, 100, &mut board, &mut notes);
    assert_eq!(board.minute, 197);
}

#[test]
fn the_way_back_goes_from_the_exit_to_a_note() {
    let grid: Grid = "5 7\n#######\n#F..#.#\n#.#J..#\n#...#.#\n#####.#".parse().unwrap();
    let (mut notes, mut memory) = (Notes::new(&grid), Vec::new());
    let (board, front) = at_minute_one(&grid, &mut memory);
    notes.tiles(1, &front);
    assert_eq!(
        names(&board.lattice, EVEN, notes.legs.fronts.iter().flat_map(|it| it.points())),
        "e(1,2) e(2,1) e(2,2)"
    );
    assert_eq!(
        crate::solver("tiles").unwrap().solve_with_route(&grid).unwrap().1,
        [Right, Right, Down, Down]
    );
}

#[test]
fn of_a_crowd_only_the_blocks_beside_a_live_one_are_kept() {
    let sketch = Sketch::new(32, 32, |at| match (at.row, at.col) {
        (1, 1) => Cell::Runner,
        (..8, ..8) => Cell::Floor,
        _ => Cell::Hazard,
    });
    let thinned = thin_out(&sketch.to_grid().unwrap()).unwrap();
    assert_eq!((thinned.floor.len(), thinned.hazards.len()), (3, 2));
}
