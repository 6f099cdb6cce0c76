//! The growth and parts benchmarks, as Markdown.

use crate::report::sections::machine_line;
use crate::report::Section;
use outrun::bench::results::{Input, Results, Timing, Usage};
use outrun::bench::text::{figure, megabytes, millis, Table};

const PAGE: &str = "docs/scaling.md";

/// An input named `terrain RxC` as its terrain, rows and columns.
pub fn shape(input: &Input) -> Option<(&str, u64, u64)> {
    let (terrain, size) = input.name.split_once(' ')?;
    let (rows, cols) = size.split_once('x')?;
    Some((terrain, rows.parse().ok()?, cols.parse().ok()?))
}

/// A row for each input on which `cell` has something to say.
fn table(run: &Results, cell: impl Fn(&Input, &Timing) -> Option<String>) -> String {
    let programs = run.programs();
    let mut rows = Table::new(["Input"].iter().chain(&programs));
    for input in &run.inputs {
        let cells: Vec<_> = programs.iter().map(|program| cell(input, input.timing(program)?)).collect();
        if cells.iter().any(Option::is_some) {
            rows.push(
                [input.name.clone()].into_iter().chain(cells.into_iter().map(Option::unwrap_or_default)),
            );
        }
    }
    rows.for_markdown()
}

/// The input of the same terrain and form with a tenth of the cells.
fn tenth_of<'a>(run: &'a Results, large: &Input) -> Option<&'a Input> {
    let form = |input| shape(input).map(|(terrain, rows, cols)| (terrain.to_owned(), rows.cmp(&cols)));
    let is_tenth = |small: &Input| (large.cells as f64 / small.cells as f64 - 10.0).abs() < 0.1;
    run.inputs.iter().find(|small| form(small) == form(large) && is_tenth(small))
}

pub fn growth(run: &Results) -> Vec<Section> {
    let time = table(run, |input, timing| Some(figure(timing.nanos.median / input.cells as f64)));
    let memory = table(run, |input, timing| {
        let peak = timing.process.filter(|_| input.cells >= 1_000_000)?.peak_bytes;
        Some(format!("{} ({})", figure(peak as f64 / input.cells as f64), megabytes(peak)))
    });
    let tenfold = table(run, |input, timing| {
        let (large, small): (Usage, Usage) =
            (timing.process?, tenth_of(run, input)?.timing(&timing.program)?.process?);
        Some(format!(
            "{:.1} / {:.1}",
            large.wall_nanos / small.wall_nanos,
            large.peak_bytes as f64 / small.peak_bytes as f64
        ))
    });
    [("time", format!("{time}\n{}", machine_line(run))), ("memory", memory), ("tenfold", tenfold)]
        .map(|(name, text)| Section { page: PAGE, name, text })
        .into()
}

/// Each variant against the first on its input.
pub fn parts(run: &Results) -> Vec<Section> {
    let against_first = |input: &Input, timing: &Timing| {
        format!(
            "{} ({:.2}×)",
            millis(timing.nanos.median),
            input.timings[0].nanos.median / timing.nanos.median
        )
    };
    let (swept, swapped): (Vec<&Input>, Vec<&Input>) =
        run.inputs.iter().partition(|input| input.mean_front.is_some());

    let variants =
        swept.first().into_iter().flat_map(|input| &input.timings).map(|timing| timing.program.as_str());
    let mut threads = Table::new(["Input", "Mean front"].into_iter().chain(variants));
    for input in swept {
        let cells = input.timings.iter().map(|timing| against_first(input, timing));
        threads
            .push([input.name.clone(), input.mean_front.unwrap_or(0).to_string()].into_iter().chain(cells));
    }
    let mut containers = Table::new(["Input", "Container", "ms (speed-up)"]);
    for input in swapped {
        for timing in &input.timings {
            containers.push([input.name.clone(), timing.program.clone(), against_first(input, timing)]);
        }
    }
    vec![
        Section {
            page: PAGE,
            name: "threads",
            text: format!("{}\n{}", threads.for_markdown(), machine_line(run)),
        },
        Section { page: PAGE, name: "containers", text: containers.for_markdown() },
    ]
}
