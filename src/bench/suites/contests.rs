//! The project's own further suites, which time some programs on each input, and measure their memory.

use crate::bench::plan::inputs::{Prepared, Source};
use crate::bench::plan::program::{grids, Program};
use crate::bench::results::file::{Input, Suite, Usage};
use crate::bench::suites::steps::run_suite;
use crate::bench::suites::timed::time;
use crate::bench::worker::process::{Echo, Wait, Worker};
use crate::limits::Limits;
use crate::oracle::Timeline;
use crate::Solver;
use std::io::{Error, Result};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

/// One input, and the solvers to time on it, each under a name.
pub struct Contest<'a> {
    pub workload: &'a str,
    pub size: (usize, usize),
    pub solvers: Vec<(&'a str, &'a dyn Solver)>,
}

/// A whole bench file, as [`run`](crate::bench::run) is.
pub fn run_contests(suite: Suite, contests: &[Contest]) {
    let (mut programs, mut inputs) = (Vec::<Program>::new(), Vec::new());
    for &Contest { workload, size: (rows, cols), ref solvers } in contests {
        let mut index_of = |&(name, solver)| {
            programs.iter().position(|known| known.name == name).unwrap_or_else(|| {
                programs.push(Program::new(name, solver));
                programs.len() - 1
            })
        };
        let field = solvers.iter().map(&mut index_of).collect();
        inputs.push(Source::workload(format!("{workload} {rows}x{cols}"), workload, (rows, cols), field));
    }
    let annotate = |input: &mut Input, prepared: &Prepared| {
        if suite == Suite::Parts {
            input.mean_front = grids(fs::File::open(&prepared.file)?, prepared.format).next().map(|grid| {
                let timeline = Timeline::of(&grid);
                timeline.cells_visited() as u64 / u64::from(timeline.finish().1.max(1))
            });
        }
        add_usage(input, prepared)
    };
    run_suite(suite, &programs, |_| Ok((inputs, true)), |run| time(run, annotate));
}

/// Only a whole process has a peak, so each solver gets one that streams the file.
fn add_usage(input: &mut Input, prepared: &Prepared) -> Result<()> {
    for timing in input.timings.iter_mut().filter(|_| cfg!(target_os = "linux")) {
        let start = Instant::now();
        let mut worker = Worker::start(&mut Command::new(env::current_exe()?), Echo::Errors)?;
        let reply = worker.ask(&prepared.cold_request(&timing.program), &Wait::silent(Limits::NONE));
        reply.map_err(|failure| Error::other(format!("{} failed: {}", timing.program, failure.message)))?;
        let wall_nanos = start.elapsed().as_nanos() as f64;
        let number_after = |file: &str, label: &str| {
            let text = fs::read_to_string(format!("/proc/{}/{file}", worker.id()))?;
            let number =
                text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
            number.ok_or_else(|| Error::other(format!("cannot understand /proc/PID/{file}")))
        };
        let (cpu_nanos, peak_kb): (u64, u64) =
            (number_after("schedstat", "")?, number_after("status", "VmHWM:")?);
        timing.process = Some(Usage::new(wall_nanos, cpu_nanos as f64, peak_kb * 1024));
    }
    Ok(())
}
