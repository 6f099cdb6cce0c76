//! A long export: a `main`, the user's solver if it is theirs, and the library's files that those need.

use crate::export::forms::Form;
use crate::export::own::Own;
use crate::export::sources::{Modules, OFFERED, ROOT};
use crate::export::syntax::{edited, tokens};
use outrun::Format;
use std::ops::Range;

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
        let mut modules = Modules::new(true);
        let uses_layers = ["Layer", "row_words", "block_words"].iter().any(|&word| own.mentions(word));
        let is_wanted = |name: &&str| *name != "Layer" || uses_layers;
        ROOT.iter().filter(|root| is_wanted(&root.0)).for_each(|(_, module)| modules.add(module));
        let library = library(format, modules, "Own::solver()").replace("crate::", "crate::outrun_export::");
        let library = format!(
            "#[allow(warnings)]\n{}mod outrun_export {{\n\
             /// This lets each module above say `outrun::`, as it does at home.\n\
             pub mod prelude {{\n    pub mod outrun {{\n        pub use crate::outrun_export::{{{}}};\n    }}\n}}\n\n\
             /// A line above gives it the function that makes the solver.\npub struct Own;\n\n\
             {}}} // mod outrun_export\n",
            own.allowances(),
            Vec::from_iter(OFFERED.into_iter().filter(is_wanted)).join(", "),
            with_macros_from_std(&library.replace("\nfn main()", "\npub fn main()")),
        );
        Long { own: format!("{code}\nfn main() {{\n    outrun_export::main()\n}}\n\n"), library, start: None }
    }

    /// The file, below its `title` of one line.
    pub fn text(&self, title: &str, form: Form) -> String {
        let (body, parts) =
            (format!("#![allow(unused)]\n\n{}{}", self.own, form.of(&self.library)), form.description());
        let Some(start) = &self.start else {
            return format!(
                "{title}\n// Build it with `rustc -C opt-level=3`, on edition 2021.\n// Your solver comes first. Then come {parts}.\n{body}"
            );
        };
        let head = format!("{title}\n// Build it with `rustc -C opt-level=3`, on Rust 1.63 or later, in any edition.\n// This is {parts}.\n");
        let starts_it = |line: &str| line.contains(&format!("mod {start} {{"));
        let line = head.lines().count() + 2 + body.lines().position(starts_it).unwrap_or(0);
        format!("{head}// Start reading at `mod {start}`, on line {line}.\n{body}")
    }
}

/// A user's `macro_rules! vec` reaches all the text below it, and must not take the place of std's in ours.
fn with_macros_from_std(library: &str) -> String {
    let is_call = |word: &Range<usize>| {
        let is_ours = || library.contains(&format!("macro_rules! {} ", &library[word.clone()]));
        let is_word = library[word.clone()].starts_with(char::is_alphabetic);
        is_word && ["!(", "!["].iter().any(|mark| library[word.end..].starts_with(mark)) && !is_ours()
    };
    let calls = tokens(library).into_iter().filter(is_call);
    edited(library, calls.map(|word| (word.start..word.start, "std::".to_owned())).collect())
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
