//! Short names for the library's variables, fields, constants, types and long-named functions.
//!
//! A name gets the same short one everywhere, so no scope has to be understood.

use crate::export::sources::ROOT;
use crate::export::syntax::{bytes, tokens};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::visit::{self, Visit};

/// The fields and the long-named methods that a user's solver sees, and the fields of a range.
const SHARED: [&str; 10] =
    ["row", "col", "minutes", "exit", "is_floor", "floor_in_row", "row_words", "block_words", "start", "end"];

/// Those that the most imports name. The solver's own stays, to start reading at.
const MODULES: [&str; 9] =
    ["exportable", "solvers", "vector", "layout", "lattice", "board", "window", "walker", "builder"];

#[derive(Default)]
struct Declared {
    variables: BTreeSet<String>,
    /// Constants, types and functions, which are renamed wherever they stand.
    unique: BTreeSet<String>,
    /// What is or may be a function, which is named just as a variable is.
    called: BTreeSet<String>,
    /// Imports and attributes.
    without_variables: Vec<Range<usize>>,
}

impl Visit<'_> for Declared {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.variables.extend(field.ident.as_ref().map(ToString::to_string));
    }

    fn visit_item(&mut self, item: &syn::Item) {
        let name = match item {
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Trait(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            syn::Item::Type(item) => Some(&item.ident),
            syn::Item::Mod(item) => Some(&item.ident).filter(|&name| MODULES.iter().any(|it| name == it)),
            _ => None,
        };
        // A user's text names the root's types, and `Own`.
        let is_ours_alone = |&name: &&syn::Ident| name != "Own" && ROOT.iter().all(|root| name != root.0);
        self.unique.extend(name.filter(is_ours_alone).map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        // A name of one word may well be that of a method of std's too.
        let name = Some(signature.ident.to_string());
        self.unique.extend(name.filter(|name| name.contains('_') && !SHARED.contains(&name.as_str())));
        visit::visit_signature(self, signature);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.called.insert(function.sig.ident.to_string());
        visit::visit_item_fn(self, function);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.without_variables.push(bytes(item));
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.without_variables.push(bytes(attribute));
    }
}

/// The edits that shorten them. The most used get the shortest.
pub fn shortened(file: &syn::File, code: &str) -> Vec<(Range<usize>, String)> {
    let (mut declared, tokens) = (Declared::default(), tokens(code));
    declared.visit_file(file);
    let mut uses = BTreeMap::<&str, Vec<Range<usize>>>::new();
    for range in tokens.iter().filter(|range| declared.variables.contains(&code[(*range).clone()])) {
        let (before, name, after) = (&code[..range.start], &code[range.clone()], &code[range.end..]);
        let is_item = ["::", "fn ", "mod "].iter().any(|text| before.ends_with(text))
            || ["::", "!"].iter().any(|text| after.starts_with(text))
            || declared.without_variables.iter().any(|stretch| stretch.contains(&range.start));
        let is_method = before.ends_with('.') && !before.ends_with("..") && after.starts_with('(');
        match after.starts_with('(') {
            _ if is_item || is_method => {}
            true => _ = declared.called.insert(name.to_owned()),
            false => uses.entry(name).or_default().push(range.clone()),
        }
    }
    uses.retain(|name, _| {
        name.len() > 2
            && name.starts_with(char::is_lowercase)
            && !SHARED.contains(name)
            && !declared.called.contains(*name)
            && !declared.unique.contains(*name)
    });
    for range in tokens.iter().filter(|range| declared.unique.contains(&code[(*range).clone()])) {
        uses.entry(&code[range.clone()]).or_default().push(range.clone());
    }
    let mut uses = Vec::from_iter(uses.into_values());
    uses.sort_by_key(|places| std::cmp::Reverse(places.len()));

    let taken = BTreeSet::from_iter(tokens.iter().map(|range| &code[range.clone()]));
    let with_suffix = |suffix: String| ('a'..='z').map(move |letter| format!("{letter}{suffix}"));
    let names =
        [String::new()].into_iter().chain((0..).map(|number| number.to_string())).flat_map(with_suffix);
    let names = names.filter(|name| !taken.contains(name.as_str()) && !taken.contains(&*name.to_uppercase()));
    let rename = |(places, name): (Vec<Range<usize>>, String)| {
        let is_capital = code[places[0].clone()].starts_with(char::is_uppercase);
        let name = if is_capital { name.to_uppercase() } else { name };
        places.into_iter().map(move |place| (place, name.clone()))
    };
    uses.into_iter().zip(names).flat_map(rename).collect()
}
