//! Seeded streams of inputs that are quick to try.

use crate::check::hunt::{random, stock, Input};
use crate::workloads::dice::Dice;
use crate::{Format, Sketch, Workload};

/// What a [`Solver`](crate::Solver) can tell apart: a grid without a den, and one with.
const GOALS: [Format; 2] = [Format::BOJ4179, Format::BOJ3055];
/// A solver may meet a den in a larger grid than its judge's. This side is enough for answers to pass 16 bits.
const STOCK_FORMATS: [Format; 2] = [Format::BOJ4179, Format { max_side: 520, ..Format::BOJ3055 }];
/// Around the ends of bytes, words and vectors, and the judges' largest.
const EDGES: [usize; 21] =
    [7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 66, 70, 127, 128, 129, 135, 256, 262, 1000];

/// Random grids from tiny upward, without end.
pub fn small(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed);
    (0..).map(move |index: usize| {
        // Mostly tiny even late on, since that is where most mistakes show.
        let largest = if dice.percent(60) { 6 } else { dice.pick(&[9, 14, 24, 70]) };
        let side = largest.min(2 + index / 12).min(format.max_side());
        let count = if format.max_cases() > 1 { dice.pick(&[1, 2, 3, 10, format.max_cases()]) } else { 1 };
        let sketches = (0..count).map(|_| random::up_to(format, (side, side), &mut dice)).collect();
        Input::new(format!("random input {}", index + 1), sketches)
    })
}

/// Single grids of at most 30 cells, without end.
pub fn tiny(format: Format, seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(!seed);
    std::iter::repeat_with(move || {
        let size = dice.pick(&[(5, 6), (6, 5), (5, 6), (6, 5), (4, 7), (7, 4), (3, 10), (10, 3)]);
        single("a random grid", random::up_to(format, size, &mut dice))
    })
}

/// All that a solver is tried on, roughly from the smallest up: the stock cases of both goals, and random grids.
/// A debug build has to get through it in seconds.
pub fn for_a_solver(seed: u64) -> impl Iterator<Item = Input> {
    let large = STOCK_FORMATS.into_iter().flat_map(stock::large);
    small_for_a_solver(seed).chain(word_edges(seed)).chain(answers_past_8_bits(seed)).chain(large)
}

/// The start of that, which takes no time to search.
pub fn small_for_a_solver(seed: u64) -> impl Iterator<Item = Input> {
    let small = GOALS.into_iter().flat_map(move |goal| small(goal, seed).take(350));
    let tiny = GOALS.into_iter().flat_map(move |goal| tiny(goal, seed).take(2500));
    STOCK_FORMATS.into_iter().flat_map(stock::small).chain(small).chain(tiny)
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

/// The large stock cases pass 8 bits too, but these shrink to a grid that can be read.
fn answers_past_8_bits(seed: u64) -> impl Iterator<Item = Input> {
    let snakes = GOALS.into_iter().flat_map(|goal| ["snake-rows", "snake-cols"].map(|name| (name, goal)));
    snakes.map(move |(name, goal)| {
        let workload = Workload::named(name).expect("it is built in");
        single("a long corridor", random::from_workload(workload, (29, 29), seed, goal))
    })
}

fn single(origin: &str, sketch: Sketch) -> Input {
    Input::new(origin, vec![sketch])
}
