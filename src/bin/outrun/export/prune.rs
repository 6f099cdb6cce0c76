//! Cuts a text down to the items and methods that some code names.
//!
//! It goes by words alone. So it may keep a method because a variable has its name, but it never cuts one that is used.

use crate::export::syntax::{bytes, cut, edited, members_of, name_of, parse, words_in};
use std::collections::HashSet;
use std::ops::Range;
use syn::Item;

/// An item, or a member of an `impl` or a trait.
struct Part {
    range: Range<usize>,
    /// It stays if one of these is mentioned, and so is its `owner`.
    names: Vec<String>,
    owner: String,
    /// Its own words, without those of its members.
    words: HashSet<String>,
}

/// `text` with only what is `mentioned`, and what that needs.
pub fn pruned(text: &str, mut mentioned: HashSet<String>) -> String {
    let mut unused = Vec::from_iter(parse(text).items.iter().flat_map(|item| parts_of(item, text)));
    while let Some(index) = unused.iter().position(|part| {
        mentioned.contains(&part.owner) && part.names.iter().any(|name| mentioned.contains(name))
    }) {
        mentioned.extend(unused.swap_remove(index).words);
    }
    edited(text, unused.into_iter().map(|part| cut(text, part.range)).collect()).replace("{\n\n", "{\n")
}

fn parts_of(item: &Item, text: &str) -> Vec<Part> {
    let members = members_of(item);
    let Some(owner) = name_of(item) else { return Vec::new() };
    let part = |names, range: Range<usize>, words| Part { range, names, owner: owner.clone(), words };
    let whole = match members.is_empty() {
        true => part(vec![owner.clone()], bytes(item), words_in(&text[bytes(item)])),
        false => part(members.iter().map(|member| member.0.clone()).collect(), bytes(item), HashSet::new()),
    };
    let members =
        members.into_iter().map(|(name, range)| part(vec![name], range.clone(), words_in(&text[range])));
    members.chain([whole]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "struct A;

impl A {
    /// Calls `unused` only in a comment.
    fn first() {}

    fn second() -> B {
        helper()
    }

    fn unused() {}
}

struct B;

impl B {
    fn other() {}
}

struct C;

impl C {
    fn second() {}
}

fn helper() -> B {
    B
}
";

    #[test]
    fn what_is_mentioned_stays_with_all_that_it_needs() {
        let kept =
            "struct A;\n\nimpl A {\n    fn second() -> B {\n        helper()\n    }\n}\n\nstruct B;\n\n\
                    fn helper() -> B {\n    B\n}\n";
        assert_eq!(pruned(TEXT, words_in("A::second()")), kept);
        assert!(!pruned(TEXT, words_in("A::first()")).contains("fn unused"));
    }
}
