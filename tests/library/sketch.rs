//! Grids made without text.

use outrun::{Cell, Direction, Grid, Position, Sketch};

fn row(cells: &[Cell]) -> Result<Grid, String> {
    Sketch::new(1, cells.len(), |at| cells[at.col]).to_grid().map_err(|error| error.to_string())
}

#[test]
fn a_sketch_gives_the_grid_that_text_would() {
    use Cell::*;
    assert_eq!(row(&[Wall, Runner, Floor, Hazard]), Ok("1 4\n#J.F".parse().unwrap()));
    let with_den = row(&[Den, Runner, Wall]).unwrap();
    assert_eq!(with_den, "1 3\nDSX".parse().unwrap());
    assert_eq!(Sketch::of(&with_den).to_grid().as_ref(), Ok(&with_den));
    assert_eq!(Vec::from_iter(with_den.floor_in_row(0)), [false, true, false]);
}

#[test]
fn a_sketch_that_is_no_grid_says_why() {
    use Cell::*;
    assert_eq!(row(&[Floor]).unwrap_err(), "the grid has no runner");
    assert_eq!(row(&[Runner, Runner]).unwrap_err(), "a second runner at row 1, column 2");
    assert_eq!(row(&[Den, Runner, Den]).unwrap_err(), "a second den at row 1, column 3");
    assert!(row(&[]).unwrap_err().starts_with("a 1x0 grid is outside the size limits"));
}

#[test]
fn a_move_off_the_grid_reaches_nothing() {
    let grid = row(&[Cell::Runner]).unwrap();
    let timeline = outrun::oracle::Timeline::of(&grid);
    for at in Direction::ALL.map(|way| way.apply(Position { row: 0, col: 0 })) {
        assert_eq!((grid.is_floor(at), timeline.safe_arrival(at)), (false, None));
    }
}

#[test]
fn a_size_past_the_limits_is_refused_before_any_cell_is_made() {
    for (rows, cols) in [(1 << 20, 1 << 20), (usize::MAX, usize::MAX), (usize::MAX, 0)] {
        let error = Sketch::new(rows, cols, |_| unreachable!()).to_grid().unwrap_err();
        assert!(error.to_string().contains("outside the size limits"), "{error}");
    }
}
