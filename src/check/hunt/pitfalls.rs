//! The cases in `data/pitfalls`, fitted to a judge.

use crate::check::hunt::Input;
use crate::check::hunt::Symptom::{self, *};
use crate::oracle::Timeline;
use crate::{Cell, Format, Grid, Position, Sketch};
use include_dir::{include_dir, Dir};

static PITFALLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/pitfalls");

/// The small cases.
pub fn small(format: Format) -> Vec<Input> {
    load(&PITFALLS, format).into_iter().map(|(name, sketch)| input(name, sketch)).collect()
}

/// The cases that need a large grid, with at least these rows and columns.
pub fn stretched(format: Format, size: (usize, usize)) -> Vec<Input> {
    let templates = PITFALLS.dirs().flat_map(|folder| load(folder, format));
    templates.map(|(name, template)| input(name, stretch(&template, size))).collect()
}

fn input(mistake: &'static str, sketch: Sketch) -> Input {
    let origin = format!("a stock case of {}x{}", sketch.rows(), sketch.cols());
    Input { origin, pitfall: Some(mistake), sketches: vec![sketch] }
}

/// How a solution that makes this mistake fails on its case.
pub fn symptoms(mistake: &str) -> &'static [Symptom] {
    match mistake {
        "entering-with-the-fire" | "only-one-fire-kept" => &[FalseEscape],
        "counting-pops-not-levels" => &[TooManyMinutes],
        "step-out-not-counted" => &[TooFewMinutes],
        "16-bit-times" => &[TooFewMinutes, MissedEscape],
        "no-fire-at-all" | "arrays-too-small" => &[Crash, MissedEscape],
        "width-and-height-swapped" => &[Crash, MissedEscape, TooFewMinutes],
        "input-buffer-too-small" => &[Crash, MissedEscape, OtherAnswer],
        "one-flood-per-source" | "visited-marked-too-late" => &[OutOfTime, OutOfMemory],
        _ => &[MissedEscape],
    }
}

fn load(folder: &'static Dir, format: Format) -> Vec<(&'static str, Sketch)> {
    let case = |file: &'static include_dir::File| {
        let grid: Grid = file.contents_utf8()?.parse().expect("the pitfalls are valid inputs");
        let sketch = match (grid.den().is_some(), format.has_den()) {
            (true, false) => return None,
            (false, true) => with_den(&grid),
            _ => Sketch::of(&grid),
        };
        let name = file.path().file_stem()?.to_str()?;
        (sketch.rows().max(sketch.cols()) <= format.max_side()).then_some((name, sketch))
    };
    let mut cases: Vec<_> = folder.files().filter_map(case).collect();
    cases.sort_by(|a, b| (a.1.rows() * a.1.cols(), &a.0).cmp(&(b.1.rows() * b.1.cols(), &b.0)));
    cases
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
fn stretch(template: &Sketch, (rows, cols): (usize, usize)) -> Sketch {
    let (rows, cols) = (rows.max(template.rows()), cols.max(template.cols()));
    let source =
        |index: usize, from: usize, to: usize| index.min(from / 2).max(index.saturating_sub(to - from));
    Sketch::new(rows, cols, |Position { row, col }| {
        template
            [Position { row: source(row, template.rows(), rows), col: source(col, template.cols(), cols) }]
    })
}
