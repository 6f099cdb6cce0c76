//! Hands the compiler's flags to the results files. Only cargo knows them all, since some come from its settings.

fn main() {
    let flags = std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().replace(['\x1F', '\n'], " ");
    println!("cargo:rustc-env=WITH_RUSTFLAGS={}{flags}", if flags.is_empty() { "" } else { "with " });
    println!("cargo:rerun-if-changed=build.rs");
}
