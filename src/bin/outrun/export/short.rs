//! A short export: a solver's own file, comments and all, then a tiny grid and
//! reader for the one format, put together from `pieces`.

use crate::export::sources::source;
use crate::export::syntax::{bytes, edited, imports, parse};
use outrun::{Cell, Format};
use syn::{Item, Visibility};

pub fn program(format: Format, path: &str) -> String {
    let (module, solver) = path.rsplit_once("::").unwrap_or((path, path));
    let search = standing_alone(&source(&format!("solvers::{module}")).unwrap_or_default());

    let cells =
        [("WALL", Cell::Wall), ("FLOOR", Cell::Floor), ("RUNNER", Cell::Runner), ("HAZARD", Cell::Hazard)];
    let cells = Vec::from_iter(cells.into_iter().chain(format.has_den().then_some(("DEN", Cell::Den))));
    let constants =
        cells.iter().map(|&(name, cell)| format!("const {name}: u8 = b'{}';\n", format.symbol(cell)));
    let exits =
        if format.has_den() { include_str!("pieces/den.rs") } else { include_str!("pieces/border.rs") };
    let methods = exits.lines().filter(|line| line.starts_with(' ')).flat_map(|line| [line, "\n"]);
    let grid = include_str!("pieces/grid.rs")
        .replace("\r", "")
        .replace("    // EXITS\n", &String::from_iter(methods));
    let answer = if format.prints_route() {
        include_str!("pieces/route.rs")
    } else {
        include_str!("pieces/minutes.rs")
    };
    let main = if format.max_cases() > 1 {
        include_str!("pieces/many_cases.rs")
    } else {
        include_str!("pieces/one_case.rs")
    };
    let rest = [&String::from_iter(constants), &grid, answer, main]
        .join("\n")
        .replace("ANY_CELL", &Vec::from_iter(cells.iter().map(|cell| cell.0)).join(" | "))
        .replace("HEADER", if format.is_width_first() { "(cols, rows)" } else { "(rows, cols)" })
        .replace("NO_ESCAPE", format.no_escape())
        .replace("FORMAT", format.name())
        .replace("SOLVER", solver);
    format!("{search}\n{rest}")
}

/// The solver's file as the top of a crate: it imports nothing from the library, and its type is private.
fn standing_alone(text: &str) -> String {
    let file = parse(text);
    let essay_end = file.attrs.last().map_or(0, |last| bytes(last).end + 1);
    let mut edits = vec![(essay_end..essay_end, "#![allow(dead_code)]\n".to_owned())];
    for item in &file.items {
        let unwanted = match item {
            Item::Use(item) if imports(item).iter().all(|import| import[0] == "crate") => bytes(item),
            Item::Struct(syn::ItemStruct { vis: Visibility::Restricted(visibility), .. }) => {
                bytes(visibility)
            }
            _ => continue,
        };
        // With the space or the line end after it.
        edits.push((unwanted.start..unwanted.end + 1, String::new()));
    }
    edited(text, edits)
}
