//! One of the user's files, and where its modules are.

use crate::export::own::items::{flattened, holds, inside, is, Item};
use crate::text::note;
use anyhow::{bail, ensure, Context, Result};
use outrun::bench::text::printable;
use proc_macro2::{Span, TokenStream, TokenTree};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Far past any judge's limit.
const MOST_BYTES: u64 = 4 << 20;
/// Of brackets and module files together.
const MOST_DEPTH: usize = 256;

pub struct File {
    pub name: String,
    pub code: String,
    /// How much of the code is in the bundle.
    pub copied: usize,
}

impl File {
    pub fn read(path: &Path) -> Result<File> {
        let (name, mut bytes) = (printable(&path.to_string_lossy()), Vec::new());
        let read =
            std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        if read.with_context(|| format!("cannot read {name}"))? as u64 > MOST_BYTES {
            bail!("{name} has more than {} MB, which no judge takes", MOST_BYTES >> 20);
        }
        let (code, _, is_broken) = encoding_rs::UTF_8.decode(&bytes);
        if let Some((before, _)) = code.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_broken) {
            bail!("{name}, line {}: this is not Rust: it is not UTF-8", 1 + before.matches('\n').count());
        }
        // Only an export's first line could be a shebang.
        let code = if code.starts_with("#!/") { format!("// {code}") } else { code.into_owned() };
        Ok(File { name, code, copied: 0 })
    }

    /// `depth` is that of the `mod` that names it.
    pub fn tokens(&self, depth: usize) -> Result<Vec<TokenTree>> {
        let trees = match self.code.parse::<TokenStream>() {
            Ok(stream) => Vec::from_iter(stream),
            Err(error) => {
                bail!("{}: this is not Rust, or a bracket or quote is unmatched", self.place(error.span()))
            }
        };
        if let Some((tree, _)) = flattened(&trees).find(|(_, inner)| depth + inner > MOST_DEPTH) {
            bail!("{}: brackets and modules are nested more than {MOST_DEPTH} deep", self.place(tree.span()));
        }
        Ok(trees)
    }

    /// Such as `src/lib.rs, line 7`.
    pub fn place(&self, span: Span) -> String {
        format!("{}, line {}", self.name, span.start().line)
    }
}

/// Where the modules of a module are looked for.
#[derive(Clone)]
pub struct Folders {
    /// What a `#[path]` starts from.
    of_paths: PathBuf,
    of_names: Vec<PathBuf>,
}

impl Folders {
    /// A crate's root keeps its modules beside it, and any other file in a folder of its name. This may be either.
    pub fn of_top(file: &Path) -> Folders {
        Folders {
            of_paths: file.with_file_name(""),
            of_names: vec![file.with_file_name(""), file.with_extension("")],
        }
    }

    /// Those of `mod name { .. }`.
    pub fn inline(&self, module: &Item, name: &str) -> Folders {
        let of_names = match path_of(module) {
            Some(path) => vec![self.of_paths.join(path)],
            None => self.of_names.iter().map(|folder| folder.join(name)).collect(),
        };
        let of_paths = of_names.iter().find(|folder| folder.is_dir()).unwrap_or(&of_names[0]).clone();
        Folders { of_paths, of_names }
    }

    /// The file of `mod name;`, and its own folders. Whether a missing one matters is for rustc to say.
    pub fn find(&self, module: &Item, name: &str, place: &str) -> Result<Option<(PathBuf, Folders)>> {
        let may_set_path = |list: Vec<TokenTree>| {
            list.iter().any(|word| is(word, "path")) && holds(&list, Some(false)) != Some(false)
        };
        ensure!(
            !module.attribute("cfg_attr").any(|list| may_set_path(inside(&list))),
            "{place}: `mod {name};` has a `path` under `cfg_attr`. Write one `mod` for each `cfg` instead"
        );
        let in_folder =
            |home: PathBuf| [home.with_extension("rs"), home.join("mod.rs")].map(|it| (it, home.clone()));
        let possible = match path_of(module).map(|path| self.of_paths.join(path)) {
            Some(file) => vec![(file.clone(), file.with_file_name(""))],
            None => self.inline(module, name).of_names.into_iter().flat_map(in_folder).collect(),
        };
        let warn = |text: String| note(&printable(&format!("warning: {place}: `mod {name};` {text}")));
        let mut found = possible.iter().filter(|(file, _)| file.is_file());
        let Some((file, home)) = found.next() else {
            warn(format!("is not inlined, since there is no {}", possible[0].0.display()));
            return Ok(None);
        };
        found.for_each(|(other, _)| {
            warn(format!("is taken from {}, and not {}", file.display(), other.display()))
        });
        Ok(Some((file.clone(), Folders { of_paths: file.with_file_name(""), of_names: vec![home.clone()] })))
    }
}

fn path_of(module: &Item) -> Option<String> {
    let literal = module.attribute("path").next()?;
    syn::parse2::<syn::LitStr>(literal.into()).ok().map(|path| path.value())
}
