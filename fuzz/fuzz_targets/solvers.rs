//! Every solver agrees with the oracle. The input is a list of shapes to
//! paint, which reaches long corridors far sooner than a byte a cell would.
//! They go on floor, on rock, or on a workload that is one corridor already.

#![no_main]

use libfuzzer_sys::fuzz_target;
use outrun::internal::registry::VARIANTS;
use outrun::oracle::{simulate, Timeline};
use outrun::{Format, Position, Workload};

fuzz_target!(|bytes: &[u8]| {
    let Some((&[height, width, style, runner_row, runner_col, den_row, den_col], strokes)) =
        bytes.split_first_chunk()
    else {
        return;
    };
    // Only a large grid has fronts wide enough for threads, but small ones run faster.
    let most = if style >= 240 { 255 } else { 80 };
    let (rows, cols) = (usize::from(height % most) + 1, usize::from(width % most) + 1);
    let has_den = style & 1 != 0;
    let [wall, floor, hazard, runner] = if has_den { *b"X.*S" } else { *b"#.FJ" };
    let place = |row: u8, col: u8| (usize::from(row) % rows, usize::from(col) % cols);

    let mut cells = vec![vec![if style & 2 != 0 { wall } else { floor }; cols]; rows];
    // Walkers go in step only after dozens of moves without a fork, and strokes alone seldom leave that many.
    if style & 4 != 0 {
        let name = ["stairs", "labyrinth", "folds", "snake-rows", "beads"][usize::from(style / 8 % 5)];
        let Ok(terrain) = Workload::named(name).unwrap().generate(rows, cols, 1, Format::BOJ4179) else {
            return;
        };
        for (row, line) in cells.iter_mut().enumerate() {
            for (col, cell) in line.iter_mut().enumerate() {
                *cell = if terrain.is_floor(Position { row, col }) { floor } else { wall };
            }
        }
    }
    for stroke in strokes.chunks_exact(4) {
        let ((top, left), length) = (place(stroke[0], stroke[1]), usize::from(stroke[2] % most) + 1);
        let (tall, wide) = [(1, 1), (1, length), (length, 1), (length, length)][usize::from(stroke[3] % 4)];
        let paint = [floor, floor, wall, hazard][usize::from(stroke[3] / 4 % 4)];
        for (down, row) in cells.iter_mut().skip(top).take(tall).enumerate() {
            // A slanted stroke is a staircase.
            let (left, wide) = [(left, wide), (left, wide), (left + down, 2), (left.saturating_sub(down), 2)]
                [usize::from(stroke[3] / 16 % 4)];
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

    let text = format!("{rows} {cols}\n{}", String::from_utf8(cells.join(&b'\n')).unwrap());
    let grid: outrun::Grid = text.parse().unwrap();
    let timeline = Timeline::of(&grid);
    for (name, solver) in outrun::solvers().map(|solver| (solver.name(), solver)).chain(VARIANTS) {
        assert_eq!(timeline.check(solver.solve(&grid)), Ok(()), "{name}");
        let found = solver.solve_with_route(&grid);
        assert_eq!(timeline.check(found.as_ref().map(|it| it.0)), Ok(()), "{name}");
        assert_eq!(
            found.map_or(Ok(()), |(escape, moves)| timeline.check_route(escape, &moves)),
            Ok(()),
            "{name}"
        );
    }
    if let Some(escape) = timeline.escape() {
        assert_eq!(timeline.check_route(escape, &outrun::route(&grid, escape).unwrap()), Ok(()));
    }
    if rows * cols <= 100 {
        assert_eq!(timeline.escape().map(|escape| escape.minutes), simulate(&grid));
    }
});
