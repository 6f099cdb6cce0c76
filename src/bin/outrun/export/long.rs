//! A long export: a solver, the fast reader and all that they import, as inline
//! modules. It has no comments, so that the sources can afford them.

use crate::export::sources::{code_lines, declared, gather, source};
use outrun::Format;

/// What the library's files import from the crate's root.
const ROOT_NAMES: [&str; 3] =
    ["format::judges::Format", "grid::{Grid, Position}", "solver::{Escape, Solver}"];

pub fn program(format: Format, path: &str) -> String {
    let solver = format!("solvers::{path}");
    let print = if format.prints_route() { "format::moves::moves" } else { "format::minutes::minutes" };
    let mut modules = Vec::new();
    [&solver, "submission::run", print]
        .into_iter()
        .chain(ROOT_NAMES)
        .for_each(|item| gather(item, &mut modules));

    let mut file = "// Builds with `rustc -O` from Rust 1.63, in any edition. The sources explain it.
#![allow(dead_code)]

"
    .to_owned();
    ROOT_NAMES.iter().for_each(|names| file += &format!("use crate::{names};\n"));
    let constant = format.name().to_uppercase();
    file += &format!("\nfn main() {{\n\tsubmission::run(Format::{constant}, {solver}, {print});\n}}\n");
    write_module("", source("mod").unwrap_or_default(), &modules, &mut file);
    file
}

/// Writes the module whose items' paths start with `prefix`. Of one that
/// nothing imports, only the submodules that are needed.
fn write_module(prefix: &str, text: &str, modules: &[String], file: &mut String) {
    let is_imported = modules.iter().any(|module| format!("{module}::") == prefix);
    for line in code_lines(text) {
        if let Some((name, is_private)) = declared(line) {
            let (child, below) = (format!("{prefix}{name}"), format!("{prefix}{name}::"));
            if modules.iter().any(|module| *module == child || module.starts_with(&below)) {
                *file += &format!("{}mod {name} {{\n", if is_private { "" } else { "\npub " });
                write_module(&below, source(&child).unwrap_or_default(), modules, file);
                *file += "}\n";
            }
        } else if is_imported {
            // Tabs, and no indent for the modules themselves, keep the file within the judges' limits.
            let code = line.trim_start_matches("    ").replace("crate::exportable::", "crate::");
            let depth = (line.len() - line.trim_start_matches("    ").len()) / 4;
            *file += &format!("{}{code}\n", "\t".repeat(depth));
        }
    }
}
