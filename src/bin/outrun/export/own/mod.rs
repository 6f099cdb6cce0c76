//! A user's own solver, as the module `own` of an export.
//!
//! Its text goes in as it is. What must not be compiled, such as its `main`, is left
//! out by a macro around the text, which matches the file's items one by one.

mod names;
mod survey;
mod text;

use self::names::{Names, EXPORTED};
use self::survey::{is_main, Survey};
use self::text::Text;
use crate::export::syntax::{bytes, edited, imports};
use anyhow::{anyhow, bail, Result};
use outrun::bench::text::printable;
use std::path::{Path, PathBuf};
use syn::{Item, ItemImpl};

pub struct OwnSolver {
    pub module: String,
    /// All that it was read from.
    pub files: Vec<PathBuf>,
}

impl OwnSolver {
    /// An expression for the solver, in the crate's root.
    pub const CALL: &str = "own::solver_to_submit()";

    pub fn read(path: &Path) -> Result<OwnSolver> {
        let text = Text::read(path)?;
        let file = syn::parse_file(&text.code)
            .map_err(|error| text.error(error.span().byte_range().start, error))?;
        let survey = Survey::of(&file);
        let names = Names::new(&text, &survey);
        names.check()?;
        let solver = constructor(&text, &survey, only_solver(path, &text, &survey)?)?;
        let entry =
            format!("pub(crate) fn solver_to_submit() -> impl ::outrun::Solver {{\n    {solver}\n}}\n");

        let code = with_crate_paths_moved(&text, &survey, &names);
        let line_end = if code.ends_with('\n') { "" } else { "\n" };
        let module = match filter(&file, &text, &names, &entry) {
            Some(filter) => {
                format!("{filter}for_the_judge! {{ mod own {{\n{code}{line_end}}} }} // mod own\n")
            }
            None => format!("mod own {{\n{code}{line_end}\n{entry}}} // mod own\n"),
        };
        Ok(OwnSolver { module, files: text.files.clone() })
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map_or(String::new(), |segment| segment.ident.to_string())
}

/// The last segment of the type that an `impl` is for.
fn implementor(item: &ItemImpl) -> Option<&syn::PathSegment> {
    match &*item.self_ty {
        syn::Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

fn only_solver<'a>(path: &Path, text: &Text, survey: &Survey<'a>) -> Result<&'a ItemImpl> {
    let all_imports = || survey.uses.iter().flat_map(|each| &each.imports);
    let is_the_trait = |name: String| {
        name == "Solver"
            || all_imports().any(|import| import.name == name && import.path == ["outrun", "Solver"])
    };
    let is_solver =
        |item: &&ItemImpl| item.trait_.as_ref().is_some_and(|(path, _)| is_the_trait(last_name(path)));
    match Vec::from_iter(survey.impls.iter().copied().filter(is_solver))[..] {
        [only] => Ok(only),
        [] => bail!(
            "{} has no `impl Solver`, outside its tests and its `main`",
            printable(&path.to_string_lossy())
        ),
        ref several => {
            let name = |item: &&ItemImpl| {
                format!(
                    "`{}` ({})",
                    &text.code[bytes(&item.self_ty)],
                    text.place(bytes(&item.impl_token).start)
                )
            };
            Err(anyhow!(
                "an export has one solver, but here are {}",
                Vec::from_iter(several.iter().map(name)).join(" and ")
            ))
        }
    }
}

/// An expression for the solver, at the top of the file.
fn constructor(text: &Text, survey: &Survey, item: &ItemImpl) -> Result<String> {
    let refuse = |cause: &str| {
        text.error(bytes(&item.impl_token).start, format!("`{}` {cause}", &text.code[bytes(&item.self_ty)]))
    };
    let segment = implementor(item).filter(|_| item.generics.params.is_empty());
    let found =
        segment.and_then(|segment| Some((segment, survey.types.iter().find(|it| segment.ident == it.name)?)));
    let (segment, found) = found
        .ok_or_else(|| refuse("must be a struct or an enum of this file, with no parameter left open"))?;
    if !found.is_reachable {
        return Err(refuse("must be `pub`, in modules that are"));
    }
    let arguments = text.code[bytes(&segment.ident).end..bytes(segment).end].trim_start_matches("::");
    let path = if arguments.is_empty() { found.path.clone() } else { format!("{}::{arguments}", found.path) };
    let gives_default = |other: &&ItemImpl| {
        let is_default = other.trait_.as_ref().is_some_and(|(path, _)| last_name(path) == "Default");
        is_default && implementor(other).is_some_and(|segment| segment.ident == found.name)
    };
    if found.is_unit {
        Ok(path)
    } else if found.derives_default || survey.impls.iter().any(gives_default) {
        Ok(format!("<{path} as Default>::default()"))
    } else {
        Err(refuse("must be a unit struct or implement `Default`, so that the export can make one"))
    }
}

/// The export's root passes on the file's public items, but no module can pass on private ones.
/// So `crate::` before one of those is the one thing in the text that has to change.
fn with_crate_paths_moved(text: &Text, survey: &Survey, names: &Names) -> String {
    let works = |name: &str| {
        let is_ours = EXPORTED.contains(&name) || ["Format", "main", "own", "exportable"].contains(&name);
        match survey.top.iter().find(|item| item.0 == name) {
            Some(&(_, is_public)) => is_public && !is_ours,
            None => EXPORTED.contains(&name),
        }
    };
    let paths = names
        .live
        .iter()
        .filter(|it| it.word == "crate" && it.next.as_ref().is_some_and(|next| !works(next)));
    edited(&text.code, paths.map(|it| (it.byte..it.byte + it.word.len(), "crate::own".to_owned())).collect())
}

/// The macro that leaves out the file's `main`, and the imports that only it or the tests need, if there are any.
fn filter(file: &syn::File, text: &Text, names: &Names, entry: &str) -> Option<String> {
    let stand_in = |item: &Item| match item {
        _ if is_main(item) => Some(String::new()),
        Item::ExternCrate(item) if item.ident == "outrun" => {
            Some(item.rename.as_ref().map_or(String::new(), |(_, name)| format!("use ::outrun as {name}; ")))
        }
        Item::Use(item) if imports(item).iter().any(|import| names.is_spare(import)) => {
            let kept = imports(item).into_iter().filter(|import| !names.is_spare(import)).map(|import| {
                let rename = if import.path.ends_with(std::slice::from_ref(&import.name)) {
                    String::new()
                } else {
                    format!(" as {}", import.name)
                };
                format!("{} use {}{rename}; ", &text.code[bytes(&item.vis)], import.path.join("::"))
            });
            Some(kept.collect())
        }
        _ => None,
    };
    let stand_ins = Vec::from_iter(file.items.iter().map(stand_in));
    let matched = &stand_ins[..=stand_ins.iter().rposition(Option::is_some)?];
    let attributes = String::from_iter((0..file.attrs.len()).map(|index| format!("#!$a{index}:tt ")));
    let pattern = String::from_iter((0..matched.len()).map(|index| format!("$i{index}:item ")));
    let kept = matched.iter().zip(0..).map(|(new, index)| new.clone().unwrap_or(format!("$i{index} ")));
    let entry = String::from_iter(entry.lines().map(|line| format!("            {line}\n")));
    Some(format!(
        "// Compiles the file below without its `main`, or any import that only that or its tests need.\n\
         macro_rules! for_the_judge {{\n    (mod $own:ident {{ {attributes}{pattern}$($rest:item)* }}) => {{\n        \
         mod $own {{\n            {}$($rest)*\n{entry}        }}\n    }};\n}}\n\n",
        String::from_iter(kept)
    ))
}
