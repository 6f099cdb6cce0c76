//! A long export: a `main`, the user's solver if it is theirs, and the library's files that those need.

use crate::export::forms::Form;
use crate::export::own::Own;
use crate::export::sources::{Modules, ROOT};
use outrun::Format;

pub struct Long {
    /// The user's part, which is the same in every form.
    own: String,
    library: String,
    /// The module to start reading at, unless the user's part comes first.
    start: Option<String>,
}

impl Long {
    /// `path` is the registry's.
    pub fn built_in(format: Format, path: &str) -> Long {
        let mut modules = Modules::new(format.prints_route());
        let module = path.split("::").next().unwrap_or(path);
        modules.add(&format!("solvers::{module}"));
        let library = library(format, modules, &format!("solvers::{path}"));
        Long { own: String::new(), library, start: Some(module.to_owned()) }
    }

    /// `code` is `own`'s, finished.
    pub fn own(format: Format, own: &Own, code: &str) -> Long {
        let (mut modules, words) = (Modules::new(true), own.words());
        let uses_layers = ["Layer", "row_words", "block_words"].iter().any(|&word| words.contains(word));
        ROOT.iter().filter(|root| root.0 != "Layer" || uses_layers).for_each(|root| modules.add(root.1));
        let library = library(format, modules, "Own::solver()").replace("crate::", "crate::outrun_export::");
        Long { own: format!("{code}\n"), library: own.wrapped(&library), start: None }
    }

    /// The file, but for its title of one line.
    pub fn text(&self, form: Form) -> String {
        let (body, parts) =
            (format!("#![allow(unused)]\n\n{}{}", self.own, form.of(&self.library)), form.description());
        let Some(start) = &self.start else {
            return format!(
                "// Build it with `rustc -C opt-level=3`, on edition 2021.\n// Your solver comes first. Then come {parts}.\n{body}"
            );
        };
        let head = format!("// Build it with `rustc -C opt-level=3`, on Rust 1.63 or later, in any edition.\n// This is {parts}.\n");
        let starts_it = |line: &str| line.contains(&format!("mod {start} {{"));
        let line = head.lines().count() + 3 + body.lines().position(starts_it).unwrap_or(0);
        format!("{head}// Start reading at `mod {start}`, on line {line}.\n{body}")
    }
}

/// `solver` is an expression.
fn library(format: Format, mut modules: Modules, solver: &str) -> String {
    let (print, answer) = match format.prints_route() {
        true => ("moves", "solve_with_route(grid).map(|found| found.1)"),
        false => ("minutes", "solve(grid)"),
    };
    let needs =
        [format!("format::answers::{print}"), "format::submission".to_owned(), "vector::Usual".to_owned()];
    needs.iter().for_each(|item| modules.add(item));
    let offered = ROOT.iter().filter(|(_, module)| modules.has(module));
    format!(
        "{}\nfn main() {{\n{}    let (format, solver) = (Format::{}, {solver});\n    \
         submission::run(format, |grid, out| {print}(format, solver.{answer}, out));\n}}\n{}",
        String::from_iter(offered.map(|(name, module)| format!("pub use crate::{module}::{name};\n"))),
        String::from_iter(needs.iter().map(|item| format!("    use crate::{item};\n"))),
        format.name().to_uppercase(),
        modules.nested(),
    )
}
