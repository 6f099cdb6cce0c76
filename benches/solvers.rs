//! Every back end on every workload, or on the `*.in` files in `OUTRUN_GRIDS`.

mod harness;
mod yardstick;

use anyhow::Context;
use harness::{fail, Contestant, Session, Text};
use outrun::tools::catalogue::{bench_input, DEFAULT_SIDE};
use outrun::tools::results::Suite;
use outrun::tools::{files, solve};
use outrun::Workload;
use std::path::Path;
use yardstick::Pathfinding;

fn main() {
    let mut contestants: Vec<_> =
        outrun::solvers().map(|solver| Contestant::new(solver.name(), solver)).collect();
    contestants.push(Contestant { name: "(parse only)", is_yardstick: true, solver: None });
    contestants.push(Contestant { name: "(pathfinding)", is_yardstick: true, solver: Some(&Pathfinding) });

    let mut session = Session::new(Suite::Bench);
    if let Some(folder) = std::env::var_os("OUTRUN_GRIDS").filter(|folder| !folder.is_empty()) {
        session.is_full = false;
        // Read them all first, so that a bad file does not end a long run.
        for (name, text) in read_folder(folder.as_ref()).unwrap_or_else(|error| fail(error)) {
            session.compare(&name, &text, &contestants);
        }
    } else {
        for &workload in Workload::all() {
            let text = Text::new(Box::new(|| bench_input(workload, DEFAULT_SIDE, DEFAULT_SIDE)));
            session.compare(workload.name(), &text, &contestants);
        }
    }
    session.finish();
}

fn read_folder(folder: &Path) -> anyhow::Result<Vec<(String, Text<'static>)>> {
    let read = |path: &Path| -> anyhow::Result<_> {
        let bytes = std::fs::read(path)?;
        let (_, format) = solve::read_all(&bytes[..], None)?;
        Ok(Text::new(Box::new(move || (bytes, format))))
    };
    let inputs = files::inputs_in(folder)?.into_iter();
    inputs.map(|(name, path)| Ok((name, read(&path).with_context(|| path.display().to_string())?))).collect()
}
