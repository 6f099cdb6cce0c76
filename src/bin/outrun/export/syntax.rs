//! What the rest of `export` asks of the parser.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{ItemUse, UseTree};

/// One name that a `use` brings in. A glob's path ends in `*`.
pub struct Import {
    pub path: Vec<String>,
    pub name: String,
    /// Where its last segment is.
    pub byte: usize,
}

pub fn imports(item: &ItemUse) -> Vec<Import> {
    fn walk(tree: &UseTree, parents: &[String], found: &mut Vec<Import>) {
        let with = |last: &dyn ToString| [parents, &[last.to_string()]].concat();
        let (mut path, rename) = match tree {
            UseTree::Path(step) => return walk(&step.tree, &with(&step.ident), found),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| walk(tree, parents, found)),
            UseTree::Name(leaf) => (with(&leaf.ident), None),
            UseTree::Rename(leaf) => (with(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (with(&"*"), None),
        };
        if path.len() > 1 && path[path.len() - 1] == "self" {
            path.pop();
        }
        let name = rename.unwrap_or_else(|| path[path.len() - 1].clone());
        found.push(Import { path, name, byte: bytes(tree).start });
    }
    let mut found = Vec::new();
    walk(&item.tree, &[], &mut found);
    found
}

/// Where a node is in the text that was parsed.
pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// `text` with each of the ranges, which must not overlap, replaced.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|edit| std::cmp::Reverse((edit.0.start, edit.0.end)));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(range, new)| text.replace_range(range, &new));
    text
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
