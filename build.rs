//! Hands the compiler's flags to the results files. Only cargo knows them all, since some come from its settings.

use std::env::var;

fn main() {
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().replace(['\x1F', '\n'], " ");
    println!("cargo:rustc-env=BUILD_RUSTFLAGS={flags}");
    println!("cargo:rustc-env=BUILD_OPT_LEVEL={}", var("OPT_LEVEL").unwrap_or_default());
    println!("cargo:rerun-if-changed=build.rs");
}
