//! `--profile-time`.

use crate::bench::console::say;
use crate::bench::measure::run::Run;
use crate::bench::plan::program::grids;
use crate::printable::printable;
use std::fs;
use std::hint::black_box;
use std::io::Result;
use std::time::{Duration, Instant};

/// In this process, which is the one that a profiler watches.
pub fn profile(run: &Run, time: Duration) -> Result<()> {
    for &benchmark in &run.benchmarks {
        let (input, program) = (run.input(benchmark), &run.plan.programs[benchmark.program]);
        let (text, start, mut runs) = (fs::read(&input.file)?, Instant::now(), 0);
        run.options.settings.allowance.with_stack(|| {
            while start.elapsed() < time {
                grids(&text[..], input.format).for_each(|grid| _ = black_box(program.solve(&grid)));
                runs += 1;
            }
        });
        let (name, seconds) = (run.plan.names(benchmark).0, start.elapsed().as_secs_f64());
        say(&printable(&format!("Profiled {name}/{}: {runs} runs in {seconds:.2} s", program.name)));
    }
    Ok(())
}
