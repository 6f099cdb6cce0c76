//! Holds the workloads to `data/workloads.tsv`.

use crate::oracle::Timeline;
use crate::Format;
use crate::{solvers, Workload};
use sha2::{Digest, Sha256};

/// Besides the benchmark's own, a size, seed and format that it does not use.
const OTHER: (usize, usize, u64, Format) = (37, 120, 2, Format::BOJ5427);

#[test]
fn checksums_answers_and_work_are_as_pinned() {
    let mut table = "workload\tsize\tseed\tformat\tminutes\tcells_visited\tsha256\n".to_owned();
    for workload in Workload::all() {
        let benched =
            (Workload::DEFAULT_SIDE, Workload::DEFAULT_SIDE, Workload::DEFAULT_SEED, workload.format);
        for (rows, cols, seed, format) in [benched, OTHER] {
            let grid = [workload.generate(rows, cols, seed, format).unwrap()];
            let (timeline, name) = (Timeline::of(&grid[0]), workload.name);
            for solver in solvers() {
                assert_eq!(timeline.check(solver.solve(&grid[0])), Ok(()), "{} on {name}", solver.name());
            }
            let (visited, checksum) = (timeline.cells_visited(), Sha256::digest(format.text(&grid)));
            assert!(visited > rows * cols / 10, "{name} ends after {visited} cells");
            let minutes = timeline.escape().map_or("none".to_owned(), |escape| escape.minutes.to_string());
            table +=
                &format!("{name}\t{rows}x{cols}\t{seed}\t{format}\t{minutes}\t{visited}\t{checksum:x}\n");
        }
    }
    let pinned = include_str!("../../data/workloads.tsv");
    assert!(table.lines().eq(pinned.lines()), "data/workloads.tsv differs from:\n{table}");
}
