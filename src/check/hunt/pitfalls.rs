//! The cases in `data/pitfalls`, fitted to a judge.

use crate::check::hunt::Input;
use crate::oracle::Timeline;
use crate::{Cell, Format, Grid, Position, Sketch};
use include_dir::{include_dir, Dir};

static PITFALLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/pitfalls");

/// The small cases.
pub fn small(format: Format) -> Vec<Input> {
    load(&PITFALLS, format).into_iter().map(|(name, sketch)| Input::stock(Some(name), sketch)).collect()
}

/// The cases that need a large grid, at the judge's full size.
pub fn stretched(format: Format) -> Vec<Input> {
    let templates = PITFALLS.dirs().flat_map(|folder| load(folder, format));
    templates
        .map(|(name, template)| Input::stock(Some(name), stretch(&template, format.max_side())))
        .collect()
}

fn load(folder: &'static Dir, format: Format) -> Vec<(&'static str, Sketch)> {
    let case = |file: &'static include_dir::File| {
        Some((file.path().file_stem()?.to_str()?, fitted(file.contents_utf8()?, format)?))
    };
    let mut cases: Vec<_> = folder.files().filter_map(case).collect();
    cases.sort_by(|a, b| (a.1.rows() * a.1.cols(), &a.0).cmp(&(b.1.rows() * b.1.cols(), &b.0)));
    cases
}

/// The grid in this text, with a den if the format has one. `None` if this judge could not send it.
pub fn fitted(text: &str, format: Format) -> Option<Sketch> {
    let grid: Grid = text.parse().expect("the stock cases are valid inputs");
    let sketch = match (grid.den().is_some(), format.has_den()) {
        (true, false) => return None,
        (false, true) => with_den(&grid),
        _ => Sketch::of(&grid),
    };
    (sketch.rows().max(sketch.cols()) <= format.max_side()).then_some(sketch)
}

/// Adds a line of wall outside the best exit, with the den in it.
fn with_den(grid: &Grid) -> Sketch {
    let inner = Sketch::of(grid);
    let exit = Timeline::of(grid)
        .escape()
        .map(|escape| escape.exit)
        .or(grid.exits().next())
        .unwrap_or(Position { row: 0, col: 0 });
    let (rows, cols) = (inner.rows(), inner.cols());
    let ((top, left), den) = match exit {
        Position { row, col } if row == rows - 1 => ((0, 0), Position { row: rows, col }),
        Position { row, col } if col == cols - 1 => ((0, 0), Position { row, col: cols }),
        Position { row: 0, .. } => ((1, 0), exit),
        _ => ((0, 1), exit),
    };
    Sketch::new((rows + top).max(den.row + 1), (cols + left).max(den.col + 1), |at| {
        let from = Position { row: at.row.wrapping_sub(top), col: at.col.wrapping_sub(left) };
        match at {
            _ if at == den => Cell::Den,
            _ if from.row < rows && from.col < cols => inner[from],
            _ => Cell::Wall,
        }
    })
}

/// Repeats the middle row and the middle column.
fn stretch(template: &Sketch, side: usize) -> Sketch {
    let source = |index: usize, from: usize| index.min(from / 2).max(index.saturating_sub(side - from));
    Sketch::new(side, side, |Position { row, col }| {
        template[Position { row: source(row, template.rows()), col: source(col, template.cols()) }]
    })
}
