//! What threads, vectors, bitvec and smallvec each gain or cost: `cargo bench --bench parts`.

fn main() {
    outrun::bench::suites::parts();
}
