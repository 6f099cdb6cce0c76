//! A user's own solver, as the root of an export's crate.
//!
//! There `crate::`, macros and inner attributes mean what they do at home. Our part
//! follows in one module, and whether the whole builds is for rustc to say.

mod bundle;
mod file;
mod items;

pub use self::bundle::Bundle;

use self::bundle::Impl;
use self::items::{at_commas, extent, inside, is, is_block};
use crate::export::sources::OFFERED;
use crate::export::syntax::edited;
use crate::rustc::errors_in;
use crate::text::{ending, note};
use anyhow::{bail, Result};
use outrun::bench::text::printable;
use proc_macro2::TokenTree;
use std::ops::Range;

const MOST_ERRORS: usize = 8;

impl Bundle {
    /// The code, with a function that makes the solver, and without the `spare` imports. No line moves.
    pub fn finished(&self, spare: &[Range<usize>]) -> Result<String> {
        let Impl { for_type, module_end, .. } = self.solver()?;
        let name = for_type.split('<').next().and_then(|path| path.split_whitespace().last());
        let is_unit = self.unit_structs.iter().any(|unit| Some(unit.as_str()) == name);
        let made = if is_unit { "It {}" } else { "<It as ::std::default::Default>::default()" };
        // In the module of the `impl`, the type's name means the same, however private it is.
        let function = format!("pub fn solver() -> impl outrun::Solver {{ type It = {for_type}; {made} }}");
        let maker = (*module_end..*module_end, format!(" impl crate::outrun_export::Own {{ {function} }}"));
        let comment = |it: &Range<usize>| (it.clone(), format!("/* {} */ {{}}", &self.code[it.clone()]));
        Ok(edited(&self.code, spare.iter().map(comment).chain([maker]).collect()))
    }

    fn solver(&self) -> Result<&Impl> {
        let is_solver = |each: &&Impl| each.of == "Solver" || self.aliases.contains(&each.of);
        let name = |each: &&Impl| format!("`{}` ({})", printable(&each.for_type), each.place);
        match &Vec::from_iter(self.impls.iter().filter(is_solver))[..] {
            [only] => Ok(only),
            [] => bail!("{} has no `impl Solver` that a judge would compile", self.stretches[0].1),
            all => bail!(
                "an export has one solver, but here are {}",
                Vec::from_iter(all.iter().map(name)).join(" and ")
            ),
        }
    }

    /// The export that `write` makes of the code, if that builds.
    pub fn checked(&self, write: impl Fn(&str) -> Result<String>) -> Result<String> {
        let code = self.finished(&[])?;
        let source = write(&code)?;
        let above = source[..source.find(&code).unwrap_or(0)].lines().count();
        let errors =
            errors_in(&source, "2021")?.into_iter().map(|(line, words)| (line.wrapping_sub(above), words));
        let errors = Vec::from_iter(errors);
        if errors.is_empty() {
            return Ok(source);
        }

        // At home, an import may serve only the tests or `main`, and come from another crate.
        let spare = self.spare_imports(&errors);
        let source = write(&self.finished(&spare)?)?;
        if !spare.is_empty() && errors_in(&source, "2021")?.is_empty() {
            for import in spare {
                let (place, text) = (self.place(self.line_of(import.start)), printable(&self.code[import]));
                note(&format!("{place}: left out `{text}`, which a judge lacks and the solver does not use"));
            }
            return Ok(source);
        }
        let cause = match errors_in(&source, "2024").is_ok_and(|errors| errors.is_empty()) {
            true => "It would build in edition 2024, but the judges use 2021.".to_owned(),
            false => format!("A judge has this one file, std, and of outrun only {}.", OFFERED.join(", ")),
        };
        let errors = errors.iter().take(MOST_ERRORS).map(|(line, words)| self.describe(*line, words));
        bail!("the export does not build, so a judge would refuse it\n{}{cause}", String::from_iter(errors))
    }

    fn describe(&self, line: usize, words: &str) -> String {
        let words = words.replace("outrun_export::prelude::", "");
        let need = "the solver must be a unit struct or implement `Default`, with no parameter left open";
        match (self.solver(), self.code.lines().nth(line.wrapping_sub(1))) {
            (Ok(it), _) if self.line_of(it.module_end) == line => format!("{}: {need}: {words}\n", it.place),
            (_, Some(text)) => format!("{}: {words}\n{}", self.place(line), ending(text.trim().as_bytes())),
            _ => format!("In outrun's part: {words}\n"),
        }
    }

    /// In the root's imports that have an error, the parts whose names nothing else mentions.
    fn spare_imports(&self, errors: &[(usize, String)]) -> Vec<Range<usize>> {
        let mut spare = Vec::new();
        for (tree, shift) in &self.root_imports {
            let moved =
                |range: Range<usize>| range.start.wrapping_add(*shift)..range.end.wrapping_add(*shift);
            let whole = moved(extent(tree));
            if errors.iter().any(|it| (self.line_of(whole.start)..=self.line_of(whole.end)).contains(&it.0)) {
                spare.extend(self.unmentioned(tree).into_iter().map(moved));
            }
        }
        spare
    }

    fn unmentioned(&self, tree: &[TokenTree]) -> Vec<Range<usize>> {
        let (last, list) = (&tree[tree.len() - 1], inside(&tree[tree.len() - 1]));
        let parts = Vec::from_iter(at_commas(&list).flat_map(|part| self.unmentioned(part)));
        let is_whole = match is_block(last) {
            true => parts.iter().cloned().eq(at_commas(&list).map(extent)),
            false => is(last, "_") || self.words.get(&last.to_string()) == Some(&1),
        };
        if is_whole {
            vec![extent(tree)]
        } else {
            parts
        }
    }
}
