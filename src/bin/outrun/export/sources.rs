//! The library's source files, and which of them an item needs.

use crate::export::forms::without_comments;
use crate::export::syntax::{bytes, edited, imports, parse, without_method};
use include_dir::{include_dir, Dir};
use syn::visit::Visit;
use syn::{Item, ItemMod, ItemUse, Visibility};

/// In the order to read them.
static FOLDERS: [(&str, Dir); 5] = [
    ("grid", include_dir!("$CARGO_MANIFEST_DIR/src/grid")),
    ("vector", include_dir!("$CARGO_MANIFEST_DIR/src/vector")),
    ("solvers", include_dir!("$CARGO_MANIFEST_DIR/src/solvers")),
    ("route", include_dir!("$CARGO_MANIFEST_DIR/src/route")),
    ("format", include_dir!("$CARGO_MANIFEST_DIR/src/format")),
];

/// What the library's root offers, and the module that each is from.
pub const ROOT: [(&str, &str); 7] = [
    ("Direction", "grid::direction"),
    ("Escape", "solvers::solver"),
    ("Format", "format::judges"),
    ("Grid", "grid"),
    ("Layer", "grid::layers"),
    ("Position", "grid"),
    ("Solver", "solvers::solver"),
];

/// The module of a name that the root offers.
pub fn home_of(name: &str) -> Option<&'static str> {
    ROOT.iter().find(|root| root.0 == name).map(|root| root.1)
}

/// Those that a user's solver may use.
pub const OFFERED: [&str; 6] = ["Direction", "Escape", "Grid", "Layer", "Position", "Solver"];

/// The text of one of the library's modules. The empty name is its root.
fn source(module: &str) -> Option<String> {
    if module.is_empty() {
        return Some(FOLDERS.iter().map(|(name, _)| format!("mod {name};\n")).collect());
    }
    let (top, path) = module.split_once("::").unwrap_or((module, ""));
    let (folder, path) = (&FOLDERS.iter().find(|folder| folder.0 == top)?.1, path.replace("::", "/"));
    let files = [format!("{path}.rs"), format!("{path}/mod.rs")];
    let text =
        files.iter().find_map(|file| folder.get_file(file.trim_start_matches('/'))?.contents_utf8())?;
    Some(text.replace("\r\n", "\n"))
}

/// The modules that `file` declares and keeps in other files.
fn declared(file: &syn::File) -> impl Iterator<Item = &ItemMod> {
    file.items.iter().filter_map(|item| match item {
        Item::Mod(module) if module.content.is_none() => Some(module),
        _ => None,
    })
}

fn child(module: &str, name: &impl ToString) -> String {
    if module.is_empty() {
        name.to_string()
    } else {
        format!("{module}::{}", name.to_string())
    }
}

/// Every path in a file, imported or written out.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.0.extend(imports(item));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

/// Some of the library's modules.
pub struct Modules {
    names: Vec<String>,
    keeps_routes: bool,
}

impl Modules {
    /// Without routes, no solver has `solve_with_route`, or needs what that names.
    pub fn new(keeps_routes: bool) -> Modules {
        Modules { names: Vec::new(), keeps_routes }
    }

    pub fn text(&self, module: &str) -> Option<String> {
        source(module)
            .map(|text| if self.keeps_routes { text } else { without_method(&text, "solve_with_route") })
    }

    /// Adds the module that holds `item`, its private submodules, and all that they name.
    pub fn add(&mut self, item: &str) {
        let parents = item.rmatch_indices("::").map(|(end, _)| &item[..end]);
        let found = [item].into_iter().chain(parents).find_map(|module| Some((module, self.text(module)?)));
        let Some((module, text)) = found.filter(|(module, _)| !self.has(module)) else { return };
        self.names.push(module.to_owned());
        let (file, mut paths) = (parse(&text), Paths::default());
        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        for private in declared(&file).filter(|declared| matches!(declared.vis, Visibility::Inherited)) {
            self.add(&child(module, &private.ident));
        }
        paths.visit_file(&file);
        for path in &paths.0 {
            match &Vec::from_iter(path.iter().map(String::as_str))[..] {
                ["crate", rest @ ..] if !rest.is_empty() => {
                    self.add(home_of(rest[0]).unwrap_or(&rest.join("::")))
                }
                ["self", rest @ ..] if !rest.is_empty() => self.add(&child(module, &rest.join("::"))),
                ["super", rest @ ..] => self.add(&child(parent, &rest.join("::"))),
                [first, _, ..] if declared(&file).any(|inner| inner.ident == first) => {
                    self.add(&child(module, &path.join("::")))
                }
                _ => {}
            }
        }
    }

    pub fn has(&self, module: &str) -> bool {
        self.names.iter().any(|known| known == module)
    }

    /// The modules as one text, nested as they are in the library. A file comes before its submodules, which keep their order.
    pub fn nested(mut self) -> String {
        // A module that only holds others has code of its own too.
        let mut index = 0;
        while let Some(module) = self.names.get(index).cloned() {
            module.rsplit_once("::").into_iter().for_each(|(parent, _)| self.add(parent));
            index += 1;
        }
        self.inside("")
    }

    fn inside(&self, module: &str) -> String {
        let text = self.text(module).unwrap_or_default();
        let (file, mut children, mut cuts) = (parse(&text), Vec::new(), Vec::new());
        for declaration in declared(&file) {
            let (range, name) = (bytes(declaration), child(module, &declaration.ident));
            let is_within = |known: &String| *known == name || known.starts_with(&format!("{name}::"));
            let head = &text[range.start..range.end - ";".len()];
            children.extend(self.names.iter().any(is_within).then_some((head, name)));
            let line_ends = text[range.end..].bytes().take_while(|&byte| byte == b'\n').count();
            cuts.push((range.start..range.end + line_ends, String::new()));
        }
        let inline =
            |(head, name): &(_, String)| format!("\n{head} {{\n{}}} // mod {name}\n", self.inside(name));
        format!("{}\n{}", edited(&text, cuts).trim_end(), String::from_iter(children.iter().map(inline)))
    }
}

/// The lines of code of the solver at `path` and of what it builds on, less the grid and the trait that all share.
pub fn own_code(path: &str) -> String {
    let mut modules = Modules::new(false);
    let shared = ["grid", "grid::layers", "grid::layout", "grid::direction", "solvers::solver"];
    modules.names.extend(shared.map(String::from));
    // `tiles` and `adaptive` only fall back on it.
    modules.names.extend((!path.starts_with("queue")).then(|| "solvers::queue".to_owned()));
    let first = modules.names.len();
    modules.add(&format!("solvers::{path}"));
    let code = String::from_iter(
        modules.names[first..]
            .iter()
            .filter_map(|module| modules.text(module))
            .map(|text| without_comments(&text, false)),
    );
    code.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}
