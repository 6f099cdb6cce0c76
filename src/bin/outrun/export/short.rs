//! A short export: a solver's own file, comments and all, then a tiny grid and
//! reader for the one format, put together from `pieces`.

use crate::export::sources::Modules;
use crate::export::syntax::{bytes, edited, imports, parse, without_method};
use outrun::{Cell, Format};
use syn::{Item, Visibility};

/// The grid and its den's exits, for a solver that wants cells and for one that wants words.
const BYTES: [&str; 2] = [include_str!("pieces/bytes/grid.rs"), include_str!("pieces/bytes/den.rs")];
const BLOCKS: [&str; 2] = [include_str!("pieces/blocks/grid.rs"), include_str!("pieces/blocks/den.rs")];
const WITH_ROUTE: &str = "    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)>;\n";

pub fn program(format: Format, path: &str) -> String {
    let (module, solver) = path.rsplit_once("::").unwrap_or((path, path));
    let text_of =
        |module: &str| standing_alone(&Modules::new(format.prints_route()).text(module).unwrap_or_default());
    let search = without_method(&text_of(&format!("solvers::{module}")), "name").replace("{\n\n", "{\n");
    let [grid, den] = if search.contains(".block_words(") { BLOCKS } else { BYTES };
    let has_own_route = search.contains("fn solve_with_route");
    let (has_den, has_count) = (format.has_den(), format.max_cases() > 1);

    let cells =
        [("WALL", Cell::Wall), ("FLOOR", Cell::Floor), ("RUNNER", Cell::Runner), ("HAZARD", Cell::Hazard)];
    let cells = Vec::from_iter(cells.into_iter().chain(has_den.then_some(("DEN", Cell::Den))));
    let constants =
        cells.iter().map(|&(name, cell)| format!("const {name}: u8 = b'{}';\n", format.symbol(cell)));
    let exits = if has_den { den } else { include_str!("pieces/border.rs") };
    let methods = exits.lines().filter(|line| line.starts_with(' ')).flat_map(|line| [line, "\n"]);
    let answer = match (format.prints_route(), has_own_route) {
        (false, _) => include_str!("pieces/minutes.rs").to_owned(),
        (true, true) => include_str!("pieces/route.rs")
            .replace("ROUTE", "SOLVER.solve_with_route(grid).map(|found| found.1)"),
        (true, false) => {
            let second_search = text_of("route::plain");
            let route = include_str!("pieces/route.rs")
                .replace("ROUTE", "SOLVER.solve(grid).and_then(|it| moves_to(grid, it.exit))");
            format!("{}\n{route}", &second_search[second_search.find("/// ").unwrap_or(0)..])
        }
    };
    let rest = [
        &String::from_iter(constants),
        include_str!("pieces/solver.rs"),
        grid,
        &answer,
        include_str!("pieces/main.rs"),
    ]
    .join("\n")
    .replace('\r', "")
    .replace("    // EXITS\n", &String::from_iter(methods))
    .replace("    // WITH_ROUTE\n", if has_own_route { WITH_ROUTE } else { "" })
    .replace("IS_FLOOR", if has_den { "c != WALL && c != DEN" } else { "c != WALL" })
    .replace("ANY_CELL", &Vec::from_iter(cells.iter().map(|cell| cell.0)).join(" | "))
    .replace("RARE_CELLS", if has_den { "[RUNNER, DEN]" } else { "[RUNNER]" })
    .replace("CASE_COUNT", if has_count { "lines.next().ok_or(\"no input\")?.trim().parse()?" } else { "1" })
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
