//! The user's file with its `mod x;` files inside it, and the way back from a byte to a file and line.

use crate::export::own::survey::is_for_tests;
use crate::export::syntax::bytes;
use anyhow::{anyhow, bail, Context, Error, Result};
use outrun::bench::text::printable;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use syn::{Item, ItemMod};

/// Far past any judge's limit.
const MOST_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub struct Text {
    pub code: String,
    pub files: Vec<PathBuf>,
    /// Where each stretch of `code` starts, and the file and line that it is from.
    stretches: Vec<(usize, String, usize)>,
}

impl Text {
    pub fn read(path: &Path) -> Result<Text> {
        let mut text = Text::default();
        // A crate's root keeps its modules beside it, and any other file in a folder of its name.
        text.append(path, &[path.with_file_name(""), path.with_extension("")])?;
        Ok(text)
    }

    /// Such as `src/lib.rs, line 7`.
    pub fn place(&self, byte: usize) -> String {
        let (start, file, line) =
            self.stretches.iter().rfind(|stretch| stretch.0 <= byte).expect("one starts at 0");
        format!("{file}, line {}", line + self.code[*start..byte].matches('\n').count())
    }

    pub fn error(&self, byte: usize, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.place(byte))
    }

    fn append(&mut self, path: &Path, folders: &[PathBuf]) -> Result<()> {
        let name = printable(&path.to_string_lossy());
        let code = decode(path, &name)?;
        self.files.push(path.to_owned());
        let file = syn::parse_file(&code).map_err(|error| {
            anyhow!("{name}, line {}: this is not Rust: {error}", error.span().start().line)
        })?;
        let (mut declared, mut done) = (Vec::new(), 0);
        find_declarations(&file.items, Path::new(""), &mut declared);
        let line_of = |byte: usize| 1 + code[..byte].matches('\n').count();
        for (module, inner) in declared {
            let (semicolon, ident) = (bytes(module).end - 1, &module.ident);
            let refusal = format!("{name}, line {}: `mod {ident};` cannot be inlined", line_of(semicolon));
            if module.attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
                bail!("{refusal}: it has a `#[path]`");
            }
            let homes = folders.iter().map(|folder| folder.join(&inner));
            let files = Vec::from_iter(homes.flat_map(|home| {
                [home.with_extension("rs"), home.join("mod.rs")].map(|file| (file, home.clone()))
            }));
            let Some((file, home)) = files.iter().find(|(file, _)| file.is_file()) else {
                bail!("{refusal}: there is no {} or {}", files[0].0.display(), files[1].0.display());
            };
            self.push(&name, line_of(done), &format!("{} {{\n", &code[done..semicolon]));
            self.append(file, std::slice::from_ref(home))?;
            self.code += "\n}";
            done = semicolon + 1;
        }
        self.push(&name, line_of(done), &code[done..]);
        Ok(())
    }

    fn push(&mut self, file: &str, line: usize, code: &str) {
        self.stretches.push((self.code.len(), file.to_owned(), line));
        self.code += code;
    }
}

/// Each `mod x;` that is not for tests, with its path below the file's own folder.
fn find_declarations<'a>(items: &'a [Item], parent: &Path, found: &mut Vec<(&'a ItemMod, PathBuf)>) {
    for item in items.iter().filter(|item| !is_for_tests(item)) {
        let Item::Mod(module) = item else { continue };
        let path = parent.join(module.ident.to_string().trim_start_matches("r#"));
        match &module.content {
            Some((_, items)) => find_declarations(items, &path, found),
            None => found.push((module, path)),
        }
    }
}

fn decode(path: &Path, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if read.with_context(|| format!("cannot read {name}"))? as u64 > MOST_BYTES {
        bail!("{name} has more than {} MB, which no judge takes", MOST_BYTES >> 20);
    }
    let (code, _, is_broken) = encoding_rs::UTF_8.decode(&bytes);
    if let Some((before, _)) = code.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_broken) {
        bail!("{name}, line {}: this is not Rust: it is not UTF-8", 1 + before.matches('\n').count());
    }
    // Only a crate's first line may be a shebang.
    Ok(if code.starts_with("#!/") { format!("// {code}") } else { code.into_owned() })
}
