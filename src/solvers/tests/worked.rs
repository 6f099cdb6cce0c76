//! The worked examples of the essays, each through the real code. Most are on the piece of grid that they share.

use crate::grid::layout::Cells;
use crate::solvers::adaptive::few::walk_on;
use crate::solvers::adaptive::journal::WalkJournal;
use crate::solvers::adaptive::lane::{Heading, Lane};
use crate::solvers::adaptive::route::notes::{Kind, Notes};
use crate::solvers::adaptive::sprint::Sprints;
use crate::solvers::adaptive::walker::{Walk, Walker, MIDDLE};
use crate::solvers::adaptive::walkers::Walkers;
use crate::solvers::adaptive::word::Word;
use crate::solvers::tiles::board::{Board, Task};
use crate::solvers::tiles::crowd::thin_out;
use crate::solvers::tiles::exits::Exits;
use crate::solvers::tiles::front::{Front, Side};
use crate::solvers::tiles::journal::Journal;
use crate::solvers::tiles::lattice::{Block, Lattice, Point, EVEN, ODD};
use crate::solvers::tiles::replay::end_if_out;
use crate::solvers::tiles::rounds::Rounds;
use crate::solvers::tiles::route::ground::Ground;
use crate::solvers::tiles::route::notes::Legs;
use crate::solvers::tiles::route::retrace::{fill_round, NOTHING_REACHED};
use crate::solvers::tiles::start::first_minute;
use crate::solvers::tiles::turn::{keep_one_colour, move_down, stand_up, Turner};
use crate::solvers::tiles::window::{Lanes, Spread};
use crate::vector::{PlainVector as V, Vector};
use crate::Direction::{Down, Right, Up};
use crate::{Cell, Direction, Escape, Grid, Position, Sketch};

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

/// The names of one side's points.
fn front_of(side: Side, front: &Front, lattice: &Lattice) -> String {
    let tiles = front.tiles().iter().filter(|tile| tile.side == side);
    names(lattice, EVEN, tiles.flat_map(|tile| tile.blocks()).flat_map(|block| block.points()))
}

/// The names of each walker's points.
fn names_of(walkers: &[Walker], lattice: &Lattice) -> Vec<String> {
    walkers.iter().map(|walker| names(lattice, EVEN, walker.block().points())).collect()
}

fn at_minute_one<'a>(grid: &Grid, memory: &'a mut Vec<u8>) -> (Board<'a>, Front) {
    first_minute::<V>(Task::of(grid), memory).continue_value().unwrap()
}

fn walkers_of(front: &Front) -> Walkers {
    let mut walkers = Walkers::default();
    walkers.take_over(front);
    walkers
}

/// After the first walk, by which the runner is alone in the corridor.
fn in_the_corridor<'a>(grid: &Grid, memory: &'a mut Vec<u8>) -> (Board<'a>, Vec<Walker>) {
    let (mut board, front) = at_minute_one(grid, memory);
    let mut walkers = walkers_of(&front);
    walkers.play(&mut board, &mut ());
    (board, walkers.list)
}

/// A corridor to the right, with so much rock around it that the points near it are all in the grid.
fn deep_corridor() -> Grid {
    let sketch = Sketch::new(61, 100, |at| match (at.row, at.col) {
        (30, 30) => Cell::Runner,
        (30, 31..) => Cell::Floor,
        _ => Cell::Wall,
    });
    sketch.to_grid().unwrap()
}

/// Opens an even point if it is closed, and closes it if it is open.
fn flip(board: &mut Board, point: Point) {
    board.open[EVEN][board.lattice.byte(point)] ^= 1 << (point.u % 8);
}

/// How many points a runner with no escort can pass from `start`.
fn run_right(start: Point, board: &Board) -> Option<i32> {
    Lane { start, side: Side::Runner, ways: 1 << MIDDLE }.run(&[], board, 16).map(|run| run.points)
}

fn drawn(rows: i32, cols: i32, mut letter: impl FnMut(i32, i32) -> char) -> Vec<String> {
    (0..rows).map(|row| (0..cols).map(|col| letter(row, col)).collect()).collect()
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
fn three_steps_turn_columns_into_diagonals() {
    let first_bit = |bytes: &[u8]| {
        let byte = bytes.iter().position(|&byte| byte != 0).unwrap();
        (byte, bytes[byte].trailing_zeros())
    };
    let stored = |vector: V| {
        let mut bytes = [0; 32];
        vector.store(&mut bytes);
        bytes
    };
    // Each cell of the picture: its column and row, and then its byte and bit after each step.
    for (name, (col, row), places) in [
        ("00", (0, 1), [(0, 1), (0, 1), (0, 1)]),
        ("01", (1, 0), [(1, 0), (1, 0), (1, 1)]),
        ("10", (1, 2), [(1, 2), (0, 2), (0, 2)]),
        ("11", (2, 1), [(1, 1), (1, 1), (1, 2)]),
        ("12", (3, 0), [(2, 0), (2, 0), (2, 2)]),
        ("21", (3, 2), [(2, 2), (1, 2), (1, 3)]),
        ("22", (4, 1), [(2, 1), (2, 1), (2, 3)]),
    ] {
        let (mut columns, mut one_colour) = ([0; 128], Vec::new());
        // The first pair starts a column before the picture.
        columns[col + 1] = 1 << row;
        keep_one_colour(&columns, &mut one_colour);
        let upright = stand_up::<V>(&one_colour);
        let steps = [&one_colour[..], &stored(upright), &stored(move_down(upright))];
        assert_eq!(steps.map(first_bit), places, "{name}");
    }
}

#[test]
fn in_the_first_minute_the_runner_moves_and_an_even_fire_waits() {
    let mut memory = Vec::new();
    let (board, front) = at_minute_one(&piece("."), &mut memory);
    assert_eq!(front_of(Side::Runner, &front, &board.lattice), "e(1,2) e(2,1) e(2,2)");
    assert_eq!(front_of(Side::Hazard, &front, &board.lattice), "e(0,1)");
}

#[test]
fn a_window_spreads_to_the_last_u_and_v() {
    let mut memory = Vec::new();
    let (board, front) = at_minute_one(&piece("#"), &mut memory);
    let [_, tile] = front.tiles() else { panic!("each side has one tile") };
    let corner = tile.window_corner();
    let mut spread = Spread::new(&board.open, board.lattice.bytes(corner), V::load(&tile.points));
    let fire = board.lattice.point(Position { row: 1, col: 1 }).minus(corner);
    let table = |lanes: Lanes| [0, 1, 2].map(|v| lanes.at((fire.v - 1 + v) as u32) >> fire.u);
    assert_eq!(table(spread.reached[EVEN].to_lanes()), [0b000, 0b100, 0b110]);
    spread.two_minutes();
    assert_eq!(table(spread.reached[ODD].to_lanes()), [0b010, 0b011, 0b100]);
}

#[test]
fn the_fire_crosses_off_first_and_the_runner_keeps_what_only_it_reached() {
    let mut memory = Vec::new();
    let (mut board, front) = at_minute_one(&piece("#"), &mut memory);
    let mut rounds = Rounds::new(&board, front);
    assert!(rounds.play::<V>(&mut board).is_continue());
    assert_eq!(front_of(Side::Hazard, &rounds.front, &board.lattice), "e(1,0)");
    assert_eq!(front_of(Side::Runner, &rounds.front, &board.lattice), "e(2,3) e(3,2)");
    assert!(board.open.iter().all(|plane| plane.iter().all(|&byte| byte == 0)));
}

#[test]
fn a_replay_gives_an_exit_to_the_first_there_and_a_tie_to_the_fire() {
    let grid = piece("#");
    // `e(1,0)`, and then `o(1,0)`.
    for (col, minutes) in [(1, None), (2, Some(3))] {
        let (exit, mut memory) = (Position { row: 3, col }, Vec::new());
        let task = Task { grid: &grid, exits: &[Cells::at(grid.layout.spot(exit))] };
        let (board, front) = first_minute::<V>(task, &mut memory).continue_value().unwrap();
        let escape = end_if_out::<V>(&board, &front).break_value().flatten();
        assert_eq!(escape, minutes.map(|minutes| Escape::new(minutes, exit)));
    }
}

#[test]
fn a_round_moves_the_front_sixteen_cells_and_a_replay_finds_the_minute() {
    let mut memory = Vec::new();
    let (mut board, front) = at_minute_one(&piece(&".".repeat(20)), &mut memory);
    let mut rounds = Rounds::new(&board, front);
    assert!(rounds.play::<V>(&mut board).is_continue() && rounds.trim::<V>(&mut board).is_continue());
    assert_eq!(front_of(Side::Runner, &rounds.front, &board.lattice), "e(10,10)");
    assert_eq!(rounds.play::<V>(&mut board).break_value().flatten().unwrap().minutes, 23);
}

#[test]
fn a_block_of_exits_flags_the_corners_that_can_see_it() {
    let lattice = Lattice::new(
        &Sketch::new(400, 400, |at| match (at.row, at.col) {
            (0, 0) => Cell::Runner,
            _ => Cell::Floor,
        })
        .to_grid()
        .unwrap(),
    );
    let mut memory = vec![0; 2 * lattice.plane_bytes];
    let mut exits = Exits::new(lattice.planes(&mut memory), 1);
    let block = Block::holding(lattice.point(Position { row: 200, col: 200 }));
    exits.add(&lattice, EVEN, block);
    // The picture's columns, between two that are a whole flag further off.
    let bytes = [-31 - 64, -31, -24, -16, -8, 7, 7 + 64];
    let flags = drawn(6, 7, |band, column| {
        let corner = block.corner.plus(8 * (band - 4), bytes[column as usize]);
        ['.', '+'][usize::from(exits.are_near(lattice.byte(corner)))]
    });
    assert_eq!(flags, [".......", ".+++++.", ".+++++.", ".+++++.", ".+++++.", "......."]);
}

#[test]
fn of_a_crowd_only_the_blocks_beside_a_live_one_are_kept() {
    let picture = ["LLLL.", "LLL.."];
    let sketch = Sketch::new(16, 40, |at| match picture[at.row / 8].as_bytes()[at.col / 8] {
        b'L' => Cell::Hazard,
        _ if (at.row, at.col) == (12, 36) => Cell::Runner,
        _ => Cell::Floor,
    });
    let grid = sketch.to_grid().unwrap();
    let thinned = thin_out(&grid).unwrap();
    let has = |list: &[Cells], at| list.iter().any(|cells| cells.block == grid.layout.spot(at) / 64);
    let letter = |at| match (has(&thinned.hazards, at), has(&thinned.floor, at)) {
        (true, _) => 'L',
        (_, true) => '.',
        _ => '#',
    };
    let band = |row| String::from_iter((0..40).step_by(8).map(|col| letter(Position { row, col })));
    assert_eq!([0, 8].map(band), ["###L.", "##L.."]);
}

#[test]
fn the_way_back_goes_from_the_end_of_a_leg_to_a_note() {
    let (grid, mut memory) = (piece("#"), Vec::new());
    let mut legs = Legs::new(&grid);
    legs.tiles(1, &at_minute_one(&grid, &mut memory).1);
    let mut ground = Ground::new(&grid, &mut memory);
    let noted = legs.fronts.iter().flat_map(|block| block.points());
    assert_eq!(names(&ground.lattice, EVEN, noted), "e(1,2) e(2,1) e(2,2)");

    let (end, mut moves, mut by_minute) =
        (ground.lattice.point(Position { row: 3, col: 5 }), [Up; 2], NOTHING_REACHED);
    let start = fill_round::<V>(&mut ground, &legs.fronts, end, &mut moves, &mut by_minute);
    assert_eq!(names(&ground.lattice, EVEN, start), "e(2,2)");
    assert_eq!(moves, [Right, Down]);
}

#[test]
fn a_word_joins_the_end_of_one_band_to_the_start_of_the_next() {
    let lattice = Lattice::new(&piece("."));
    let corner = Point { u: 48 + 3, v: 56 };
    let mut plane = vec![0; lattice.plane_bytes];
    let [first, second] = lattice.bytes(corner);
    (plane[first], plane[second]) = (0b1001_1111, 0b1111_1110);
    assert_eq!(Word::at(&lattice, corner).read(&plane) as u8, 0b1101_0011);
}

#[test]
fn the_runners_three_points_are_two_walkers() {
    let mut memory = Vec::new();
    let (board, front) = at_minute_one(&piece("."), &mut memory);
    let walkers = walkers_of(&front).list;
    assert_eq!(names_of(&walkers, &board.lattice), ["e(0,1)", "e(2,1) e(2,2)", "e(1,2)"]);
    let next_minute = |walker: Walker| {
        let walk = walker.walk(walker.ground(Word::at(&board.lattice, walker.corner), &board));
        names(&board.lattice, ODD, walker.corner.of_bits(walk.by_minute[1]))
    };
    assert_eq!([walkers[1], walkers[2]].map(next_minute), ["o(1,0) o(1,1) o(2,2)", "o(0,1) o(1,1)"]);
}

#[test]
fn a_walk_follows_a_corridor_round_a_bend() {
    let (grid, mut memory) = ("4 9\n#########\n##.......\n#J.######\n#########".parse().unwrap(), Vec::new());
    let (board, front) = at_minute_one(&grid, &mut memory);
    let [walker] = walkers_of(&front).list[..] else { panic!("the runner has one point") };
    let walk = walker.walk(walker.ground(Word::at(&board.lattice, walker.corner), &board));
    let word = drawn(8, 8, |u, v| match 1 << (8 * v + u) {
        bit if walk.ends(EVEN) & bit != 0 => 'W',
        bit if walk.reached()[EVEN] & bit != 0 => '-',
        _ => '.',
    });
    assert_eq!(walk.start(), 1 << (8 * 3 + 3));
    assert_eq!(
        word,
        ["........", "........", "........", "...--...", ".....-..", "......W.", "........", "........"]
    );
}

#[test]
fn walkers_merge_and_die_until_only_the_corridor_is_left() {
    let mut memory = Vec::new();
    let (board, walkers) = in_the_corridor(&piece(&".".repeat(20)), &mut memory);
    assert_eq!(names_of(&walkers, &board.lattice), ["e(5,5)"]);
}

#[test]
fn each_way_is_a_bit_beside_the_middle() {
    let lattice = Lattice::new(&piece("."));
    let from = Position { row: 2, col: 4 };
    for (way, bit) in Direction::ALL.into_iter().zip([26, 18, 27, 19]) {
        let two_steps = lattice.point(way.apply(way.apply(from))).minus(lattice.point(from));
        let heading = Heading::of(1 << bit);
        assert_eq!((heading.u, heading.v), (two_steps.u, two_steps.v), "{way:?}");
    }
}

#[test]
fn a_lane_depends_on_its_diagonal_and_the_points_on_either_side() {
    let mut memory = Vec::new();
    let (mut board, walkers) = in_the_corridor(&deep_corridor(), &mut memory);
    let start = walkers[0].block().points().next().unwrap();
    let picture = drawn(4, 10, |u, v| {
        let point = start.plus(2 + u, 1 + v);
        let is_open = Word::at(&board.lattice, point).read(board.open[EVEN]) & 1 == 1;
        flip(&mut board, point);
        let is_cut_short = run_right(start, &board) != Some(16);
        flip(&mut board, point);
        match (is_cut_short, is_open) {
            (true, true) => 'p',
            (true, false) => '#',
            (false, _) => '.',
        }
    });
    assert_eq!(picture, ["#p#.......", ".#p#......", "..#p#.....", "...#p#...."]);
}

#[test]
fn a_lane_counts_only_the_points_ahead_of_its_own() {
    let mut memory = Vec::new();
    let (mut board, walkers) = in_the_corridor(&deep_corridor(), &mut memory);
    let first = walkers[0].block().points().next().unwrap();
    let start = (1..).map(|points| first.plus(points, points)).find(|point| point.u % 8 == 2).unwrap();
    [-2, 0, 4].into_iter().for_each(|points| flip(&mut board, start.plus(points, points)));
    assert_eq!(run_right(start, &board), Some(3));
}

#[test]
fn two_points_escort_each_other_down_a_wide_corridor() {
    let (wall, floor, mut memory) = ("#".repeat(15), ".".repeat(13), Vec::new());
    let grid = format!("4 15\n{wall}\n#J{floor}\n#.{floor}\n{wall}").parse().unwrap();
    let (mut board, mut walkers) = in_the_corridor(&grid, &mut memory);
    let cells = |walkers: &[Walker], lattice: &Lattice| {
        let points = walkers.iter().flat_map(|walker| walker.block().points());
        Vec::from_iter(points.map(|point| lattice.position(point, EVEN)).map(|at| (at.row, at.col)))
    };
    assert_eq!(cells(&walkers, &board.lattice), [(2, 7), (1, 8)]);
    assert!(walkers[0].block().points().all(|alone| run_right(alone, &board).is_none()));
    Sprints::default().attempt(&mut board, &mut walkers, &mut ());
    assert_eq!(cells(&walkers, &board.lattice), [(2, 11), (1, 12)]);
}

#[test]
fn a_sprint_stops_short_of_the_exit() {
    let mut memory = Vec::new();
    let (mut board, mut walkers) = in_the_corridor(&piece(&".".repeat(41)), &mut memory);
    Sprints::default().attempt(&mut board, &mut walkers, &mut ());
    assert_eq!(names_of(&walkers, &board.lattice), ["e(22,22)"]);
    assert_eq!(board.minute, 41);
}

#[test]
fn a_lone_runner_writes_its_moves_as_it_goes() {
    let (grid, mut memory) = (piece(&".".repeat(200)), Vec::new());
    let (mut board, mut walkers) = in_the_corridor(&grid, &mut memory);
    let mut notes = Notes::new(&grid);
    walk_on::<V>(&mut walkers, 15, &mut board, &mut notes);
    assert_eq!(names_of(&walkers, &board.lattice), ["e(11,11)"]);
    assert_eq!(board.minute, 19);
    assert_eq!(notes.moves[7..], [Right; 12]);
    assert!(notes.kinds == [Kind::Certain]);

    // Once it has seen the same ground for long enough, it repeats itself: past minute 100, right up to the exit.
    walk_on::<V>(&mut walkers, 100, &mut board, &mut notes);
    assert_eq!(board.minute, 199);
}

#[test]
fn the_next_word_is_centred_on_the_point_of_the_fifth_minute() {
    struct LatestWalk(Walk);
    impl Journal for LatestWalk {}
    impl WalkJournal for LatestWalk {
        fn walk_in_step(&mut self, _: &Lattice, _: u32, _: &[Walker], walk: &Walk) {
            self.0 = *walk;
        }
    }
    let (mut memory, mut latest) = (Vec::new(), LatestWalk(Walk::default()));
    let (mut board, mut walkers) = in_the_corridor(&deep_corridor(), &mut memory);
    let corner = walkers[0].corner;
    walk_on::<V>(&mut walkers, board.minute + 1, &mut board, &mut latest);
    let furthest = |bits: u64| (bits.ilog2() % 8, bits.ilog2() / 8);
    assert_eq!(latest.0.by_minute.map(furthest), [(3, 3), (3, 3), (4, 4), (4, 4), (5, 5), (5, 5), (6, 6)]);
    assert_eq!(walkers[0].corner.plus(3, 3), corner.plus(5, 5));
    assert_eq!(furthest(walkers[0].points), (4, 4));
}

#[test]
fn two_walkers_in_step_pass_through_each_other() {
    let grid: Grid = "3 13\n#############\n#F.........J#\n#############".parse().unwrap();
    let picture = |board: &Board, walkers: &[Walker]| {
        let letter = |col: usize| {
            let at = Position { row: 1, col };
            let (point, colour) = (board.lattice.point(at), board.lattice.sum(at) % 2);
            let is_here = |walker: &&Walker| colour == EVEN && walker.block().points().any(|it| it == point);
            match walkers.iter().find(is_here) {
                Some(Walker { side: Side::Hazard, .. }) => 'F',
                Some(_) => 'J',
                None if Word::at(&board.lattice, point).read(board.open[colour]) & 1 == 1 => '.',
                None => '-',
            }
        };
        String::from_iter((1..12).map(letter))
    };
    let mut memory = Vec::new();
    let (mut board, front) = at_minute_one(&grid, &mut memory);
    let mut walkers = walkers_of(&front).list;
    assert_eq!(picture(&board, &walkers), ".F.......J.");
    walk_on::<V>(&mut walkers, 7, &mut board, &mut ());
    assert_eq!(picture(&board, &walkers), ".-.J-.-F.-.");
}
