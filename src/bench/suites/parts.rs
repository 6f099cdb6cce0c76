//! Solvers with one ingredient swapped, to measure what that ingredient does.

use crate::bench::judging::results::{Input, Suite};
use crate::bench::plan::{grids, Prepared, Program, Source};
use crate::bench::suites::run_suite;
use crate::bench::writing::time;
use crate::oracle::Timeline;
use crate::solvers::parallel::Parallel;
use crate::solvers::tiles::{board::Task, Search, Tiles};
use crate::solvers::{bitset::Bitset, on_bitvec::OnBitvec};
use crate::vector::{Job, Narrow, Plain, Vector};
use crate::{Escape, Format, Grid, Solver};
use std::fs::File;
use std::io::Result;
use std::marker::PhantomData;

/// `tiles` on one kind of vector, whatever the CPU has. The reader still uses the best.
struct TilesOn<V>(PhantomData<V>);

impl<V: Vector> Solver for TilesOn<V> {
    fn name(&self) -> &str {
        "tiles"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        Search(Task::of(grid), ()).run::<V>()
    }
}

/// Times what threads, vectors, bitvec and smallvec each gain or cost.
pub fn parts() {
    let programs = [
        Program::new("one thread", &const { <Parallel>::with_cutoff(usize::MAX) }),
        Program::new("every level split", &const { <Parallel>::with_cutoff(0) }),
        Program::new("with the cut-off", &Parallel::TUNED),
        Program::new("plain words", &Bitset),
        Program::new("BitVec, raw slice", &OnBitvec),
        Program::new("plain Vec", &const { Parallel::<Vec<u32>>::with_cutoff(Parallel::TUNED.cutoff) }),
        Program::new("SmallVec", &Parallel::TUNED),
        Program::new("widest vectors", &Tiles),
        Program::new("128-bit vectors", &TilesOn::<Narrow>(PhantomData)),
        Program::new("plain integers", &TilesOn::<Plain>(PhantomData)),
    ];
    let scatter = |label: &str, side: usize, programs| {
        Source::workload(format!("{label}scatter10 {side}x{side}"), "scatter10", (side, side), programs)
    };
    let mut inputs = Vec::from([125, 250, 500, 1000, 2000, 4000].map(|side| scatter("", side, 0..3)));
    inputs.extend([
        scatter("bitset on ", 1000, 3..5),
        scatter("parallel on ", 1000, 5..7),
        scatter("tiles on ", 1000, 7..10),
    ]);
    run_suite(Suite::Parts, &programs, |_| Ok((inputs, true)), |run| time(run, add_mean_front));
}

/// The cells that fall in an average minute of the search.
fn add_mean_front(input: &mut Input, prepared: &Prepared) -> Result<()> {
    input.mean_front = grids(File::open(&prepared.file)?, Format::BOJ4179).next().map(|grid| {
        let timeline = Timeline::of(&grid);
        timeline.cells_visited() as u64 / u64::from(timeline.finish().1.max(1))
    });
    Ok(())
}
