//! A long export: a solver, the fast reader and all that they import, as inline
//! modules. It has no comments, so that the sources can afford them.

use crate::export::sources::{code_lines, declared, gather, source};
use crate::export::trim::{squeezed, without_unused};
use outrun::Format;

/// The body of `main`, and the homes of what the library's files import from the crate's root.
const ALWAYS: [&str; 4] = ["submission", "format::judges", "grid", "solver"];
/// With the first line, 60,000: the tightest judge takes 65,536, and line ends may double on the way.
const MOST_BYTES: usize = 59_900;

pub fn program(format: Format, path: &str) -> String {
    let mut modules = Vec::new();
    gather(&format!("solvers::{path}"), &mut modules);
    let route = if modules.iter().any(|module| module == "solvers::tiles") { "route" } else { "plain_route" };
    let (print, needs) = match format.prints_route() {
        true => (format!("moves(format, grid, escape, {route})"), vec!["format::moves", route]),
        false => ("minutes(format, escape)".to_owned(), vec!["format::minutes"]),
    };
    needs.iter().chain(&ALWAYS).for_each(|module| gather(&format!("{module}::*"), &mut modules));

    let (constant, solver) = (format.name().to_uppercase(), path.rsplit("::").next().unwrap_or(path));
    let mut code = format!(
        "#![allow(unused)]\nfn main() {{\n\tlet format = Format::{constant};\n\t\
         submission::run(format, {solver}, |grid, escape| {print});\n}}\n"
    );
    // Every module sees every other's items, in place of its own imports, which would be a twentieth of the file.
    for module in modules.iter().filter(|module| !is_private(module)) {
        let name = module.rsplit("::").next().unwrap_or(module);
        write_module(name, module, &mut code);
        code += &format!("use {name}::*;\n");
    }

    let code = without_unused(&code);
    let intro = "// For `rustc -O`, from 1.63, in any edition. The sources explain it.\n";
    match intro.len() + code.len() {
        ..=MOST_BYTES => format!("{intro}{code}"),
        _ => format!("{intro}// `rustfmt` puts back the spaces.\n{}", squeezed(&code)),
    }
}

fn is_private(module: &str) -> bool {
    let parent = module.rsplit_once("::").and_then(|(parent, name)| Some((source(parent)?, name)));
    parent.is_some_and(|(text, name)| text.lines().any(|line| declared(line) == Some((name, true))))
}

/// With its private submodules inside it.
fn write_module(name: &str, module: &str, code: &mut String) {
    let text = source(module).unwrap_or_default();
    let (attributes, lines): (Vec<_>, Vec<_>) = code_lines(text).partition(|line| line.starts_with("#!["));
    *code += &format!(
        "mod {name} {{\n{}use crate::*;\n",
        String::from_iter(attributes.iter().flat_map(|line| [line, "\n"]))
    );
    let mut is_in_import = false;
    for line in lines {
        let child = line.strip_prefix("use self::").and_then(|path| path.split("::").next());
        let is_public_child = child.is_some_and(|child| !is_private(&format!("{module}::{child}")));
        is_in_import |= (line.starts_with("use crate::") && !names_private(line)) || is_public_child;
        match declared(line) {
            _ if is_in_import => is_in_import = !line.ends_with(';'),
            Some((child, true)) => write_module(child, &format!("{module}::{child}"), code),
            Some((_, false)) => {}
            // Within one crate, small functions are inlined without the hint.
            None if line.trim() == "#[inline]" => {}
            None => {
                let rest = line.trim_start_matches("    ");
                *code += &format!(
                    "{}{}\n",
                    "\t".repeat((line.len() - rest.len()) / 4),
                    rest.replace("pub(crate)", "pub").replace("crate::exportable::", "crate::")
                );
            }
        }
    }
    *code += "}\n";
}

/// Whether an import is from a private module, whose items the other modules do not see.
fn names_private(import: &str) -> bool {
    let path = import.trim_start_matches("use crate::exportable::");
    path.match_indices("::").any(|(end, _)| is_private(&path[..end]))
}
