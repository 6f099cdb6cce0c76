//! What there is to choose from: back ends, formats and workloads.

use crate::solvers::{DEFAULT, REGISTRY};
use crate::tools::text::Rows;
use crate::{Format, Workload};
use serde_json::{json, Value};

pub const DEFAULT_SIDE: usize = Workload::DEFAULT_SIDE;
pub const DEFAULT_SEED: u64 = Workload::DEFAULT_SEED;

pub fn default_solver() -> &'static str {
    DEFAULT.name()
}

pub fn alias(format: Format) -> Option<&'static str> {
    format.alias
}

/// A workload as the benchmarks time it, at the default seed.
pub fn bench_input(workload: Workload, rows: usize, cols: usize) -> (Vec<u8>, Format) {
    let format = workload.bench_format;
    let grid =
        workload.generate(rows, cols, DEFAULT_SEED, format).expect("benchmark sizes are within the limits");
    (format.text(&[grid]), format)
}

pub fn json() -> Value {
    let solvers = REGISTRY.iter().map(|back_end| {
        let exportable = back_end.is_exportable();
        json!({ "name": back_end.solver.name(), "exportable": exportable, "description": back_end.idea })
    });
    let formats =
        Format::all().iter().map(|format| json!({ "name": format.name, "aliases": format.alias.as_slice() }));
    let workloads =
        Workload::all().iter().map(|each| json!({ "name": each.name(), "description": each.description() }));
    json!({
        "solvers": Value::from_iter(solvers),
        "formats": Value::from_iter(formats),
        "workloads": Value::from_iter(workloads),
    })
}

pub fn text() -> String {
    let mut solvers = Rows::new(["SOLVER", "EXPORTS", "IDEA"]);
    for back_end in REGISTRY {
        let exports = if back_end.is_exportable() { "yes" } else { "no" };
        solvers.push([back_end.solver.name(), exports, back_end.idea].map(String::from));
    }
    let mut formats = Rows::new(["FORMAT", "ALIAS", "CELLS", "CASES"]);
    for format in Format::all() {
        let cells: String = format.symbols().map(char::from).collect();
        let cases = if format.has_case_count() { "many" } else { "one" };
        formats.push([format.name, format.alias.unwrap_or(""), &cells, cases].map(String::from));
    }
    let mut workloads = Rows::new(["WORKLOAD", "TERRAIN"]);
    Workload::all()
        .iter()
        .for_each(|each| workloads.push([each.name(), each.description()].map(String::from)));
    [solvers, formats, workloads].map(|rows| rows.for_terminal()).join("\n")
}
