//! Every solver on every workload. `docs/benchmarks.md` has the flags.

fn main() {
    outrun::bench::run(&[]);
}
