//! The bench profile, against what is timed.

use std::process::Command;

#[test]
fn every_crate_that_a_solver_can_call_is_optimised() {
    let arguments = "tree --offline --no-default-features --edges normal,no-proc-macro --prefix none";
    let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let (tree, manifest) = (String::from_utf8(tree.stdout).unwrap(), include_str!("../../Cargo.toml"));
    let crates = tree.lines().skip(1).filter_map(|line| line.split(' ').next());
    let (optimised, missing): (Vec<_>, Vec<_>) =
        crates.partition(|name| manifest.contains(&format!("\n{name}.opt-level = 3")));
    assert!(
        optimised.contains(&"rayon") && missing.is_empty(),
        "add to [profile.bench.package]: {missing:?}"
    );
}
