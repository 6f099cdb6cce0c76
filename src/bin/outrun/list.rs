//! What there is to choose from: solvers, formats and workloads.

use crate::export::is_exportable;
use crate::judges::PROBLEMS;
use outrun::internal::registry::registry;
use outrun::internal::text::{screen_width, Table};
use outrun::{Cell, Format, Workload};
use serde_json::{json, Value};

/// The names of the same problem on other judges.
fn aliases(format: Format) -> Vec<&'static str> {
    let twins = PROBLEMS.iter().filter(|problem| problem.format == format && problem.name != format.name());
    twins.map(|problem| problem.name).collect()
}

pub fn json() -> Value {
    let solvers = registry().iter().map(|entry| {
        json!({ "name": entry.solver.name(), "exportable": is_exportable(entry), "description": entry.description })
    });
    let formats =
        Format::all().iter().map(|format| json!({ "name": format.name(), "aliases": aliases(*format) }));
    let workloads =
        Workload::all().iter().map(|each| json!({ "name": each.name(), "description": each.description() }));
    json!({
        "solvers": Value::from_iter(solvers),
        "formats": Value::from_iter(formats),
        "workloads": Value::from_iter(workloads),
    })
}

pub fn text() -> String {
    let mut solvers = Table::new(["SOLVER", "EXPORTS", "IDEA"]);
    for entry in registry() {
        solvers.push([
            entry.solver.name(),
            if is_exportable(entry) { "yes" } else { "no" },
            entry.description,
        ]);
    }
    let mut formats = Table::new(["FORMAT", "ALIASES", "CELLS", "CASES"]);
    for format in Format::all() {
        let cells = [Cell::Wall, Cell::Floor, Cell::Runner, Cell::Hazard].into_iter();
        let cells: String =
            cells.chain(format.has_den().then_some(Cell::Den)).map(|cell| format.symbol(cell)).collect();
        let cases = if format.max_cases() > 1 { "many" } else { "one" };
        formats.push([format.name(), &aliases(*format).join(", "), &cells, cases]);
    }
    let mut workloads = Table::new(["WORKLOAD", "TERRAIN"]);
    Workload::all().iter().for_each(|each| workloads.push([each.name(), each.description()]));
    [solvers, formats, workloads].map(|table| table.for_terminal(screen_width())).join("\n")
}
