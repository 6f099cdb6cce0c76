//! Time and memory as grids grow: `cargo bench --bench growth`.

fn main() {
    outrun::bench::suites::growth();
}
