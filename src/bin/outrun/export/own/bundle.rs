//! The user's files as one text, with each `mod x;` filled in.

use crate::export::own::cfg;
use crate::export::syntax::{bytes, flattened};
use crate::text::note;
use anyhow::{anyhow, bail, ensure, Context, Result};
use outrun::internal::text::printable;
use std::io::Read;
use std::path::{Path, PathBuf};
use syn::{Expr, ExprLit, Item, ItemMod, Lit, Meta};

/// Of brackets and module files together.
const MOST_DEPTH: usize = 256;

pub struct Bundle {
    pub code: String,
    /// The line on which each stretch of `code` starts, and the file and line that it is from.
    pub stretches: Vec<(usize, String, usize)>,
    bytes_read: usize,
    most_bytes: usize,
}

/// Where the modules of a module are looked for.
struct Folders {
    /// What a `#[path]` starts from.
    of_paths: PathBuf,
    of_names: Vec<PathBuf>,
}

impl Bundle {
    pub fn read(path: &Path, most_bytes: usize) -> Result<Bundle> {
        let mut bundle = Bundle { code: String::new(), stretches: Vec::new(), bytes_read: 0, most_bytes };
        // A crate's root keeps its modules beside it, and any other file in a folder of its name. This may be either.
        let of_names = vec![path.with_file_name(""), path.with_extension("")];
        bundle.add_file(path, &Folders { of_paths: path.with_file_name(""), of_names }, 0)?;
        Ok(bundle)
    }

    pub fn line_of(&self, byte: usize) -> usize {
        1 + self.code[..byte].matches('\n').count()
    }

    /// The user's file and line for a line of the code.
    pub fn place(&self, line: usize) -> String {
        let (start, file, first) = self.stretches.iter().rfind(|it| it.0 <= line).expect("one starts at 1");
        format!("{file}, line {}", first + line - start)
    }

    fn add_file(&mut self, path: &Path, folders: &Folders, depth: usize) -> Result<()> {
        let name = printable(&path.to_string_lossy());
        let code = self.text_of(path, &name)?;
        let mut copied = 0;
        self.stretches.push((self.line_of(self.code.len()), name.clone(), 1));
        for (module, path, folders) in folders.files_of(&parse(&code, &name, depth)?.items, &name)? {
            let semicolon = bytes(&module.semi);
            self.code += &code[std::mem::replace(&mut copied, semicolon.end)..semicolon.start];
            self.code += " {\n";
            self.add_file(&path, &folders, depth + 1)?;
            self.code += "\n}";
            self.stretches.push((
                self.line_of(self.code.len()),
                name.clone(),
                module.ident.span().end().line,
            ));
        }
        self.code += &code[copied..];
        Ok(())
    }

    fn text_of(&mut self, path: &Path, name: &str) -> Result<String> {
        let (mut bytes, limit) = (Vec::new(), self.most_bytes);
        // UTF-16 has two bytes for one.
        let most = (limit as u64).saturating_mul(2).saturating_add(4);
        let read = std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {name}"))?;
        let (code, _, is_broken) = encoding_rs::UTF_8.decode(&bytes);
        // As rustc does. So the export is the same from any checkout.
        let code = code.replace("\r\n", "\n");
        self.bytes_read += code.len();
        ensure!(
            self.bytes_read <= limit,
            "with {name}, your code alone is past the limit of {limit} bytes; --max-bytes sets another"
        );
        if let Some((before, _)) = code.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_broken) {
            bail!("{name}, line {}: this is not Rust: it is not UTF-8", 1 + before.matches('\n').count());
        }
        // Only an export's first line could be a shebang.
        Ok(if code.starts_with("#!/") { format!("// {code}") } else { code })
    }
}

/// `depth` is that of the `mod` that names the file.
fn parse(code: &str, name: &str, depth: usize) -> Result<syn::File> {
    let refusal =
        |span: proc_macro2::Span, cause: &str| anyhow!("{name}, line {}: {cause}", span.start().line);
    let tokens: proc_macro2::TokenStream = code.parse().map_err(|error: proc_macro2::LexError| {
        refusal(error.span(), "this is not Rust, or a bracket or quote is unmatched")
    })?;
    if let Some((tree, _)) = flattened(tokens.clone()).find(|(_, inner)| depth + inner > MOST_DEPTH) {
        return Err(refusal(
            tree.span(),
            &format!("brackets and modules are nested more than {MOST_DEPTH} deep"),
        ));
    }
    syn::parse2(tokens).map_err(|error| refusal(error.span(), &format!("error: {error}")))
}

impl Folders {
    /// The modules among `items` that a judge would look for in files, in order. A missing one is left for rustc.
    fn files_of(&self, items: &[Item], file: &str) -> Result<Vec<(ItemMod, PathBuf, Folders)>> {
        let mut found = Vec::new();
        for item in items {
            let Item::Mod(module) = item else { continue };
            if cfg::turn_off(&module.attrs, Some(false)) {
                continue;
            }
            let name = module.ident.to_string().replace("r#", "");
            let place = format!("{file}, line {}: `mod {name};`", module.ident.span().start().line);
            let path = path_of(module, &place)?.map(|path| self.of_paths.join(path));
            let homes =
                path.clone().map_or(self.of_names.iter().map(|it| it.join(&name)).collect(), |it| vec![it]);
            if let Some((_, items)) = &module.content {
                let of_paths = homes.iter().find(|home| home.is_dir()).unwrap_or(&homes[0]).clone();
                found.extend(Folders { of_paths, of_names: homes }.files_of(items, file)?);
                continue;
            }
            let in_folder =
                |home: PathBuf| [home.with_extension("rs"), home.join("mod.rs")].map(|it| (it, home.clone()));
            let possible = match path {
                Some(file) => vec![(file.clone(), file.with_file_name(""))],
                None => homes.into_iter().flat_map(in_folder).collect(),
            };
            let warn = |text: String| note(&printable(&format!("warning: {place} {text}")));
            let mut present = possible.iter().filter(|(file, _)| file.is_file());
            let Some((file, home)) = present.next().cloned() else {
                warn(format!("is not inlined, since there is no {}", possible[0].0.display()));
                continue;
            };
            present.for_each(|(other, _)| {
                warn(format!("is taken from {}, and not {}", file.display(), other.display()))
            });
            let folders = Folders { of_paths: file.with_file_name(""), of_names: vec![home] };
            found.push((module.clone(), file, folders));
        }
        Ok(found)
    }
}

fn path_of(module: &ItemMod, place: &str) -> Result<Option<String>> {
    for attribute in &module.attrs {
        match &attribute.meta {
            Meta::NameValue(pair) if pair.path.is_ident("path") => {
                if let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = &pair.value {
                    return Ok(Some(path.value()));
                }
            }
            Meta::List(list) if list.path.is_ident("cfg_attr") => {
                let parts = cfg::arguments(list);
                let sets_path = parts.iter().any(|part| part.path().is_ident("path"));
                ensure!(
                    !sets_path || cfg::holds(&parts[0], Some(false)) == Some(false),
                    "{place} has a `path` under `cfg_attr`. Write one `mod` for each `cfg` instead"
                );
            }
            _ => {}
        }
    }
    Ok(None)
}
