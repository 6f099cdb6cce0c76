use super::grid::Grid;
use crate::export::short::symbols;
use outrun::{Cell, Format, Layer, Position, Sketch};

fn read(format: Format, rows: usize, cols: usize, text: &str) -> Option<Grid> {
    let is_width_first = format.is_width_first();
    let header = if is_width_first { format!("{cols} {rows}") } else { format!("{rows} {cols}") };
    let symbols = symbols(format).leak().as_bytes();
    let format = super::submission::Format { symbols, is_width_first, has_case_count: false, no_escape: "" };
    Grid::read(&mut [header].into_iter().chain(text.lines().map(String::from)), &format)
}

fn random_sketch(rows: usize, cols: usize, has_den: bool, dice: &mut fastrand::Rng) -> Sketch {
    let cells = [Cell::Wall, Cell::Floor, Cell::Floor, Cell::Hazard];
    let mut sketch = Sketch::new(rows, cols, |_| cells[dice.usize(..cells.len())]);
    let mut places = Vec::from_iter(sketch.positions());
    dice.shuffle(&mut places);
    sketch[places[0]] = Cell::Runner;
    if has_den {
        sketch[places[1]] = Cell::Den;
    }
    sketch
}

fn sorted(cells: impl Iterator<Item = Position>) -> Vec<Position> {
    let mut cells = Vec::from_iter(cells);
    cells.sort();
    cells
}

/// The answer to every question that a solver can ask, of either `Grid`.
macro_rules! everything_about {
    ($grid:expr) => {{
        let (grid, layers) = (&$grid, [Layer::Floor, Layer::Hazards, Layer::Exits]);
        let and_beyond = |side: usize| (0..side + 20).chain([usize::MAX]);
        let places = and_beyond(grid.rows())
            .flat_map(|row| and_beyond(grid.cols()).map(move |col| Position { row, col }));
        (
            (grid.rows(), grid.cols(), grid.runner(), grid.den()),
            (sorted(grid.hazards()), sorted(grid.exits())),
            sorted(places.filter(|&at| grid.is_floor(at))),
            Vec::from_iter((0..grid.rows()).map(|row| Vec::from_iter(grid.floor_in_row(row)))),
            layers.map(|layer| (grid.row_words(layer), grid.block_words(layer))),
        )
    }};
}

#[test]
fn it_answers_as_the_librarys_grid_does() {
    let (sides, mut dice) = ([1, 2, 3, 7, 8, 9, 17, 63, 64, 65, 130], fastrand::Rng::with_seed(1));
    for &format in Format::all() {
        for (rows, cols) in sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols))) {
            if format.has_den() && rows * cols == 1 {
                continue;
            }
            let sketch = random_sketch(rows, cols, format.has_den(), &mut dice);
            let line = |row| (0..cols).map(move |col| Position { row, col });
            let text: String = (0..rows)
                .flat_map(|row| line(row).map(|at| format.symbol(sketch[at])).chain(['\n']))
                .collect();
            let (plain, library) = (read(format, rows, cols, &text).unwrap(), sketch.to_grid().unwrap());
            assert!(everything_about!(plain) == everything_about!(library), "{format}:\n{text}");
        }
    }
    assert_eq!((Grid::MAX_SIDE, Grid::MAX_CELLS), (outrun::Grid::MAX_SIDE, outrun::Grid::MAX_CELLS));
}

#[test]
fn it_has_every_method_that_the_librarys_has_in_a_long_export() {
    let public = |text: &str| {
        let inside = text.split("impl Grid {").skip(1).filter_map(|rest| rest.split("\n}").next());
        let lines = inside.flat_map(str::lines).filter_map(|line| line.trim().strip_prefix("pub "));
        Vec::from_iter(lines.filter_map(|line| line.split(['(', ':']).next()).map(String::from))
    };
    let library = [include_str!("../../../../grid/mod.rs"), include_str!("../../../../grid/layers.rs")];
    let (wanted, plain) = (public(&library.concat()), public(include_str!("grid.rs")));
    assert!(wanted.contains(&"fn row_words".to_owned()));
    assert_eq!(Vec::from_iter(wanted.iter().filter(|name| !plain.contains(name))), [""; 0]);
}

#[test]
#[should_panic = "a grid of 1 rows has no row 1"]
fn a_row_past_the_last_panics() {
    _ = read(Format::BOJ4179, 1, 1, "J").unwrap().floor_in_row(1);
}

#[test]
fn what_no_judge_sends_is_refused() {
    for text in ["J.\n.", "J.\n...", "J.", "..\n..", "J.\n.J", "J?\n..", "JD\n.."] {
        assert_eq!(read(Format::BOJ4179, 2, 2, text), None, "{text:?}");
    }
    for text in ["S.", "D.", "DD", "SS"] {
        assert_eq!(read(Format::BOJ3055, 1, 2, text), None, "{text:?}");
    }
    for (rows, cols) in [(0, 0), (1 << 20, 1 << 20), (usize::MAX, 2)] {
        assert_eq!(read(Format::BOJ4179, rows, cols, "J"), None);
    }
}
