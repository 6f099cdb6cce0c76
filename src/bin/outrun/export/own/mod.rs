//! A user's own solver, as the root of an export's crate.
//!
//! There `crate::`, macros and inner attributes mean what they do at home. Our part
//! follows in one module, and whether the whole builds is for rustc to say.

mod bundle;
mod cfg;
mod newer;
mod survey;
mod wrapper;

use self::bundle::Bundle;
use self::survey::{Impl, Survey};
use crate::export::sources::OFFERED;
use crate::export::syntax::{bytes, edited};
use crate::export::title;
use crate::judges::Problem;
use crate::rustc::{self, advice_to_build, errors_in};
use crate::text::note;
use anyhow::{bail, ensure, Result};
use outrun::internal::text::ending;
use outrun::internal::text::printable;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

const MOST_ERRORS: usize = 8;

pub struct Own {
    bundle: Bundle,
    survey: Survey,
    solver: Impl,
}

impl Own {
    pub fn read(path: &Path, most_bytes: usize) -> Result<Own> {
        let mut bundle = Bundle::read(path, most_bytes)?;
        let file = bundle.stretches[0].1.clone();
        let is_export = bundle.code.starts_with(title::START) && bundle.code.contains("pub trait Solver");
        ensure!(!is_export, "{file} is already an export. {}", advice_to_build(&file));
        bundle.code.push('\n');
        let survey = Survey::of(&bundle.code)?;
        let is_solver = |it: &&Impl| it.of_trait == "Solver" || survey.aliases.contains(&it.of_trait);
        let name = |Impl { for_type, .. }: &&Impl| {
            let place = bundle.place(bundle.line_of(for_type.start));
            format!("`{}` ({place})", printable(&bundle.code[for_type.clone()]))
        };
        let solver = match &Vec::from_iter(survey.impls.iter().filter(is_solver))[..] {
            &[only] => only.clone(),
            [] if survey.has_main => {
                bail!(
                    "{file} has no `impl Solver`, and seems to be a whole program. {}",
                    advice_to_build(&file)
                )
            }
            [] => bail!("{file} has no `impl Solver` that a judge would compile"),
            all => bail!(
                "an export has one solver, but here are {}",
                Vec::from_iter(all.iter().map(name)).join(" and ")
            ),
        };
        Ok(Own { bundle, survey, solver })
    }

    /// Every name in the code that a judge may compile.
    pub fn words(&self) -> &HashSet<String> {
        &self.survey.words
    }

    /// Whether it has a `solve_with_route` of its own.
    pub fn keeps_its_route(&self) -> bool {
        self.solver.keeps_its_route
    }

    /// What follows the user's code.
    pub fn wrapped(&self, ours: &str) -> String {
        wrapper::wrapped(ours, &self.survey.allowances)
    }

    /// The code, with a function that makes the solver, and without the `spare` imports.
    pub fn finished(&self, spare: &[Range<usize>]) -> String {
        let (code, module_end) = (&self.bundle.code, self.solver.module_end);
        let for_type = Vec::from_iter(code[self.solver.for_type.clone()].split_whitespace()).join(" ");
        let path = for_type.split('<').next().unwrap_or_default().trim_end_matches([':', ' ']);
        // A type that is named without its parameters takes their defaults.
        let for_type = if self.solver.is_generic { path } else { &for_type };
        let name = path.rsplit("::").next();
        let is_unit = self.survey.unit_structs.iter().any(|unit| Some(unit.as_str()) == name);
        let made = if is_unit { "It {}" } else { "<It as ::std::default::Default>::default()" };
        // In the module of the `impl`, the type's name means the same, however private it is.
        let function = format!("pub fn solver() -> impl outrun::Solver {{ type It = {for_type}; {made} }}");
        let maker = (module_end..module_end, format!("impl crate::outrun_export::Own {{ {function} }} "));
        let comment = |it: &Range<usize>| (it.clone(), format!("/* {} */ {{}}", &code[it.clone()]));
        edited(code, spare.iter().map(comment).chain([maker]).chain(self.survey.edits.clone()).collect())
    }

    /// Names each `cfg` that a judge may settle otherwise than the user's builds, or than any that can be made here.
    pub fn warn_of_conditions(&self, problem: Problem) {
        let unchecked = rustc::unchecked_settings(problem);
        for condition in self.survey.conditions.iter().filter(|it| cfg::holds(it, None).is_none()) {
            let place = self.bundle.place(self.bundle.line_of(bytes(condition).start));
            let settings = cfg::settings_in(condition);
            if settings.iter().any(|setting| setting.starts_with("feature=")) {
                note(&format!(
                    "warning: {place}: a judge sets no feature, so it may compile other code than you timed"
                ));
            }
            if let Some(setting) = settings.iter().find(|&setting| unchecked.contains(setting)) {
                note(&format!("warning: {place}: a judge may differ in `{setting}`, and that branch is not checked here"));
            }
        }
    }

    /// The export that `write` makes of the code, if a judge would build it, and words for how far that is known.
    /// `version` is our compiler's.
    pub fn checked(
        &self,
        problem: Problem,
        version: &str,
        write: impl Fn(&str) -> Result<String>,
    ) -> Result<(String, String)> {
        let (judge, builds) = (problem.judge.name, rustc::builds(problem));
        let (source, lines_above) = self.built(&builds, write)?;
        let Some(theirs) = problem.judge.rust.filter(|theirs| newer::is_newer(version, theirs)) else {
            return Ok((source, format!("checked with rustc {version}")));
        };
        let items = newer::items(&source, theirs, &builds)?;
        let unchecked = match items {
            Some(_) => "newer syntax was not looked for",
            None => "clippy does not run, so newer functions and syntax were not looked for",
        };
        let mut errors =
            [items.unwrap_or_default(), newer::prelude_names(&source, self.words(), theirs, &builds)?]
                .concat();
        errors.sort();
        errors.dedup_by_key(|error| error.0);
        let errors = errors
            .iter()
            .take(MOST_ERRORS)
            .map(|(line, words)| self.describe(line.wrapping_sub(lines_above), words));
        let errors = String::from_iter(errors);
        ensure!(
            errors.is_empty(),
            "{judge} is reported to have Rust {theirs}, so it would refuse the export\n{}",
            errors.trim_end()
        );
        let words =
            format!("built with rustc {version}, which is newer than {judge}'s {theirs}: {unchecked}");
        Ok((source, words))
    }

    /// The export, if it builds here, and how many lines it has above the user's code.
    fn built(&self, builds: &[&[&str]], write: impl Fn(&str) -> Result<String>) -> Result<(String, usize)> {
        let code = self.finished(&[]);
        let source = write(&code)?;
        let above = source[..source.find(&code).unwrap_or(0)].lines().count();
        let errors_of = |source: &str| -> Result<Vec<_>> {
            let errors = errors_in(source, "2021", builds)?.into_iter();
            Ok(errors.map(|(line, words)| (line.wrapping_sub(above), words)).collect())
        };
        let errors = errors_of(&source)?;
        if errors.is_empty() {
            return Ok((source, above));
        }

        // At home, an import may serve only the tests or `main`, and come from another crate.
        let lines = |range: Range<usize>| self.bundle.line_of(range.start)..=self.bundle.line_of(range.end);
        let is_broken =
            |tree: &&syn::UseTree| errors.iter().any(|error| lines(bytes(tree)).contains(&error.0));
        let broken = self.survey.root_imports.iter().filter(is_broken);
        let spare = Vec::from_iter(broken.flat_map(|tree| self.survey.unmentioned(tree)));
        let source = write(&self.finished(&spare))?;
        if !spare.is_empty() && errors_of(&source)?.is_empty() {
            for import in spare {
                let (place, text) =
                    (self.bundle.place(*lines(import.clone()).start()), &self.bundle.code[import]);
                note(&printable(&format!(
                    "{place}: left out `{text}`, which a judge lacks and the solver does not use"
                )));
            }
            return Ok((source, above));
        }
        let cause = match errors_in(&source, "2024", builds).is_ok_and(|errors| errors.is_empty()) {
            true => "It would build in edition 2024, but the judges use 2021.".to_owned(),
            false => format!("A judge has this one file, std, and of outrun only {}.", OFFERED.join(", ")),
        };
        let errors = errors.iter().take(MOST_ERRORS).map(|(line, words)| self.describe(*line, words));
        bail!("the export does not build, so a judge would refuse it\n{}{cause}", String::from_iter(errors))
    }

    fn describe(&self, line: usize, words: &str) -> String {
        let (bundle, words) = (&self.bundle, words.replace("outrun_export::prelude::", ""));
        if line == bundle.line_of(self.solver.module_end) {
            let need = match self.solver.is_generic {
                true => {
                    "a generic solver is exported with the defaults of its type's parameters. Give each one, \
                     as in `struct Mine<const N: usize = 8>;`, and `Default` too unless it is a unit struct"
                }
                false => "the solver must be a unit struct or implement `Default`",
            };
            return format!(
                "{}: {need}: {words}\n",
                bundle.place(bundle.line_of(self.solver.for_type.start))
            );
        }
        match bundle.code.lines().nth(line.wrapping_sub(1)) {
            Some(text) => format!("{}: {words}\n{}", bundle.place(line), ending(text.trim())),
            None => format!("In outrun's part: {words}\n"),
        }
    }
}
