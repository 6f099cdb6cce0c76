//! What `VecDeque`, bitvec, smallvec, rayon and vectors are each worth: `cargo bench --bench parts`.

mod par_iter;
mod plain;

use outrun::bench::results::Suite;
use outrun::internal::bench::{run_contests, Contest};
use outrun::internal::registry::VARIANTS;
use outrun::{Escape, Grid, Solver};
use plain::{search, Array, Bits, Bytes, Direct};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::hint::black_box;

const WIDE: [&str; 4] = ["hall", "scatter10", "scatter25", "rooms"];
const THIN: [&str; 3] = ["maze-long", "labyrinth", "snake-rows"];

const CONTAINERS: &str = "plain,VecDeque,BitVec,Vec of neighbours,SmallVec of neighbours,deque,bitvec,bitset";
const THREADS: &str = "queue,lockstep,par_iter,parallel";
const MORE_THREADS: &str = "always split,lockstep twice,lockstep twice at once";

struct Variant(&'static str, fn(&Grid) -> Option<Escape>);

impl Solver for Variant {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        self.1(grid)
    }
}

static SWAPS: [Variant; 8] = [
    Variant("plain", search::<Array, Bytes, Direct>),
    Variant("VecDeque", search::<VecDeque<u32>, Bytes, Direct>),
    Variant("BitVec", search::<Array, Bits, Direct>),
    Variant("Vec of neighbours", search::<Array, Bytes, Vec<usize>>),
    Variant("SmallVec of neighbours", search::<Array, Bytes, SmallVec<[usize; 4]>>),
    Variant("par_iter", par_iter::search),
    // The ceiling: what a second core gives two searches that share nothing.
    Variant("lockstep twice", |grid| [lockstep(grid), lockstep(grid)][0]),
    Variant("lockstep twice at once", |grid| {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| _ = lockstep(grid));
            lockstep(grid)
        })
    }),
];

fn lockstep(grid: &Grid) -> Option<Escape> {
    black_box(outrun::solver("lockstep").expect("it is built in").solve(black_box(grid)))
}

/// Each of the `lists` is names between commas.
fn contest(workload: &'static str, side: usize, lists: &[&'static str]) -> Contest<'static> {
    let named = |name: &'static str| {
        let others = SWAPS.iter().map(|it| (it.0, it as _)).chain(VARIANTS);
        let mut all = outrun::solvers().map(|it| (it.name(), it)).chain(others);
        (name, all.find(|it| it.0 == name).expect("the lists name real solvers").1 as _)
    };
    Contest {
        workload,
        size: (side, side),
        solvers: lists.iter().flat_map(|it| it.split(',')).map(named).collect(),
    }
}

fn main() {
    let mut contests = Vec::new();
    for workload in WIDE {
        let vectors = (workload == "scatter10").then_some("tiles,128-bit tiles,integer tiles");
        contests.push(contest(
            workload,
            1000,
            &[&[THREADS, MORE_THREADS, CONTAINERS], vectors.as_slice()].concat(),
        ));
    }
    contests.extend(THIN.map(|workload| contest(workload, 1000, &[THREADS, CONTAINERS])));
    contests
        .extend([125, 250, 500, 2000, 4000].map(|side| contest("scatter10", side, &[THREADS, MORE_THREADS])));
    // At a byte a cell this outgrows the caches, and at a bit it may not.
    contests.push(contest("scatter25", 8000, &["plain,BitVec"]));
    run_contests(Suite::Parts, &contests);
}
