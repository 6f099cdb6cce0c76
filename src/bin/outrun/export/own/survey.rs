//! What a user's file defines, imports and implements, apart from its tests and its `main`.

use crate::export::syntax::{bytes, imports, Import};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::HashSet;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Attribute, Fields, ImplItem, Item, ItemImpl, Visibility};

#[derive(Default)]
pub struct Survey<'a> {
    /// The stretches that an export does not compile.
    pub idle: Vec<Range<usize>>,
    /// Each `use` and `extern crate`.
    pub uses: Vec<Use>,
    pub impls: Vec<&'a ItemImpl>,
    pub types: Vec<Type>,
    /// The names of modules and types, and so of all that a path may start with, but for imports.
    pub scopes: HashSet<String>,
    /// The names of functions, constants and variables.
    pub values: HashSet<String>,
    /// The items at the top of the file, each with whether another module may name it.
    pub top: Vec<(String, bool)>,
    /// The modules around the item being visited, each with the same.
    around: Vec<(String, bool)>,
}

pub struct Use {
    pub bytes: Range<usize>,
    pub imports: Vec<Import>,
    /// How many modules it is in.
    pub depth: usize,
}

/// A struct or an enum.
pub struct Type {
    pub name: String,
    /// From the top of the file.
    pub path: String,
    pub is_unit: bool,
    pub derives_default: bool,
    /// From the top of the file.
    pub is_reachable: bool,
}

impl<'a> Survey<'a> {
    pub fn of(file: &'a syn::File) -> Survey<'a> {
        let mut survey = Survey::default();
        for item in &file.items {
            match item {
                _ if is_main(item) => survey.idle.push(bytes(item)),
                _ => survey.visit_item(item),
            }
        }
        survey
    }

    fn define_type(&mut self, name: String, is_public: bool, attributes: &[Attribute], is_unit: bool) {
        let derives = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
        let derives_default =
            derives.into_iter().any(|attribute| words(attribute).contains(&"Default".to_owned()));
        let steps = [&self.around[..], &[(name.clone(), is_public)]].concat();
        let path = Vec::from_iter(steps.iter().map(|step| step.0.as_str())).join("::");
        let is_reachable = steps[1..].iter().all(|step| step.1);
        self.types.push(Type { name, path, is_unit, derives_default, is_reachable });
    }
}

impl<'a> Visit<'a> for Survey<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        if is_for_tests(item) {
            return self.idle.push(bytes(item));
        }
        let depth = self.around.len();
        let (ident, visibility, is_scope) = match item {
            Item::Use(item) => {
                return self.uses.push(Use { bytes: bytes(item), imports: imports(item), depth })
            }
            Item::ExternCrate(item) => {
                let name = item.rename.as_ref().map_or(&item.ident, |rename| &rename.1).to_string();
                let import =
                    Import { path: vec![item.ident.to_string()], name, byte: bytes(&item.ident).start };
                return self.uses.push(Use { bytes: bytes(item), imports: vec![import], depth });
            }
            Item::Const(item) => (&item.ident, &item.vis, false),
            Item::Static(item) => (&item.ident, &item.vis, false),
            Item::Fn(item) => (&item.sig.ident, &item.vis, false),
            Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => (ident, &Visibility::Inherited, false),
            Item::Enum(item) => (&item.ident, &item.vis, true),
            Item::Mod(item) => (&item.ident, &item.vis, true),
            Item::Struct(item) => (&item.ident, &item.vis, true),
            Item::Trait(item) => (&item.ident, &item.vis, true),
            Item::Type(item) => (&item.ident, &item.vis, true),
            Item::Union(item) => (&item.ident, &item.vis, true),
            _ => return visit::visit_item(self, item),
        };
        let (name, is_public) = (ident.to_string(), !matches!(visibility, Visibility::Inherited));
        if is_scope { &mut self.scopes } else { &mut self.values }.insert(name.clone());
        self.top.extend((depth == 0).then(|| (name.clone(), is_public)));
        match item {
            Item::Struct(item) => {
                self.define_type(name, is_public, &item.attrs, matches!(item.fields, Fields::Unit))
            }
            Item::Enum(item) => self.define_type(name, is_public, &item.attrs, false),
            Item::Mod(_) => self.around.push((name, is_public)),
            _ => {}
        }
        visit::visit_item(self, item);
        self.around.truncate(depth);
    }

    fn visit_item_impl(&mut self, item: &'a ItemImpl) {
        self.impls.push(item);
        visit::visit_item_impl(self, item);
    }

    fn visit_impl_item(&mut self, item: &'a ImplItem) {
        match is_for_tests(item) {
            true => self.idle.push(bytes(item)),
            false => visit::visit_impl_item(self, item),
        }
    }

    fn visit_stmt(&mut self, statement: &'a syn::Stmt) {
        match is_for_tests(statement) {
            true => self.idle.push(bytes(statement)),
            false => visit::visit_stmt(self, statement),
        }
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        if words(attribute).starts_with(&["cfg_attr", "test"].map(String::from)) {
            self.idle.push(bytes(attribute));
        }
    }

    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        self.values.insert(pattern.ident.to_string());
    }
}

pub fn is_main(item: &Item) -> bool {
    matches!(item, Item::Fn(function) if function.sig.ident == "main")
}

/// Whether the compiler drops this node unless it builds tests.
pub fn is_for_tests(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream| Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0);
    leading.parse2(node.to_token_stream()).unwrap_or_default().iter().any(|attribute| {
        let words = words(attribute);
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["test"] | ["cfg", "test" | "doctest"] => true,
            ["cfg", "all", ref rest @ ..] => {
                rest.contains(&"test") && !rest.contains(&"not") && !rest.contains(&"any")
            }
            _ => false,
        }
    })
}

fn words(attribute: &Attribute) -> Vec<String> {
    let text = attribute.meta.to_token_stream().to_string();
    text.split(|c: char| !c.is_alphanumeric() && !"_\"".contains(c))
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
