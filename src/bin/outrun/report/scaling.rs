//! The growth benchmark, as Markdown.

use outrun::bench::results::{Input, Results, Timing};
use outrun::internal::text::{figure, megabytes, Table};

/// The rows that carry the conclusions. The rest are in the results file.
const SHOWN: [&str; 5] = [
    "scatter25 1000x1000",
    "scatter25 8000x8000",
    "scatter25 10000x10000",
    "scatter25 10x1000000",
    "scatter25 1000000x10",
];

/// An input named `terrain RxC` as its terrain, rows and columns.
pub fn shape(input: &Input) -> Option<(&str, u64, u64)> {
    let (terrain, size) = input.name.split_once(' ')?;
    let (rows, cols) = size.split_once('x')?;
    Some((terrain, rows.parse().ok()?, cols.parse().ok()?))
}

/// The input of the same terrain and form with a tenth of the cells.
fn tenth_of<'a>(run: &'a Results, large: &Input) -> Option<&'a Input> {
    let form = |input| shape(input).map(|(terrain, rows, cols)| (terrain.to_owned(), rows.cmp(&cols)));
    let is_tenth = |small: &Input| (large.cells as f64 / small.cells as f64 - 10.0).abs() < 0.1;
    run.inputs.iter().find(|small| form(small) == form(large) && is_tenth(small))
}

/// From medians: a batch here is one turn, so a single stall would swamp a small input's mean.
pub fn growth(run: &Results) -> String {
    let programs = run.programs();
    let mut table = Table::new(["ns a cell (peak MB)"].iter().chain(&programs));
    for input in run.inputs.iter().filter(|input| SHOWN.contains(&input.name.as_str())) {
        let cell = |timing: &Timing| {
            let peak =
                timing.process.map_or(String::new(), |usage| format!(" ({})", megabytes(usage.peak_bytes)));
            figure(timing.nanos.median / input.cells as f64) + &peak
        };
        let cells = programs.iter().map(|program| input.timing(program).map_or(String::new(), cell));
        table.push([input.name.clone()].into_iter().chain(cells));
    }
    let tenfold = |measure: fn(&Timing) -> Option<f64>| {
        let all = run.inputs.iter().flat_map(|input| input.timings.iter().map(move |timing| (input, timing)));
        let factors = all.filter_map(|(input, large)| {
            Some(measure(large)? / measure(tenth_of(run, input)?.timing(&large.program)?)?)
        });
        factors.max_by(f64::total_cmp).map_or("?".to_owned(), |factor| format!("{factor:.1}"))
    };
    format!(
        "{}\nOver every solver, terrain and shape, ten times the cells cost at most {}× the time and {}× the memory.\n",
        table.for_markdown(),
        tenfold(|timing| Some(timing.nanos.median)),
        tenfold(|timing| Some(timing.process?.peak_bytes as f64)),
    )
}
