//! A long export: a `main`, the user's solver if it is theirs, and the library's files that those need.

use crate::export::forms::Form;
use crate::export::own::OwnSolver;
use crate::export::sources::{Modules, ROOT};
use outrun::Format;

pub struct Long {
    /// The user's part, which is the same in every form.
    own: String,
    library: String,
    /// The module to start reading at.
    start: String,
}

impl Long {
    /// `path` is that of the solver's type, below `solvers`.
    pub fn built_in(format: Format, path: &str) -> Long {
        let mut modules = Modules::default();
        modules.add(&format!("solvers::{path}"));
        let library = library(format, modules, &format!("exportable::solvers::{path}"), "");
        Long { own: String::new(), library, start: path.rsplit("::").nth(1).unwrap_or(path).to_owned() }
    }

    pub fn own(format: Format, solver: &OwnSolver) -> Long {
        let mut modules = Modules::default();
        ROOT.iter().for_each(|(_, module)| modules.add(module));
        let root = "// These let the file above import from `outrun` and from `crate`, as it does at home.\n\
                    extern crate self as outrun;\nuse own::*;\n";
        let library = library(format, modules, OwnSolver::CALL, root);
        Long { own: solver.module.clone() + "\n", library, start: "own".to_owned() }
    }

    /// The file, below its `title` of one line.
    pub fn text(&self, title: &str, form: Form) -> String {
        let body = format!("#![allow(unused)]\n\n{}{}", self.own, form.of(&self.library));
        let (needs, parts) = match self.own.is_empty() {
            true => ("Rust 1.63 or later, in any edition", "This is"),
            false => ("edition 2021", "Your solver comes first. Then come"),
        };
        let head = format!(
            "{title}\n// Build it with `rustc -O`, on {needs}.\n// {parts} {}.\n",
            form.description()
        );
        let heading = format!("mod {}", self.start);
        let starts_it =
            |line: &str| line.contains(&format!("{heading} {{")) || line.contains(&format!("{heading}{{"));
        let line = head.lines().count() + 2 + body.lines().position(starts_it).unwrap_or(0);
        format!("{head}// Start reading at `{heading}`, on line {line}.\n{body}")
    }
}

/// `solver` is an expression, and `root` any more items for the crate's root.
fn library(format: Format, mut modules: Modules, solver: &str, root: &str) -> String {
    let (answer, needs): (_, &[_]) = match format.prints_route() {
        false => ("minutes(format, solver.solve(grid))", &["format::minutes::minutes"]),
        true if solver.ends_with("adaptive::Adaptive") => {
            ("moves(format, adaptive_route(grid))", &["format::moves::moves", "route::adaptive_route"])
        }
        true if solver.ends_with("tiles::Tiles") => {
            ("moves(format, tiles_route(grid))", &["format::moves::moves", "route::tiles_route"])
        }
        true => (
            "moves(format, solver.solve(grid).and_then(|escape| plain_route(grid, escape)))",
            &["format::moves::moves", "plain_route::plain_route"],
        ),
    };
    needs.iter().chain(&["submission", "solver"]).for_each(|item| modules.add(item));
    let made =
        if answer.contains("solver.") { format!("    let solver = {solver};\n") } else { String::new() };
    let offered = ROOT.iter().filter(|(_, module)| modules.has(module));
    format!(
        "{root}{}\nfn main() {{\n{}    let format = Format::{};\n{made}    \
         exportable::submission::run(format, |grid| {answer});\n}}\n\n{}",
        String::from_iter(offered.map(|(name, module)| format!("pub use exportable::{module}::{name};\n"))),
        String::from_iter(needs.iter().map(|item| format!("    use exportable::{item};\n"))),
        format.name().to_uppercase(),
        modules.nested(),
    )
}
