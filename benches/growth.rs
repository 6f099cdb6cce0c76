//! Time and memory as grids grow: `cargo bench --bench growth`.

mod harness;

use harness::{fail, Contestant, Session, Text};
use outrun::tools::catalogue::{bench_input, default_solver};
use outrun::tools::process::{Ending, Program, Runner};
use outrun::tools::results::{Input, Suite, Usage};
use outrun::Workload;
use std::time::Duration;

/// Open, irregular and corridor.
const TERRAINS: [&str; 3] = ["hall", "scatter25", "snake-rows"];
const SIDES: [usize; 5] = [50, 250, 1000, 3163, 8000];
const STRIPS: [(usize, usize); 4] = [(10, 100_000), (10, 1_000_000), (100_000, 10), (1_000_000, 10)];
/// For the default back end alone.
const LARGEST_SIDE: usize = 10_000;
const PROCESS_RUNS: usize = 7;

fn main() {
    let contestants: Vec<_> =
        outrun::solvers().map(|solver| Contestant::new(solver.name(), solver)).collect();
    let default = contestants.iter().position(|contestant| contestant.name == default_solver()).unwrap_or(0);
    let mut session = Session::new(Suite::Growth);
    for workload in TERRAINS.into_iter().filter_map(Workload::named) {
        for (rows, cols) in SIDES.into_iter().chain([LARGEST_SIDE]).map(|side| (side, side)).chain(STRIPS) {
            let field = if rows == LARGEST_SIDE { &contestants[default..=default] } else { &contestants };
            let text = Text::new(Box::new(move || bench_input(workload, rows, cols)));
            let input = session.compare(&format!("{} {rows}x{cols}", workload.name()), &text, field);
            if let Some(input) = input.filter(|_| cfg!(unix)) {
                add_process_usage(input, &text.0).unwrap_or_else(|error| fail(error));
            }
        }
    }
    session.finish();
}

/// Measures `outrun solve` on the input as a file, since only a whole process has a peak.
fn add_process_usage(input: &mut Input, text: &[u8]) -> anyhow::Result<()> {
    let outrun = env!("CARGO_BIN_EXE_outrun");
    let runner = Runner::supervised_by(outrun.into())?;
    let file = runner.store("input", text)?;
    let mut runs = vec![Vec::new(); input.timings.len()];
    for _ in 0..PROCESS_RUNS {
        for (timing, runs) in input.timings.iter().zip(&mut runs) {
            let words = [outrun, "solve", "--solver", &timing.program];
            let program = Program { command: words.join(" "), words: words.map(Into::into).into() };
            let outcome = runner.run(&program, &file, Duration::from_secs(60))?;
            anyhow::ensure!(
                outcome.ending == Ending::Exited(0),
                "`{}`: {:?}",
                program.command,
                outcome.ending
            );
            runs.push(outcome.usage);
        }
    }
    input.timings.iter_mut().zip(runs).for_each(|(timing, runs)| timing.process = Some(Usage::of(&runs)));
    Ok(())
}
