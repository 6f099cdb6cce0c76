//! Every solver on every workload. `docs/benchmarks.md` has the flags.

mod yardstick;

fn main() {
    outrun::internal::bench::run_beside(&[], Some(&yardstick::Pathfinding));
}
