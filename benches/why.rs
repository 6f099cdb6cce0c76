//! Simulated instructions, branches and cache misses: `cargo bench --bench why`.

fn main() {
    outrun::bench::why(&[]);
}
