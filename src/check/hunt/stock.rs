//! The stock cases: the fixed inputs that `check`, the benchmark, `race` and `stress` all go through, to the end.

use crate::check::hunt::{capacity, pitfalls, Input};
use crate::oracle::distances::Distances;
use crate::workloads::dice::Dice;
use crate::workloads::terrain::Terrain;
use crate::{Cell, Direction, Format, Position, Sketch};

/// The edges of the problem that no one mistake is named for. A space starts a new row.
const EDGES: [&str; 23] = [
    // Grids that are all border.
    "J",
    "JF",
    "#J#",
    "J. .F",
    // No way out: with a fire behind a wall, beside the runner or all round it, and with none.
    "##### #J#F. #####",
    "#### #JF# ####",
    "FFF FJF FFF",
    "##### #J..# #...# #####",
    // The only door is on fire from the start, or is only a corner away.
    "#### #J.F ####",
    "##. #J# ###",
    // The fire would win if it could cut a corner, or run off the end of one row into the next.
    "###F# #J..# ###.#",
    "###F# #J.#. ##.F# ##.##",
    "###.F ..J## #####",
    // The nearer of two doors, and the nearer of two fires, decides.
    "###### ...J.. ######",
    "F####### ..J###F. ########",
    // Two fires, and both too late.
    "###### #F.J.. #.#### #F####",
    // A way out that starts by leading away from the door, and takes all four directions.
    "####### #.....# #.###.# #.#J..# #.##### #...... #######",
    // The den: beside the runner, beside the water too, behind a wall or the water, and across the end of a row.
    "SD",
    "SD*",
    "SXD",
    "S*D",
    "XXS DXX",
    "S.X .X. X.D",
];

/// The door in the wall round a [`Terrain`], at one end of its corridor.
const DOOR: Position = Position { row: 0, col: 1 };

/// Every stock case of this format, roughly from the smallest up. The large ones are made only once they are reached.
pub fn all(format: Format) -> impl Iterator<Item = Input> {
    small(format).into_iter().chain(std::iter::once_with(move || large(format)).flatten())
}

/// Those that take no time to search.
pub fn small(format: Format) -> Vec<Input> {
    let mut inputs = pitfalls::small(format);
    let edges = EDGES.iter().filter_map(|rows| pitfalls::fitted(&with_header(rows), format));
    let mut drawn = Vec::from_iter(inputs.iter().map(|input| input.sketches[0].clone()).chain(edges));
    // A fault on one side of the grid is not the mistake that the case is named for, so these have no name.
    for sketch in drawn.iter().cloned().flat_map(quarter_turns) {
        if inputs.iter().all(|input| input.sketches[0] != sketch) {
            inputs.push(Input::stock(None, sketch));
        }
    }
    if format.max_cases() > 1 {
        drawn.extend(drawn.clone().into_iter().rev());
        inputs.push(Input::new("the small stock cases in one input", drawn));
    }
    inputs.extend(answers_that_are_symbols(format).chain(duels(format)));
    inputs
}

/// Those of the judge's full size.
pub fn large(format: Format) -> Vec<Input> {
    let side = format.max_side();
    let mut inputs = Vec::from([line(format), quarter_turn(&line(format))].map(|it| Input::stock(None, it)));
    inputs.extend(pitfalls::stretched(format));
    // A corridor along the diagonals covers two thirds of the grid, and one along the rows only half.
    let mut longest = corridor(Terrain::Stairs, (side, side), format);
    longest[Position { row: side - 2, col: side - 2 }] = Cell::Runner;
    inputs.push(Input::stock(Some("infinity-too-small"), longest));
    inputs.extend(capacity::all(format));
    inputs.extend((format.max_cases() > 1).then(|| longest_input(format)));
    inputs
}

fn with_header(rows: &str) -> String {
    let rows = Vec::from_iter(rows.split(' '));
    format!("{} {}\n{}", rows.len(), rows[0].len(), rows.join("\n"))
}

fn quarter_turn(sketch: &Sketch) -> Sketch {
    Sketch::new(sketch.cols(), sketch.rows(), |at| {
        sketch[Position { row: sketch.rows() - 1 - at.col, col: at.row }]
    })
}

pub(super) fn quarter_turns(sketch: Sketch) -> impl Iterator<Item = Sketch> {
    let once = quarter_turn(&sketch);
    let twice = quarter_turn(&once);
    let thrice = quarter_turn(&twice);
    [sketch, once, twice, thrice].into_iter()
}

/// The cell that ends a route.
pub(super) fn door(format: Format) -> Cell {
    if format.has_den() {
        Cell::Den
    } else {
        Cell::Floor
    }
}

fn corridor(terrain: Terrain, (rows, cols): (usize, usize), format: Format) -> Sketch {
    let mut sketch = terrain.draw(rows, cols, &mut Dice::new(0));
    sketch[DOOR] = door(format);
    sketch
}

/// For a solution that keeps its times in the map, where 68 is also `D`. The time may be the answer, or one less.
fn answers_that_are_symbols(format: Format) -> impl Iterator<Item = Input> {
    const SIZE: (usize, usize) = (19, 12);
    let snake = corridor(Terrain::SnakeRows, SIZE, format);
    let from_door = Distances::measure(SIZE, |at| snake[at] == Cell::Floor, [DOOR]);
    format.symbols().flat_map(|code| [code, code + 1]).map(move |answer| {
        let steps = u32::from(answer) - u32::from(!format.has_den());
        let sketch = Sketch::new(SIZE.0, SIZE.1, |at| match from_door.to(at) {
            Some(here) if here == steps => Cell::Runner,
            Some(here) if here == steps + 2 => Cell::Hazard,
            _ => snake[at],
        });
        Input::stock(Some("time-read-as-a-symbol"), sketch)
    })
}

/// The runner and the hazard race down two lanes to one door, so every step of both counts.
///
/// ```text
///     # # # # # #
///     # . J . . #      The runner wins by a step or, from one cell back, ties and loses.
///     # # # # . .
///     # F . . . #
///     # # # # # #
/// ```
fn duels(format: Format) -> impl Iterator<Item = Input> {
    let duel = move |length: usize, way: Direction, start: usize| {
        let is_upright = matches!(way, Direction::Up | Direction::Down);
        let (rows, cols) = if is_upright { (length, 5) } else { (5, length) };
        let sketch = Sketch::new(rows, cols, |Position { row, col }| {
            let (lane, along) = if is_upright { (col, row) } else { (row, col) };
            let along =
                if matches!(way, Direction::Up | Direction::Left) { length - 1 - along } else { along };
            match (lane, length - 1 - along) {
                (2, 0) => door(format),
                (1, _) if along == start => Cell::Runner,
                (3, _) if along == 1 => Cell::Hazard,
                (1 | 3, 1..) | (2, 1) if along > 0 => Cell::Floor,
                _ => Cell::Wall,
            }
        });
        Input::new("a close race down two lanes", vec![sketch])
    };
    let lengths = [20, 70, 135, 270, 520].into_iter().filter(move |&length| length <= format.max_side());
    let lanes = lengths.flat_map(|length| Direction::ALL.map(|way| (length, way)));
    lanes.flat_map(move |(length, way)| [1, 2].map(|start| duel(length, way, start)))
}

/// One row of the full length.
fn line(format: Format) -> Sketch {
    Sketch::new(1, format.max_side(), |at| match at.col {
        0 => door(format),
        col if col == format.max_side() - 3 => Cell::Runner,
        col if col == format.max_side() - 1 => Cell::Hazard,
        _ => Cell::Floor,
    })
}

/// As many full-size grids as the judge allows. Each is one lane through rock, so that it is quick to search.
fn longest_input(format: Format) -> Input {
    let side = format.max_side();
    let lane = |length: usize| {
        Sketch::new(side, side, |at| match (side - 1 - at.row, side - 1 - at.col) {
            (1, from_door) if from_door == length => Cell::Runner,
            (1, from_door) if from_door < length => Cell::Floor,
            _ => Cell::Wall,
        })
    };
    let input = Input::new("an input of the judge's full size", (1..=format.max_cases()).map(lane).collect());
    Input { pitfall: Some("input-buffer-too-small"), ..input }
}
