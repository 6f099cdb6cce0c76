//! The modes that are criterion's alone.

use crate::bench::or_exit;
use crate::bench::plan::Plan;
use criterion::Criterion;
use std::cell::LazyCell;
use std::io::Error;

impl Plan<'_> {
    /// Lets criterion list, test or profile. Nothing is recorded.
    pub(super) fn hand_over(&self, mut criterion: Criterion) {
        for source in &self.inputs {
            let text = LazyCell::new(|| source.text());
            let mut group = criterion.benchmark_group(&source.name);
            for program in &self.programs[source.programs.clone()] {
                let mut is_checked = false;
                group.bench_function(program.name, |bencher| match &*text {
                    Ok(text) => {
                        if !std::mem::replace(&mut is_checked, true) {
                            or_exit(text.check(&source.name, [program].into_iter()).map(drop));
                        }
                        bencher.iter(|| program.run(&text.bytes[..], text.format));
                    }
                    Err(error) => or_exit(Err(Error::other(error.to_string()))),
                });
            }
            group.finish();
        }
    }
}
