//! Every back end agrees with the oracle. The input is a list of rectangles to
//! paint, which reaches long corridors far sooner than a byte a cell would.

#![no_main]

use libfuzzer_sys::fuzz_target;
use outrun::{oracle, Grid};

fuzz_target!(|bytes: &[u8]| {
    let Some((&[height, width, style, runner_row, runner_col, den_row, den_col], strokes)) =
        bytes.split_first_chunk()
    else {
        return;
    };
    let (rows, cols) = (usize::from(height % 80) + 1, usize::from(width % 80) + 1);
    let has_den = style & 1 != 0;
    let [wall, floor, hazard, runner] = if has_den { *b"X.*S" } else { *b"#.FJ" };
    let place = |row: u8, col: u8| (usize::from(row) % rows, usize::from(col) % cols);

    let mut cells = vec![vec![if style & 2 != 0 { wall } else { floor }; cols]; rows];
    for stroke in strokes.chunks_exact(4) {
        let ((top, left), length) = (place(stroke[0], stroke[1]), usize::from(stroke[2] % 80) + 1);
        let (tall, wide) = [(1, 1), (1, length), (length, 1), (length, length)][usize::from(stroke[3] % 4)];
        let paint = [floor, floor, wall, hazard][usize::from(stroke[3] / 4 % 4)];
        for row in cells.iter_mut().skip(top).take(tall) {
            row.iter_mut().skip(left).take(wide).for_each(|cell| *cell = paint);
        }
    }
    let (start, den) = (place(runner_row, runner_col), place(den_row, den_col));
    cells[start.0][start.1] = runner;
    if has_den {
        if den == start {
            return;
        }
        cells[den.0][den.1] = b'D';
    }

    let grid: Grid =
        format!("{rows} {cols}\n{}", String::from_utf8(cells.join(&b'\n')).unwrap()).parse().unwrap();
    for solver in outrun::solvers() {
        if let Err(mismatch) = oracle::check(&grid, solver.solve(&grid)) {
            panic!("{}: {mismatch}", solver.name());
        }
    }
    let escape = outrun::solve(&grid);
    assert!(escape.is_none_or(|escape| outrun::route(&grid, escape).is_some()));
    if rows * cols <= 100 {
        assert_eq!(escape.map(|escape| escape.minutes), oracle::simulate(&grid));
    }
});
