//! Seeded streams of inputs that are quick to try.

use crate::check::hunt::{pitfalls, random, Input};
use crate::workloads::dice::Dice;
use crate::{Cell, Direction, Format, Position, Sketch, Workload};

/// What a [`Solver`](crate::Solver) can tell apart: a grid without a den, and one with.
const GOALS: [Format; 2] = [Format::BOJ4179, Format::BOJ3055];
/// Around the ends of bytes, words and vectors, and the judges' largest.
const EDGES: [usize; 21] =
    [7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 66, 70, 127, 128, 129, 135, 256, 262, 1000];

/// The small pitfalls, then random grids from tiny upward, without end.
pub fn small(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed);
    let random = (0..).map(move |index: usize| {
        // Mostly tiny even late on, since that is where most mistakes show.
        let largest = if dice.percent(60) { 6 } else { dice.pick(&[9, 14, 24, 70]) };
        let side = largest.min(2 + index / 12).min(format.max_side());
        let count = if format.max_cases() > 1 { dice.pick(&[1, 2, 3, 10, format.max_cases()]) } else { 1 };
        let sketches = (0..count).map(|_| random::up_to(format, (side, side), &mut dice)).collect();
        Input::new(format!("random input {}", index + 1), sketches)
    });
    pitfalls::small(format).into_iter().chain(random)
}

/// Single grids of at most 30 cells, without end.
pub fn tiny(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(!seed);
    std::iter::repeat_with(move || {
        let size = dice.pick(&[(5, 6), (6, 5), (5, 6), (6, 5), (4, 7), (7, 4), (3, 10), (10, 3)]);
        single("a random grid", random::up_to(format, size, &mut dice))
    })
}

/// All that a solver is tried on, roughly from the smallest up. A debug build has to get through it in seconds.
pub fn for_a_solver(seed: u64) -> impl Iterator<Item = Input> {
    let small = GOALS.into_iter().flat_map(move |goal| small(goal, seed).take(350));
    let tiny = GOALS.into_iter().flat_map(move |goal| tiny(goal, seed).take(2500));
    let long = std::iter::once_with(move || long_ways(seed)).flatten();
    small.chain(tiny).chain(duels()).chain(word_edges(seed)).chain(long)
}

/// The runner and the hazard race down two lanes to one door, so every step of both counts.
///
/// ```text
///     # # # # # #
///     # . J . . #      The runner wins by a minute or, from one cell back, ties and loses.
///     # # # # . .
///     # F . . . #
///     # # # # # #
/// ```
fn duels() -> impl Iterator<Item = Input> {
    let duel = |length: usize, way: Direction, start: usize, door: Cell| {
        let is_upright = matches!(way, Direction::Up | Direction::Down);
        let (rows, cols) = if is_upright { (length, 5) } else { (5, length) };
        let sketch = Sketch::new(rows, cols, |Position { row, col }| {
            let (lane, along) = if is_upright { (col, row) } else { (row, col) };
            let along =
                if matches!(way, Direction::Up | Direction::Left) { length - 1 - along } else { along };
            match (lane, length - 1 - along) {
                (2, 0) => door,
                (1, _) if along == start => Cell::Runner,
                (3, _) if along == 1 => Cell::Hazard,
                (1 | 3, 1..) | (2, 1) if along > 0 => Cell::Floor,
                _ => Cell::Wall,
            }
        });
        single("a close race down two lanes", sketch)
    };
    let endings = [(1, Cell::Floor), (2, Cell::Floor), (1, Cell::Den), (2, Cell::Den)];
    let lanes =
        [20, 70, 135, 270, 520].into_iter().flat_map(|length| Direction::ALL.map(|way| (length, way)));
    lanes.flat_map(move |(length, way)| endings.map(|(start, door)| duel(length, way, start, door)))
}

/// Strips both ways round, and a few squares, whose searches cross from word to word.
fn word_edges(seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed ^ 1);
    let strips = EDGES.into_iter().flat_map(|length| {
        let widths = [1, 2, 3, 4, 5, 6].into_iter().cycle().take((1000 / length).clamp(3, 12));
        widths.flat_map(move |width| [(width, length), (length, width)])
    });
    let sizes = strips.chain([(63, 65), (64, 64), (65, 63), (70, 70), (33, 129), (129, 33)]);
    sizes.flat_map(|size| GOALS.map(|goal| (size, goal))).map(move |(size, goal)| {
        let is_chase = size.0.min(size.1) > 2 && dice.percent(70);
        let mut sketch = if is_chase { random::chase } else { random::of_size }(goal, size, &mut dice);
        if dice.percent(40) {
            random::add_close_call(&mut sketch, &mut dice);
        }
        single("a size where words end", sketch)
    })
}

/// Grids whose answers pass 8 bits, then 16.
fn long_ways(seed: u64) -> impl Iterator<Item = Input> {
    let snake = move |name, side, goal| {
        let workload = Workload::named(name).expect("it is built in");
        single("a long corridor", random::from_workload(workload, (side, side), seed, goal))
    };
    let past_8_bits = GOALS.map(|goal| ["snake-rows", "snake-cols"].map(|name| snake(name, 29, goal)));
    // Stretched one way only, the pitfalls keep their long answers at a fraction of the cells.
    let pitfalls = pitfalls::stretched(Format::BOJ4179, (0, Format::BOJ4179.max_side()));
    past_8_bits.into_iter().flatten().chain(pitfalls).chain([snake("snake-cols", 401, Format::BOJ3055)])
}

fn single(origin: &str, sketch: Sketch) -> Input {
    Input::new(origin, vec![sketch])
}
