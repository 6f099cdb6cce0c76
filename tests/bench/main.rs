//! `outrun::bench::run` as another crate's bench file uses it.
//!
//! This executable is both sides. With `BENCH_ROLE` set it is such a bench
//! file, and without it runs copies of itself and checks what they say. No
//! check depends on how fast anything is.

mod baselines;
mod failures;
mod files;
mod output;
mod page;
mod project;
mod solver;

use libtest_mimic::{Arguments, Trial};

/// Each function as a test of its name.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        pub fn trials() -> Vec<(&'static str, fn())> {
            vec![$((concat!(module_path!(), "::", stringify!($test)), $test)),*]
        }
    };
}
use trials;

fn main() {
    if let Ok(name) = std::env::var("BENCH_ROLE") {
        let suite =
            if std::env::var_os("BENCH_WHY").is_some() { outrun::bench::why } else { outrun::bench::run };
        return suite(&[&solver::Outsider(name)]);
    }
    let tests =
        [baselines::trials(), failures::trials(), files::trials(), output::trials(), page::trials()].concat();
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name.trim_start_matches("bench::"), move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.into_iter().map(trial).collect()).exit()
}
