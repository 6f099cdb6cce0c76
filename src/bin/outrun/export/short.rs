//! A short export: a solver's own file, then as much of the `plain` grid and reader as it uses.

use crate::export::forms::without_comments;
use crate::export::own::Own;
use crate::export::prune::pruned;
use crate::export::sources::{home_of, Modules};
use crate::export::syntax::{bytes, cut, edited, imports, name_of, parse, without_method, words_in, Edit};
use outrun::{Cell, Format};
use std::collections::HashSet;
use syn::visit::Visit;
use syn::{Item, TraitItemFn};

const PLAIN: [&str; 2] = [include_str!("plain/grid.rs"), include_str!("plain/submission.rs")];

/// The items that are the library's own, by their paths from its root.
const FROM_THE_LIBRARY: [&str; 6] =
    ["Solver", "Escape", "Position", "Direction", "Layer", "route::plain::moves_to"];

/// `path` is the registry's.
pub fn built_in(format: Format, path: &str) -> String {
    let (module, solver) = path.rsplit_once("::").unwrap_or((path, path));
    let text = Modules::new(format.prints_route()).text(&format!("solvers::{module}")).unwrap_or_default();
    let search = standing_alone(&without_method(&text, "name").replace("{\n\n", "{\n"));
    let words = words_in(&search);
    let keeps_its_route = words.contains("solve_with_route");
    format!("{search}\n{}", our_part(format, solver, &words, keeps_its_route))
}

/// `code` is `own`'s, finished.
pub fn own(format: Format, own: &Own, code: &str) -> String {
    let ours = our_part(format, "Own::solver()", own.words(), own.keeps_its_route());
    format!("#![allow(unused)]\n\n{code}\n{}", own.wrapped(&ours))
}

/// In the order that the plain reader wants them.
pub fn symbols(format: Format) -> String {
    let cells = [Cell::Wall, Cell::Floor, Cell::Hazard, Cell::Runner].into_iter();
    cells.chain(format.has_den().then_some(Cell::Den)).map(|cell| format.symbol(cell)).collect()
}

/// A `main` that runs the expression `solver`, and all that it and the solver's `words` name.
fn our_part(format: Format, solver: &str, words: &HashSet<String>, keeps_its_route: bool) -> String {
    let answer = match format.prints_route() {
        true => "solve_with_route(grid).map(route_text)",
        false => "solve(grid).map(minutes_text)",
    };
    let main = format!(
        "fn main() -> Result<(), Box<dyn std::error::Error>> {{\n    \
         let (symbols, no_escape) = (b\"{}\", \"{}\");\n    \
         let format = Format {{ symbols, no_escape, has_case_count: {}, is_width_first: {} }};\n    \
         let solver = {solver};\n    \
         answer_each_grid(format, |grid| solver.{answer})\n}}\n",
        symbols(format),
        format.no_escape(),
        format.max_cases() > 1,
        format.is_width_first(),
    );
    let library = FROM_THE_LIBRARY.map(|path| {
        let (module, name) =
            path.rsplit_once("::").or_else(|| Some((home_of(path)?, path))).unwrap_or_default();
        let text = Modules::new(true).text(module).unwrap_or_default();
        without_comments(&items_of(&text, |item| item == name), true)
    });
    let plain = PLAIN.map(|text| items_of(&text.replace('\r', ""), |_| true));
    let mut all = Flattening { edits: Vec::new(), keeps_its_route };
    let text = [library.join("\n"), plain.join("\n")].join("\n");
    all.visit_file(&parse(&text));
    format!("{}\n{main}", pruned(&edited(&text, all.edits), words | &words_in(&main)).trim_start())
}

/// The items of a file that have a wanted name, or that are the `impl` of one.
fn items_of(text: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    let items =
        parse(text).items.into_iter().filter(|item| name_of(item).is_some_and(|name| is_wanted(&name)));
    Vec::from_iter(items.map(|item| format!("{}\n", &text[bytes(&item)]))).join("\n")
}

/// What changes when items from several modules come to share one.
struct Flattening {
    edits: Vec<Edit>,
    /// If so, the trait needs no second search of its own.
    keeps_its_route: bool,
}

impl Visit<'_> for Flattening {
    fn visit_path(&mut self, path: &syn::Path) {
        if let Some(last) = path.segments.last().filter(|_| path.segments[0].ident == "crate") {
            self.edits.push((bytes(path).start..bytes(last).start, String::new()));
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_trait_item_fn(&mut self, method: &TraitItemFn) {
        match &method.default {
            Some(body) if self.keeps_its_route && method.sig.ident == "solve_with_route" => {
                self.edits.push((bytes(&method.sig).end..bytes(body).end, ";".to_owned()))
            }
            _ => syn::visit::visit_trait_item_fn(self, method),
        }
    }
}

/// The solver's file as the top of a crate, where it imports nothing from the library.
fn standing_alone(text: &str) -> String {
    let file = parse(text);
    let essay_end = file.attrs.last().map_or(0, |last| bytes(last).end);
    let from_the_library = file.items.iter().filter(
        |item| matches!(item, Item::Use(item) if imports(item).iter().all(|import| import[0] == "crate")),
    );
    let allowance = (essay_end..essay_end, "\n\n#![allow(dead_code)]\n".to_owned());
    let cuts = from_the_library.map(|item| cut(text, bytes(item)));
    edited(text, cuts.chain([allowance]).collect()).replace("\n\n\n", "\n\n")
}
