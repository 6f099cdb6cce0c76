//! A short export: a solver's own file, comments and all, then a tiny grid and
//! reader for the one format, put together from `pieces`.

use crate::export::sources::source;
use crate::export::syntax::{bytes, edited, imports, parse};
use outrun::{Cell, Format};
use syn::{Item, Visibility};

/// The pieces that depend on how a solver wants the grid.
struct Kit {
    grid: &'static str,
    den: &'static str,
    one_case: &'static str,
    many_cases: &'static str,
    /// For the route, in terms of `grid`, `row` and `col`.
    is_floor_there: &'static str,
}

const BYTES: Kit = Kit {
    grid: include_str!("pieces/bytes/grid.rs"),
    den: include_str!("pieces/bytes/den.rs"),
    one_case: include_str!("pieces/bytes/one_case.rs"),
    many_cases: include_str!("pieces/bytes/many_cases.rs"),
    is_floor_there: "grid.0[row][col] != WALL",
};

const BLOCKS: Kit = Kit {
    grid: include_str!("pieces/blocks/grid.rs"),
    den: include_str!("pieces/blocks/den.rs"),
    one_case: include_str!("pieces/blocks/main.rs"),
    many_cases: include_str!("pieces/blocks/main.rs"),
    is_floor_there: "grid.planes[0][grid.byte(row, col)] & (1 << (row % 8)) != 0",
};

pub fn program(format: Format, path: &str) -> String {
    let (module, solver) = path.rsplit_once("::").unwrap_or((path, path));
    let search = standing_alone(&source(&format!("solvers::{module}")).unwrap_or_default());
    let kit = if search.contains(".block_words(") { BLOCKS } else { BYTES };
    let (has_den, has_count) = (format.has_den(), format.max_cases() > 1);

    let cells =
        [("WALL", Cell::Wall), ("FLOOR", Cell::Floor), ("RUNNER", Cell::Runner), ("HAZARD", Cell::Hazard)];
    let cells = Vec::from_iter(cells.into_iter().chain(has_den.then_some(("DEN", Cell::Den))));
    let constants =
        cells.iter().map(|&(name, cell)| format!("const {name}: u8 = b'{}';\n", format.symbol(cell)));
    let exits = if has_den { kit.den } else { include_str!("pieces/border.rs") };
    let methods = exits.lines().filter(|line| line.starts_with(' ')).flat_map(|line| [line, "\n"]);
    let answer = if format.prints_route() {
        include_str!("pieces/route.rs")
    } else {
        include_str!("pieces/minutes.rs")
    };
    let main = if has_count { kit.many_cases } else { kit.one_case };
    let rest = [&String::from_iter(constants), include_str!("pieces/solver.rs"), kit.grid, answer, main]
        .join("\n")
        .replace('\r', "")
        .replace("    // EXITS\n", &String::from_iter(methods))
        .replace("IS_FLOOR_THERE", kit.is_floor_there)
        .replace("IS_FLOOR", if has_den { "c != WALL && c != DEN" } else { "c != WALL" })
        .replace("ANY_CELL", &Vec::from_iter(cells.iter().map(|cell| cell.0)).join(" | "))
        .replace("RARE_CELLS", if has_den { "[RUNNER, DEN]" } else { "[RUNNER]" })
        .replace(
            "CASE_COUNT",
            if has_count { "words.next().ok_or(\"the input is empty\")?.parse()?" } else { "1" },
        )
        .replace("HEADER", if format.is_width_first() { "(cols, rows)" } else { "(rows, cols)" })
        .replace("NO_ESCAPE", format.no_escape())
        .replace("FORMAT", format.name())
        .replace("SOLVER", solver);
    format!("{search}\n{rest}")
}

/// The solver's file as the top of a crate: it imports nothing from the library, and its items are private.
fn standing_alone(text: &str) -> String {
    let file = parse(text);
    let essay_end = file.attrs.last().map_or(0, |last| bytes(last).end + 1);
    let mut edits = vec![(essay_end..essay_end, "#![allow(dead_code)]\n".to_owned())];
    for item in &file.items {
        let unwanted = match item {
            Item::Use(item) if imports(item).iter().all(|import| import[0] == "crate") => bytes(item),
            Item::Struct(syn::ItemStruct { vis: Visibility::Restricted(visibility), .. })
            | Item::Fn(syn::ItemFn { vis: Visibility::Restricted(visibility), .. }) => bytes(visibility),
            _ => continue,
        };
        // With the space or the line end after it.
        edits.push((unwanted.start..unwanted.end + 1, String::new()));
    }
    edited(text, edits)
}
