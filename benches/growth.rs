//! Time and memory as grids grow: `cargo bench --bench growth`.

use outrun::bench::results::Suite;
use outrun::internal::bench::{run_contests, Contest};
use outrun::internal::registry::DEFAULT;

/// Open, irregular and corridor.
const TERRAINS: [&str; 3] = ["hall", "scatter25", "snake-rows"];
const SIDES: [usize; 5] = [50, 250, 1000, 3163, 8000];
const STRIPS: [(usize, usize); 4] = [(10, 100_000), (10, 1_000_000), (100_000, 10), (1_000_000, 10)];
/// For the default solver alone.
const LARGEST_SIDE: usize = 10_000;

fn main() {
    let mut contests = Vec::new();
    for workload in TERRAINS {
        for size in SIDES.into_iter().chain([LARGEST_SIDE]).map(|side| (side, side)).chain(STRIPS) {
            let field = outrun::solvers().filter(|it| size.0 != LARGEST_SIDE || it.name() == DEFAULT.name());
            contests.push(Contest {
                workload,
                size,
                solvers: field.map(|it| (it.name(), it as _)).collect(),
            });
        }
    }
    run_contests(Suite::Growth, &contests);
}
