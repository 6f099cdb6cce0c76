//! A user's tokens, cut into items and statements.
//!
//! This is no parser: whether the code is Rust is for rustc to say. So it takes
//! any edition's syntax, sees into macros, and recurses only into brackets.

use proc_macro2::{Delimiter, TokenTree};
use std::ops::Range;

/// After one of these, a comma does not end the item.
const KEYWORDS: [&str; 9] = ["const", "enum", "fn", "impl", "let", "static", "struct", "trait", "type"];

/// An item, a statement, a field or an arm. An inner attribute is an item with no body.
pub struct Item<'a> {
    pub attributes: &'a [TokenTree],
    pub body: &'a [TokenTree],
}

pub fn items(mut trees: &[TokenTree]) -> impl Iterator<Item = Item<'_>> {
    std::iter::from_fn(move || {
        let is_inner = matches!(trees, [hash, bang, _, ..] if is(hash, "#") && is(bang, "!"));
        let outer = trees.chunks_exact(2).take_while(|pair| is(&pair[0], "#")).count();
        let (attributes, rest) = trees.split_at(if is_inner { 3 } else { 2 * outer });
        let body;
        (body, trees) = rest.split_at(if is_inner { 0 } else { length_of_body(rest) });
        (attributes.len() + body.len() > 0).then_some(Item { attributes, body })
    })
}

fn length_of_body(trees: &[TokenTree]) -> usize {
    let mut has_keyword = false;
    let is_last = |(index, tree): (usize, &TokenTree)| {
        has_keyword |= KEYWORDS.iter().any(|keyword| is(tree, keyword));
        let goes_on =
            trees.get(index + 1).is_some_and(|next| [";", ">", "else"].iter().any(|it| is(next, it)));
        is(tree, ";") || (is(tree, ",") && !has_keyword) || (is_block(tree) && !goes_on)
    };
    trees.iter().enumerate().position(is_last).map_or(trees.len(), |last| last + 1)
}

impl<'a> Item<'a> {
    /// The body, less its visibility.
    pub fn head(&self) -> &'a [TokenTree] {
        match self.body {
            [word, TokenTree::Group(_), rest @ ..] | [word, rest @ ..] if is(word, "pub") => rest,
            all => all,
        }
    }

    pub fn starts_with(&self, words: &[&str]) -> bool {
        self.head().len() >= words.len() && self.head().iter().zip(words).all(|(tree, word)| is(tree, word))
    }

    /// The last token of each attribute of this name: its arguments, or its value.
    pub fn attribute(&self, name: &'a str) -> impl Iterator<Item = TokenTree> + 'a {
        let all = self.attributes.iter().map(inside);
        all.filter(move |words| words.len() > 1 && is(&words[0], name)).filter_map(|mut words| words.pop())
    }

    /// Whether it is certainly left out of a build without tests. `features` is as for [`holds`].
    pub fn is_off(&self, features: Option<bool>) -> bool {
        self.attributes.iter().any(|attribute| matches!(&inside(attribute)[..], [word] if is(word, "test")))
            || self.attribute("cfg").any(|condition| holds(&inside(&condition), features) == Some(false))
    }
}

/// Whether the first of these conditions holds outside the tests, if every feature is as `features` says.
/// `None` if that depends on the machine, or on what is not said.
pub fn holds(conditions: &[TokenTree], features: Option<bool>) -> Option<bool> {
    let each = |list| Vec::from_iter(at_commas(&inside(list)).map(|condition| holds(condition, features)));
    let settled_by = |decisive: bool, all: Vec<Option<bool>>| match all.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!all.contains(&None)).then_some(!decisive),
    };
    match conditions {
        [word, ..] if is(word, "test") || is(word, "doctest") => Some(false),
        [word, ..] if is(word, "feature") => features,
        [word, list, ..] if is(word, "not") => holds(&inside(list), features).map(|holds| !holds),
        [word, list, ..] if is(word, "any") => settled_by(true, each(list)),
        [word, list, ..] if is(word, "all") => settled_by(false, each(list)),
        _ => None,
    }
}

/// Whether `tree` is this word or mark.
pub fn is(tree: &TokenTree, text: &str) -> bool {
    match tree {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

pub fn is_block(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// What is between its brackets, if it has any.
pub fn inside(tree: &TokenTree) -> Vec<TokenTree> {
    match tree {
        TokenTree::Group(group) => group.stream().into_iter().collect(),
        _ => Vec::new(),
    }
}

pub fn at_commas(trees: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    trees.split(|tree| is(tree, ",")).filter(|part| !part.is_empty())
}

/// Every token in order, each with the number of brackets around it.
pub fn flattened(trees: &[TokenTree]) -> impl Iterator<Item = (TokenTree, usize)> {
    let mut waiting = Vec::from_iter(trees.iter().rev().map(|tree| (tree.clone(), 0)));
    std::iter::from_fn(move || {
        let (tree, depth) = waiting.pop()?;
        waiting.extend(inside(&tree).into_iter().rev().map(|inner| (inner, depth + 1)));
        Some((tree, depth))
    })
}

/// Where some tokens are. There must be at least one.
pub fn extent(trees: &[TokenTree]) -> Range<usize> {
    trees[0].span().byte_range().start..trees[trees.len() - 1].span().byte_range().end
}
