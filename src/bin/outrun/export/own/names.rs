//! Whether every name in a user's file will still mean something in an export.
//!
//! Paths are found among the tokens and not in the syntax tree, which cannot see into macro calls.

use crate::export::own::survey::Survey;
use crate::export::own::text::Text;
use crate::export::syntax::Import;
use anyhow::Result;
use proc_macro2::{Spacing, TokenStream, TokenTree};

/// All that a solver sees.
pub const EXPORTED: [&str; 5] = ["Direction", "Escape", "Grid", "Position", "Solver"];
/// What else `use outrun::*` brings in.
const LEFT_BEHIND: &str =
    "Cell Counterexample Format ReadError ReadErrorKind Reader SizeError Sketch SketchError \
    Workload bench check oracle route solve solver solvers";
/// What a path may start with in any file, but for types' names, which have a capital.
const BUILT_IN: &str = "std core alloc self super clippy rustfmt diagnostic bool char str f32 f64 \
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
/// Macros that read the user's machine, and not the judge's.
const READ_AT_HOME: &str = "include include_bytes include_str env";

/// A word that starts a path, or is one on its own.
pub struct Mention {
    pub word: String,
    /// The next segment, if there is one. A group or a glob is empty.
    pub next: Option<String>,
    pub is_macro: bool,
    pub byte: usize,
}

pub struct Names<'a> {
    text: &'a Text,
    survey: &'a Survey<'a>,
    /// In what is compiled, and in what is not.
    pub live: Vec<Mention>,
    idle: Vec<Mention>,
}

impl<'a> Names<'a> {
    pub fn new(text: &'a Text, survey: &'a Survey<'a>) -> Names<'a> {
        let mut all = Vec::new();
        find_mentions(text.code.parse().unwrap_or_default(), &mut all);
        let (idle, live) =
            all.into_iter().partition(|each: &Mention| survey.idle.iter().any(|it| it.contains(&each.byte)));
        Names { text, survey, live, idle }
    }

    /// Whether only `main` or the tests need this import, and it would not work in an export.
    pub fn is_spare(&self, import: &Import) -> bool {
        let is_it = |mention: &Mention| mention.word == import.name;
        self.flaw_in(&import.path).is_some() && self.idle.iter().any(is_it) && !self.in_code().any(is_it)
    }

    pub fn check(&self) -> Result<()> {
        let mut flaws = Vec::new();
        for each in &self.survey.uses {
            for import in each.imports.iter().filter(|import| each.depth > 0 || !self.is_spare(import)) {
                let climbs = import.path.iter().take_while(|step| *step == "super").count();
                let outside = (climbs > each.depth).then(|| not_here(&import.path.join("::")));
                flaws.extend(outside.or_else(|| self.flaw_in(&import.path)).map(|flaw| (import.byte, flaw)));
            }
        }
        flaws.extend(self.in_code().filter_map(|mention| Some((mention.byte, self.flaw_at(mention)?))));
        flaws.into_iter().min().map_or(Ok(()), |(byte, flaw)| Err(self.text.error(byte, flaw)))
    }

    fn in_code(&self) -> impl Iterator<Item = &Mention> {
        self.live
            .iter()
            .filter(|mention| !self.survey.uses.iter().any(|each| each.bytes.contains(&mention.byte)))
    }

    fn imports(&self) -> impl Iterator<Item = &Import> {
        self.survey.uses.iter().flat_map(|each| &each.imports)
    }

    fn flaw_at(&self, Mention { word, next, is_macro, .. }: &Mention) -> Option<String> {
        let is_defined = self.is_scope(word) || self.survey.values.contains(word);
        let has_glob = |of: &str| {
            self.imports()
                .any(|it| matches!(&it.path[..], [.., module, star] if star == "*" && is_in(of, module)))
        };
        match next {
            _ if *is_macro && is_in(READ_AT_HOME, word) && !is_defined => {
                Some(format!("`{word}!` reads this machine, which a judge cannot"))
            }
            _ if is_in(LEFT_BEHIND, word) && has_glob("outrun") && !is_defined => Some(left_behind(word)),
            // These globs bring in modules, whose names look just like crates'.
            Some(_) if word != "outrun" && has_glob("std core collections sync") => None,
            Some(next) => self.flaw_in(&[word.clone(), next.clone()]),
            None => None,
        }
    }

    fn is_scope(&self, name: &str) -> bool {
        self.survey.scopes.contains(name)
            || self.imports().any(|import| import.name == name && import.path[0] != name)
    }

    fn flaw_in(&self, path: &[String]) -> Option<String> {
        let (first, second) = (path[0].as_str(), path.get(1).map_or("", String::as_str));
        let is_whole_module = ["", "*"].contains(&second);
        let is_alias = self.imports().any(|import| import.name == first && import.path == ["outrun"]);
        match first {
            _ if first == "outrun" || is_alias => {
                (!is_whole_module && !EXPORTED.contains(&second)).then(|| left_behind(second))
            }
            "crate" => {
                let is_known = self.is_scope(second) || self.survey.values.contains(second);
                let has_glob = self.imports().any(|import| import.name == "*");
                (!is_whole_module && !is_known && !has_glob).then(|| not_here(&format!("crate::{second}")))
            }
            _ if is_in(BUILT_IN, first) || first.starts_with(char::is_uppercase) || self.is_scope(first) => {
                None
            }
            _ => Some(format!("`{first}` is another crate, which a judge does not offer")),
        }
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn left_behind(name: &str) -> String {
    format!("`outrun::{name}` cannot be exported; a solver may use {}", EXPORTED.join(", "))
}

fn not_here(path: &str) -> String {
    format!("`{path}` is outside this file; export the crate's root file instead")
}

fn find_mentions(stream: TokenStream, found: &mut Vec<Mention>) {
    let trees = Vec::from_iter(stream);
    let is = |index: usize, wanted| matches!(trees.get(index), Some(TokenTree::Punct(it)) if it.as_char() == wanted);
    let is_joint =
        |index: usize| matches!(&trees[index], TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
    let is_separator = |index: usize| is(index, ':') && is_joint(index) && is(index + 1, ':');
    for (index, tree) in trees.iter().enumerate() {
        let word = match tree {
            TokenTree::Ident(word) => word,
            TokenTree::Group(group) => {
                find_mentions(group.stream(), found);
                continue;
            }
            _ => continue,
        };
        let back = |steps: usize| index.checked_sub(steps).unwrap_or(trees.len());
        let continues = is_separator(back(2))
            && (is(back(3), '>') || matches!(trees.get(back(3)), Some(TokenTree::Ident(_))));
        let is_member = is(back(1), '.') && !is(back(2), '.');
        let is_label = is(index + 1, ':') && !is_separator(index + 1);
        let is_declared = matches!(trees.get(back(1)), Some(TokenTree::Ident(it)) if it == "fn");
        if continues || is_member || is_label || is_declared || (is(back(1), '$') && word != "crate") {
            continue;
        }
        let next = (is_separator(index + 1) && !is(index + 3, '<')).then(|| match trees.get(index + 3) {
            Some(TokenTree::Ident(next)) => next.to_string(),
            _ => String::new(),
        });
        let is_macro = is(index + 1, '!') && matches!(trees.get(index + 2), Some(TokenTree::Group(_)));
        found.push(Mention { word: word.to_string(), next, is_macro, byte: word.span().byte_range().start });
    }
}
