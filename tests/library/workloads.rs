//! What the workloads promise at any size. `src/workloads/tests.rs` pins their bytes.

use outrun::{Format, Grid, Workload};

#[test]
fn every_workload_comes_in_every_small_size_and_format() {
    for (workload, &format) in
        Workload::all().iter().flat_map(|each| Format::all().iter().map(move |format| (each, format)))
    {
        for (rows, cols) in (1..8).flat_map(|rows| (1..8).map(move |cols| (rows, cols))) {
            let size = workload.generate(rows, cols, 7, format).map(|grid| (grid.rows(), grid.cols())).ok();
            let has_room = format != Format::BOJ3055 || rows * cols > 1;
            assert_eq!(size, has_room.then_some((rows, cols)), "{} in {format}", workload.name());
        }
    }
}

#[test]
fn a_chase_is_long_in_any_shape_and_the_den_is_the_safe_door() {
    for workload in Workload::all().iter().filter(|workload| workload.name() != "open") {
        for (seed, (rows, cols)) in (0..).zip([(200, 200), (10, 2000), (2000, 10), (61, 150)]) {
            let solve = |format| outrun::solve(&workload.generate(rows, cols, seed, format).unwrap());
            let (out, den) =
                (solve(Format::BOJ4179).map(|e| e.minutes), solve(Format::BOJ3055).map(|e| e.minutes));
            let context = format!("{} at {rows}x{cols}: {out:?}", workload.name());
            assert_eq!(out, den.map(|minutes| minutes + 1), "{context}");
            match workload.name() {
                "doomed" => assert_eq!(out, None, "{context}"),
                _ => assert!(out > Some(rows.max(cols) as u32 / 2), "{context}"),
            }
        }
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for (rows, cols) in [(0, 1), (1, 0), (Grid::MAX_SIDE + 1, 1), (16_385, 16_384), (usize::MAX, usize::MAX)]
    {
        let error = Workload::all()[0].generate(rows, cols, 1, Format::BOJ4179).unwrap_err();
        assert!(error.to_string().contains("outside the size limits"), "{error}");
    }
}
