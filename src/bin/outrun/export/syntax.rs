//! What the rest of `export` asks of the parser.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemUse, TraitItem, UseTree};

/// The path of each name that a `use` brings in. A glob's is that of its module.
pub fn imports(item: &ItemUse) -> Vec<Vec<String>> {
    fn walk(tree: &UseTree, parents: &[String]) -> Vec<Vec<String>> {
        let with = |last: &syn::Ident| [parents, &[last.to_string()]].concat();
        match tree {
            UseTree::Path(step) => walk(&step.tree, &with(&step.ident)),
            UseTree::Group(group) => group.items.iter().flat_map(|tree| walk(tree, parents)).collect(),
            UseTree::Name(leaf) => vec![with(&leaf.ident)],
            UseTree::Rename(leaf) => vec![with(&leaf.ident)],
            UseTree::Glob(_) => vec![parents.to_vec()],
        }
    }
    walk(&item.tree, &[])
}

pub fn parse(text: &str) -> syn::File {
    syn::parse_file(text).expect("the library compiles")
}

/// Where a node is in the text that was parsed.
pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// `text` without the methods of this name, in traits and in their `impl`s.
pub fn without_method(text: &str, name: &str) -> String {
    let members = parse(text).items.into_iter().flat_map(|item| members_of(&item));
    edited(text, members.filter(|member| member.0 == name).map(|(_, range)| cut(text, range)).collect())
}

/// The name and the place of each method and constant of an `impl`, or each method of a trait.
pub fn members_of(item: &Item) -> Vec<(String, Range<usize>)> {
    match item {
        Item::Impl(block) => Vec::from_iter(block.items.iter().filter_map(|member| match member {
            ImplItem::Fn(it) => Some((it.sig.ident.to_string(), bytes(it))),
            ImplItem::Const(it) => Some((it.ident.to_string(), bytes(it))),
            _ => None,
        })),
        Item::Trait(block) => Vec::from_iter(block.items.iter().filter_map(|member| match member {
            TraitItem::Fn(it) => Some((it.sig.ident.to_string(), bytes(it))),
            _ => None,
        })),
        _ => Vec::new(),
    }
}

/// What an item is called, or for an `impl` its type.
pub fn name_of(item: &Item) -> Option<String> {
    Some(match item {
        Item::Const(it) => it.ident.to_string(),
        Item::Enum(it) => it.ident.to_string(),
        Item::Fn(it) => it.sig.ident.to_string(),
        Item::Impl(it) => quote::ToTokens::to_token_stream(&it.self_ty).to_string(),
        Item::Struct(it) => it.ident.to_string(),
        Item::Trait(it) => it.ident.to_string(),
        _ => return None,
    })
}

/// The names and keywords of the library's `code`.
pub fn words_in(code: &str) -> HashSet<String> {
    words(code.parse().expect("the library compiles")).collect()
}

pub fn words(tokens: TokenStream) -> impl Iterator<Item = String> {
    let words = flattened(tokens).filter(|(tree, _)| matches!(tree, TokenTree::Ident(_)));
    words.map(|(word, _)| word.to_string().replace("r#", ""))
}

/// Some bytes of a text, and what takes their place.
pub type Edit = (Range<usize>, String);

/// Takes these bytes out, with the white space before them.
pub fn cut(text: &str, range: Range<usize>) -> Edit {
    (text[..range.start].trim_end().len()..range.end, String::new())
}

/// An edit within another is dropped.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= copied {
            result.extend([&text[std::mem::replace(&mut copied, range.end)..range.start], &new]);
        }
    }
    result + &text[copied..]
}

/// Every token in order, each with the number of brackets around it.
pub fn flattened(tokens: TokenStream) -> impl Iterator<Item = (TokenTree, usize)> {
    let mut open = vec![tokens.into_iter()];
    std::iter::from_fn(move || loop {
        let depth = open.len().checked_sub(1)?;
        match open[depth].next() {
            Some(tree) => {
                if let TokenTree::Group(group) = &tree {
                    open.push(group.stream().into_iter());
                }
                return Some((tree, depth));
            }
            None => _ = open.pop(),
        }
    })
}

/// Where each token of the library's `code` is, but for doc comments.
pub fn tokens(code: &str) -> Vec<Range<usize>> {
    fn flatten(stream: TokenStream, code: &str, ranges: &mut Vec<Range<usize>>) {
        for tree in stream {
            let range = tree.span().byte_range();
            match tree {
                // The lexer spells a doc comment as an attribute, whose tokens all span the comment.
                _ if code[range.clone()].starts_with("//") || code[range.clone()].starts_with("/*") => {}
                TokenTree::Group(group) if group.delimiter() != Delimiter::None => {
                    ranges.push(range.start..range.start + 1);
                    flatten(group.stream(), code, ranges);
                    ranges.push(range.end - 1..range.end);
                }
                _ => ranges.push(range),
            }
        }
    }
    let mut ranges = Vec::new();
    flatten(code.parse().expect("the library compiles"), code, &mut ranges);
    ranges
}
