//! An AVX2 intrinsic is one instruction only in a function that is marked for AVX2. Anywhere else it is a
//! call, which gives the same answers several times slower. One `#[inline(always)]` too few is enough for that.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use super::{compile, source};
use std::collections::BTreeSet;
use std::fs;

/// Those that are functions of their own in the program, and so are named in its symbol table.
fn intrinsics_in(source: &str, optimisation: &str) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("main");
    // std's debug information names the intrinsics that it has inlined.
    compile(source, &[optimisation, "-Cstrip=debuginfo", "--edition", "2021"], &program);
    let bytes = fs::read(program).unwrap();
    let names = bytes.split(|&byte| byte == 0).map(String::from_utf8_lossy);
    names.filter(|name| name.contains("core_arch") && name.contains("_mm256_")).map(String::from).collect()
}

#[test]
fn no_export_calls_a_vector_intrinsic_out_of_line() {
    let unoptimised = intrinsics_in(&source("boj4179", "tiles"), "-Copt-level=0");
    assert!(!unoptimised.is_empty(), "this test sees no call, even where nothing is inlined");

    // The compiler decides afresh for each solver, with a route and without.
    for solver in ["tiles", "adaptive"] {
        for format in ["boj4179", "cses1194"] {
            let called = intrinsics_in(&source(format, solver), "-Copt-level=3");
            assert!(
                called.is_empty(),
                "{solver} for {format} calls {called:#?}\nA function or closure between `V::apart` and those \
                 lacks `#[inline(always)]`."
            );
        }
    }
}
