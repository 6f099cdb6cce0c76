//! A back end as one std-only file: the library's own sources, found by
//! following their `use` lines and wrapped in modules of the same names.

use crate::solvers::{BackEnd, Export, REGISTRY};
use crate::Format;
use anyhow::{bail, Result};
use include_dir::{include_dir, Dir};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

impl BackEnd {
    pub(crate) fn is_exportable(&self) -> bool {
        matches!(self.export, Export::As(_))
    }
}

/// The names of the back ends that can be exported.
pub fn exportable() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().filter(|back_end| back_end.is_exportable()).map(|back_end| back_end.solver.name())
}

pub fn command(format: Format, solver: &str) -> String {
    format!("outrun export --format {format} --solver {solver}")
}

pub fn export(format: Format, solver: &str) -> Result<String> {
    let path = match REGISTRY
        .iter()
        .find(|back_end| back_end.solver.name() == solver)
        .map(|found| &found.export)
    {
        Some(Export::As(path)) => format!("solvers::{path}"),
        Some(Export::Never { because, nearest }) => {
            bail!("{solver} cannot be exported: {because}, which a judge does not offer. The nearest that can is {nearest}")
        }
        None => bail!("there is no solver named {solver}"),
    };
    let print = if format.prints_route { "format::moves::moves" } else { "format::minutes::minutes" };
    let mut modules = Vec::new();
    for root in [&path, "submission::run", print] {
        gather(root, &mut modules);
    }

    let mut file = format!(
        "// `{command}`, version {version}.
// MIT OR Apache-2.0. Builds with `rustc -O`, edition 2018 or 2021, from Rust 1.63.
#![allow(dead_code)]
#![no_main]

// A C entry point skips Rust's start-up, which a run this short would notice.
#[no_mangle]
pub extern \"C\" fn main() -> i32 {{
    let format = format::judges::Format::{constant};
    submission::run(format, {path}, {print})
}}
",
        command = command(format, solver),
        version = env!("CARGO_PKG_VERSION"),
        constant = format.name.to_uppercase(),
    );
    write_children("", &modules, &mut file);
    Ok(file)
}

fn source(module: &str) -> Option<&'static str> {
    let path = module.replace("::", "/");
    [format!("{path}.rs"), format!("{path}/mod.rs")]
        .iter()
        .find_map(|file| SOURCES.get_file(file)?.contents_utf8())
}

/// Adds the module that holds `item`, then all that it imports.
fn gather(item: &str, modules: &mut Vec<String>) {
    let mut parents = item.rmatch_indices("::").map(|(end, _)| &item[..end]);
    let Some((module, text)) = parents.find_map(|module| Some((module, source(module)?))) else { return };
    if modules.iter().any(|known| known == module) {
        return;
    }
    modules.push(module.to_owned());
    for line in text.lines() {
        if let Some(import) = line.strip_prefix("use crate::") {
            gather(import, modules);
        } else if let Some(import) = line.strip_prefix("use self::") {
            gather(&format!("{module}::{import}"), modules);
        }
    }
}

/// Writes the modules under `prefix`, in the order they were met: the solver
/// first.
fn write_children(prefix: &str, modules: &[String], file: &mut String) {
    let mut written = Vec::new();
    for name in modules.iter().filter_map(|module| module.strip_prefix(prefix)?.split("::").next()) {
        if written.contains(&name) {
            continue;
        }
        written.push(name);
        let module = format!("{prefix}{name}");
        *file += &format!("\npub mod {name} {{\n");
        // Of a parent that nothing imports, only the introduction is needed.
        let is_needed = |line: &&str| modules.contains(&module) || line.starts_with("//!");
        let is_declaration = |line: &&str| line.starts_with("pub(crate) mod ") && line.ends_with(';');
        let lines = source(&module)
            .unwrap_or_default()
            .lines()
            .filter(is_needed)
            .filter(|line| !is_declaration(line));
        *file += &lines.map(with_tabs).collect::<String>().replace("\n\n\n", "\n\n");
        write_children(&format!("{module}::"), modules, file);
        *file += &format!("}} // {module}\n");
    }
}

/// Tabs, and no indent for the modules themselves, keep the file within the
/// judges' size limits with all its comments.
fn with_tabs(line: &str) -> String {
    let levels = (line.len() - line.trim_start_matches("    ").len()) / 4;
    format!("{}{}\n", "\t".repeat(levels), &line[4 * levels..])
}
