//! The user's files as one text, with the few edits that `docs/own-solver.md` lists.

use crate::export::own::file::{File, Folders};
use crate::export::own::items::{extent, flattened, holds, inside, is, is_block, items, Item};
use crate::text::note;
use anyhow::{ensure, Result};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A glob, so that it gives way to any `outrun` of the module's own.
const PRELUDE: &str = "\n#[allow(unused)] use crate::outrun_export::prelude::*;";
/// Attributes of a crate that would keep our part from building.
const NOT_FOR_A_PROGRAM: [&str; 4] = ["crate_type", "no_implicit_prelude", "no_main", "no_std"];

#[derive(Default)]
pub struct Bundle {
    pub code: String,
    pub files: Vec<PathBuf>,
    /// Each `impl` of a trait for a type.
    pub impls: Vec<Impl>,
    /// Each word that is compiled, and how often it could mean an import.
    pub words: HashMap<String, usize>,
    /// What follows each `use` of the root, and how far that has moved.
    pub root_imports: Vec<(Vec<TokenTree>, usize)>,
    /// What `use .. Solver as X` calls the trait.
    pub aliases: Vec<String>,
    pub unit_structs: Vec<String>,
    /// An `#[allow]` for each list of lints that the root denies.
    pub allowances: String,
    /// The line on which each stretch of `code` starts, and the file and line that it is from.
    pub stretches: Vec<(usize, String, usize)>,
    bytes_read: usize,
    most_bytes: usize,
}

pub struct Impl {
    pub of: String,
    pub for_type: String,
    pub place: String,
    /// Where its module ends in the code, or 0 until it has.
    pub module_end: usize,
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    folders: &'a Folders,
    depth: usize,
    is_in_macro: bool,
}

impl Bundle {
    pub fn read(path: &Path, most_bytes: usize) -> Result<Bundle> {
        let mut bundle = Bundle { most_bytes, ..Bundle::default() };
        bundle.add_file(path, Scope { folders: &Folders::of_top(path), depth: 0, is_in_macro: false })?;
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

    fn add_file(&mut self, path: &Path, scope: Scope) -> Result<()> {
        let (mut file, first_impl, limit) = (File::read(path)?, self.impls.len(), self.most_bytes);
        self.bytes_read += file.code.len();
        ensure!(
            self.bytes_read <= limit,
            "with {}, your code alone is past the limit of {limit} bytes; --max-bytes sets another",
            file.name
        );
        self.files.push(path.to_owned());
        self.stretches.push((self.line_of(self.code.len()), file.name.clone(), 1));
        let (trees, end) = (file.tokens(scope.depth)?, file.code.len());
        self.add_items(&mut file, &trees, scope)?;
        self.end_module(&mut file, end, first_impl);
        Ok(())
    }

    /// Copies the file up to `range`, and puts `new` in the place of that.
    fn replace(&mut self, file: &mut File, range: Range<usize>, new: &str) {
        self.code += &file.code[std::mem::replace(&mut file.copied, range.end)..range.start];
        self.code += new;
    }

    fn end_module(&mut self, file: &mut File, end: usize, first_impl: usize) {
        self.replace(file, end..end, PRELUDE);
        let open = self.impls[first_impl..].iter_mut().filter(|each| each.module_end == 0);
        open.for_each(|each| each.module_end = self.code.len());
        self.code += "\n";
    }

    fn add_items(&mut self, file: &mut File, trees: &[TokenTree], scope: Scope) -> Result<()> {
        for item in items(trees).filter(|item| !item.is_off(None)) {
            if scope.depth == 0 && item.starts_with(&["fn", "main"]) {
                let start = extent(item.body).start;
                self.replace(file, start..start, "#[cfg(any())] ");
                continue;
            }
            if scope.depth == 0 && item.body.is_empty() {
                self.add_crate_attribute(file, item.attributes);
            }
            warn_of_features(file, item.attributes);
            if !item.is_off(Some(false)) {
                self.add_item(file, &item, scope)?;
            }
        }
        Ok(())
    }

    /// These now reach our part too, which has `unsafe` and needs std.
    fn add_crate_attribute(&mut self, file: &mut File, attribute: &[TokenTree]) {
        let tokens = Vec::from_iter(flattened(attribute).map(|(tree, _)| tree));
        if tokens.iter().any(|word| NOT_FOR_A_PROGRAM.iter().any(|name| is(word, name))) {
            let comment = format!("/* {} */", &file.code[extent(attribute)]);
            return self.replace(file, extent(attribute), &comment);
        }
        for pair in tokens.windows(2).filter(|pair| is(&pair[0], "forbid") || is(&pair[0], "deny")) {
            self.replace(file, extent(&pair[..1]), "deny");
            self.allowances += &format!("#[allow{}]\n", &file.code[extent(&pair[1..])]);
        }
    }

    fn add_item(&mut self, file: &mut File, item: &Item, scope: Scope) -> Result<()> {
        match item.head() {
            [word, .., _, end] if is(word, "mod") && (is(end, ";") || is_block(end)) => {
                return self.add_module(file, item, scope)
            }
            // Its last token but one is its name, or the end of its parameters.
            all @ [word, name, .., end] if is(word, "struct") && is(end, ";") => {
                let has_fields = matches!(all[all.len() - 2], TokenTree::Group(_));
                self.unit_structs.extend((!has_fields).then(|| name.to_string()))
            }
            [word, rest @ .., _] if is(word, "impl") && !scope.is_in_macro => {
                self.impls.extend(impl_of(file, rest))
            }
            [word, tree @ .., _] if is(word, "use") && scope.depth == 0 && !tree.is_empty() => {
                self.root_imports.push((tree.to_vec(), self.code.len().wrapping_sub(file.copied)))
            }
            head if item.starts_with(&["extern", "crate", "outrun"]) => {
                self.replace(file, extent(&head[..2]), "use")
            }
            _ => {}
        }
        self.add_tokens(file, item.body, scope)
    }

    fn add_module(&mut self, file: &mut File, item: &Item, scope: Scope) -> Result<()> {
        let [.., name, end] = item.body else { return Ok(()) };
        let (name, last) = (name.to_string().replace("r#", ""), extent(item.body).end - 1);
        let (scope, first_impl) = (Scope { depth: scope.depth + 1, ..scope }, self.impls.len());
        if is_block(end) {
            self.add_items(
                file,
                &inside(end),
                Scope { folders: &scope.folders.inline(item, &name), ..scope },
            )?;
            self.end_module(file, last, first_impl);
        } else if let Some((path, folders)) = scope.folders.find(item, &name, &file.place(end.span()))? {
            self.replace(file, last..last + 1, " {\n");
            self.add_file(&path, Scope { folders: &folders, ..scope })?;
            self.code += "}";
        } else {
            self.replace(file, last..last, "");
        }
        self.stretches.push((self.line_of(self.code.len()), file.name.clone(), end.span().end().line));
        Ok(())
    }

    fn add_tokens(&mut self, file: &mut File, trees: &[TokenTree], scope: Scope) -> Result<()> {
        for (index, tree) in trees.iter().enumerate() {
            match (&trees[..index], tree) {
                ([.., word, bang], TokenTree::Group(_)) if is(word, "cfg") && is(bang, "!") => {
                    warn_of_features(file, &[word.clone(), tree.clone()])
                }
                (before, TokenTree::Group(_)) => {
                    let is_in_macro =
                        scope.is_in_macro || before.first().is_some_and(|it| is(it, "macro_rules"));
                    self.add_items(
                        file,
                        &inside(tree),
                        Scope { depth: scope.depth + 1, is_in_macro, ..scope },
                    )?
                }
                // `::outrun` can only be a crate, which it no longer is.
                ([.., first, second], _) if is(tree, "outrun") && is(first, ":") && is(second, ":") => {
                    let colons = extent(&trees[index - 2..index]);
                    if !file.code[..colons.start].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                        self.replace(file, colons.clone(), &" ".repeat(colons.len()));
                    }
                }
                ([.., old, word], _) if is(old, "Solver") && is(word, "as") => {
                    self.aliases.push(tree.to_string())
                }
                (before, TokenTree::Ident(word)) => {
                    let is_member = before.last().is_some_and(|it| is(it, "fn") || is(it, "."));
                    *self.words.entry(word.to_string()).or_default() += usize::from(!is_member)
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// From what stands between `impl` and its block.
fn impl_of(file: &File, header: &[TokenTree]) -> Option<Impl> {
    let header = header.split(|tree| is(tree, "where")).next()?;
    let (before, after) = header.split_at(header.iter().rposition(|tree| is(tree, "for"))?);
    let (of, for_type) = (before.last()?, after.get(1..).filter(|tokens| !tokens.is_empty())?);
    let for_type = TokenStream::from_iter(for_type.to_vec()).to_string();
    Some(Impl { of: of.to_string(), for_type, place: file.place(of.span()), module_end: 0 })
}

fn warn_of_features(file: &File, trees: &[TokenTree]) {
    let tokens = Vec::from_iter(flattened(trees).map(|(tree, _)| tree));
    for pair in tokens.windows(2).filter(|pair| is(&pair[0], "cfg") || is(&pair[0], "cfg_attr")) {
        let conditions = inside(&pair[1]);
        let condition = conditions.split(|tree| is(tree, ",")).next().unwrap_or_default();
        if holds(condition, None).is_none() && flattened(condition).any(|(word, _)| is(&word, "feature")) {
            let place = file.place(pair[0].span());
            note(&format!(
                "warning: {place}: a judge sets no feature, so it may compile other code than you timed"
            ));
        }
    }
}
