//! What the user's code holds, and the few edits that `docs/own-solver.md` lists. No edit moves a line.

use crate::export::own::cfg;
use crate::export::syntax::{bytes, flattened, words, Edit};
use proc_macro2::TokenTree;
use std::collections::HashSet;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, Meta, UseTree};

/// A glob, so that it gives way to any `outrun` of the module's own.
const PRELUDE: &str = "#[allow(unused)] use crate::outrun_export::prelude::*; ";
/// Attributes of a crate that would keep the export from building.
const NOT_FOR_A_PROGRAM: [&str; 5] = ["crate_name", "crate_type", "no_implicit_prelude", "no_main", "no_std"];

/// An `impl` of a trait.
#[derive(Clone)]
pub struct Impl {
    pub of_trait: String,
    /// Where the type is written.
    pub for_type: Range<usize>,
    pub is_generic: bool,
    pub module_end: usize,
    /// Whether it has a `solve_with_route`, whatever the `cfg`.
    pub keeps_its_route: bool,
}

#[derive(Default)]
pub struct Survey {
    pub edits: Vec<Edit>,
    pub impls: Vec<Impl>,
    pub has_main: bool,
    /// What `use .. Solver as X` calls the trait.
    pub aliases: Vec<String>,
    pub unit_structs: Vec<String>,
    /// The conditions of every `cfg` that may matter.
    pub conditions: Vec<Meta>,
    pub root_imports: Vec<UseTree>,
    /// The names in compiled paths and macros, but for those imports.
    pub mentioned: HashSet<String>,
    /// Every name in the compiled items.
    pub words: HashSet<String>,
    /// An `#[allow]` for each list of lints that the root denies.
    pub allowances: String,
    /// Of each module around the visit, from the root in.
    module_ends: Vec<usize>,
    items_around: usize,
}

impl Survey {
    /// `code` ends in a line end.
    pub fn of(code: &str) -> syn::Result<Survey> {
        let (file, end) = (syn::parse_str::<syn::File>(code)?, code.len());
        let mut survey = Survey {
            edits: vec![(end..end, PRELUDE.to_owned())],
            module_ends: vec![end],
            ..Survey::default()
        };
        file.attrs.iter().for_each(|attribute| survey.adapt(attribute, code));
        survey.visit_file(&file);
        // `::outrun` can only be a crate, which it no longer is. Macros may say it too, so this goes by words.
        let outruns = flattened(code.parse()?)
            .filter(|(tree, _)| matches!(tree, TokenTree::Ident(it) if it == "outrun"));
        for start in outruns.map(|(word, _)| word.span().byte_range().start) {
            let before = code[..start].strip_suffix("::");
            if before.is_some_and(|it| !it.ends_with(|c: char| c.is_alphanumeric() || c == '_')) {
                survey.edits.push((start - 2..start, String::new()));
            }
        }
        Ok(survey)
    }

    /// The root's attributes now reach our part too, which has `unsafe` and needs std.
    fn adapt(&mut self, attribute: &Attribute, code: &str) {
        let mut metas = vec![attribute.meta.clone()];
        metas.extend(
            attribute
                .meta
                .require_list()
                .ok()
                .filter(|it| it.path.is_ident("cfg_attr"))
                .into_iter()
                .flat_map(cfg::arguments),
        );
        if metas.iter().any(|meta| NOT_FOR_A_PROGRAM.iter().any(|name| meta.path().is_ident(name))) {
            return self.edits.push((bytes(attribute), format!("/* {} */", &code[bytes(attribute)])));
        }
        for list in metas.iter().filter_map(|meta| meta.require_list().ok()) {
            if list.path.is_ident("forbid") || list.path.is_ident("deny") {
                self.edits.push((bytes(&list.path), "deny".to_owned()));
                self.allowances += &format!("#[allow({})]\n", list.tokens);
            }
        }
    }
}

impl Visit<'_> for Survey {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, is_in_root) = (cfg::attributes(item), self.items_around == 0);
        match item {
            _ if cfg::turn_off(&attributes, None) => return,
            _ if cfg::turn_off(&attributes, Some(false)) => {
                return attributes.iter().for_each(|it| self.visit_attribute(it))
            }
            Item::Fn(function) if is_in_root && function.sig.ident == "main" => {
                let start = bytes(item).start;
                self.has_main = true;
                return self.edits.push((start..start, "#[cfg(any())] ".to_owned()));
            }
            Item::Use(import) if is_in_root => self.root_imports.push(import.tree.clone()),
            Item::Use(import) => self.mentioned.extend(words(quote::ToTokens::to_token_stream(import))),
            Item::ExternCrate(import) if import.ident == "outrun" => self
                .edits
                .push((bytes(&import.extern_token).start..bytes(&import.crate_token).end, "use".to_owned())),
            Item::Struct(it) if matches!(it.fields, syn::Fields::Unit) => {
                self.unit_structs.push(it.ident.to_string())
            }
            Item::Impl(syn::ItemImpl { trait_: Some((path, _)), self_ty, generics, items, .. }) => {
                self.impls.push(Impl {
                    of_trait: path.segments.last().map_or(String::new(), |last| last.ident.to_string()),
                    for_type: bytes(self_ty),
                    is_generic: !generics.params.is_empty(),
                    module_end: self.module_ends[self.module_ends.len() - 1],
                    keeps_its_route: items.iter().any(is_a_route),
                })
            }
            _ => {}
        }
        self.items_around += 1;
        visit::visit_item(self, item);
        self.items_around -= 1;
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let end = bytes(module).end - 1;
        self.edits.extend(module.content.as_ref().map(|_| (end..end, PRELUDE.to_owned())));
        self.module_ends.push(end);
        visit::visit_item_mod(self, module);
        self.module_ends.pop();
    }

    fn visit_use_rename(&mut self, import: &syn::UseRename) {
        self.aliases.extend((import.ident == "Solver").then(|| import.rename.to_string()));
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        let list = attribute
            .meta
            .require_list()
            .ok()
            .filter(|it| it.path.is_ident("cfg") || it.path.is_ident("cfg_attr"));
        self.conditions.extend(list.and_then(|list| cfg::arguments(list).into_iter().next()));
    }

    fn visit_ident(&mut self, word: &syn::Ident) {
        self.words.insert(syn::ext::IdentExt::unraw(word).to_string());
    }

    fn visit_path_segment(&mut self, segment: &syn::PathSegment) {
        self.mentioned.insert(segment.ident.to_string());
        visit::visit_path_segment(self, segment);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.mentioned.extend(words(call.tokens.clone()));
        self.words.extend(words(call.tokens.clone()));
        self.visit_path(&call.path);
        self.conditions.extend(call.parse_body().ok().filter(|_| call.path.is_ident("cfg")));
        // A macro may only wrap some items.
        call.parse_body().iter().for_each(|items| self.visit_file(items));
    }
}

fn is_a_route(member: &ImplItem) -> bool {
    let ImplItem::Fn(method) = member else { return false };
    let is_condition = |attribute: &Attribute| attribute.path().is_ident("cfg");
    method.sig.ident == "solve_with_route" && !method.attrs.iter().any(is_condition)
}

impl Survey {
    /// The largest parts of an import whose names nothing mentions.
    pub fn unmentioned(&self, tree: &UseTree) -> Vec<Range<usize>> {
        let parts = match tree {
            UseTree::Path(step) => vec![&*step.tree],
            UseTree::Group(group) => group.items.iter().collect(),
            UseTree::Name(syn::UseName { ident: name })
            | UseTree::Rename(syn::UseRename { rename: name, .. })
                if name == "_" || !self.mentioned.contains(&name.to_string()) =>
            {
                Vec::new()
            }
            _ => return Vec::new(),
        };
        let found = Vec::from_iter(parts.iter().flat_map(|part| self.unmentioned(part)));
        if found.iter().cloned().eq(parts.iter().map(bytes)) {
            vec![bytes(tree)]
        } else {
            found
        }
    }
}
