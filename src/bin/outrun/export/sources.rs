//! The library's source files, and which of them an item needs.

use include_dir::{include_dir, Dir};

static EXPORTABLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/exportable");
static OTHER_SOLVERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/solvers");

/// The text of a module below `exportable`, or of a solver that needs a crate.
pub fn source(module: &str) -> Option<&'static str> {
    let find = |folder: &'static Dir, path: &str| {
        [format!("{path}.rs"), format!("{path}/mod.rs")]
            .iter()
            .find_map(|file| folder.get_file(file)?.contents_utf8())
    };
    let path = module.replace("::", "/");
    find(&EXPORTABLE, &path).or_else(|| find(&OTHER_SOLVERS, path.strip_prefix("solvers/")?))
}

/// The module that `line` declares in another file, and whether it is private.
pub fn declared(line: &str) -> Option<(&str, bool)> {
    let (visibility, name) = line.strip_suffix(';')?.split_once("mod ")?;
    ["", "pub ", "pub(crate) "].contains(&visibility).then_some((name, visibility.is_empty()))
}

/// Adds the module that holds `item`, its private submodules, and all that they import.
pub fn gather(item: &str, modules: &mut Vec<String>) {
    let mut parents = item.rmatch_indices("::").map(|(end, _)| &item[..end]);
    let Some((module, text)) = parents.find_map(|module| Some((module, source(module)?))) else { return };
    if modules.iter().any(|known| known == module) {
        return;
    }
    modules.push(module.to_owned());
    for line in text.lines() {
        if let Some(import) = line.strip_prefix("use crate::exportable::") {
            gather(import, modules);
        } else if let Some(import) = line.strip_prefix("use self::") {
            gather(&format!("{module}::{import}"), modules);
        } else if let Some((child, true)) = declared(line) {
            gather(&format!("{module}::{child}::*"), modules);
        }
    }
}

/// The lines that are neither blank nor a comment.
pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"))
}

/// The code of the solver at `path` and of what it builds on, less the grid that all share.
pub fn own_code(path: &str) -> String {
    let mut modules = Vec::new();
    gather(&format!("solvers::{path}"), &mut modules);
    let texts =
        modules.iter().filter(|module| !module.starts_with("grid")).filter_map(|module| source(module));
    texts.flat_map(code_lines).flat_map(|line| [line, "\n"]).collect()
}
