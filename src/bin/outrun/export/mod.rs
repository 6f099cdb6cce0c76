//! A solver as one std-only file, made of the sources that are benchmarked.

mod forms;
mod long;
mod own;
mod short;
mod sources;
mod syntax;
mod variables;

pub use sources::own_code;

use self::forms::Form;
use self::long::Long;
use self::own::Bundle;
use crate::rustc;
use anyhow::{bail, Result};
use outrun::bench::text::printable;
use outrun::solvers::{registry, Entry, Export};
use outrun::Format;
use std::path::Path;

/// A format, under the name that the user knows it by.
#[derive(Clone, Copy)]
pub struct Problem {
    pub format: Format,
    pub name: &'static str,
}

impl Problem {
    pub fn named(name: &str) -> Option<Problem> {
        let format = Format::named(name)?;
        Some(Problem { format, name: format.alias().filter(|&alias| alias == name).unwrap_or(format.name()) })
    }

    /// Kattis and CSES are reported to take 128 KB. DMOJ has only this one problem, and takes 65,536 characters.
    fn max_bytes(self) -> usize {
        if self.format == Format::BOJ3055 {
            60_000
        } else {
            128_000
        }
    }
}

impl From<Format> for Problem {
    fn from(format: Format) -> Problem {
        Problem { format, name: format.name() }
    }
}

pub fn is_exportable(entry: &Entry) -> bool {
    !matches!(entry.export, Export::Never { .. })
}

/// The names of the solvers that can be exported.
pub fn exportable() -> impl DoubleEndedIterator<Item = &'static str> {
    registry().iter().filter(|entry| is_exportable(entry)).map(|entry| entry.solver.name())
}

pub fn command(problem: Problem, solver: &str) -> String {
    format!("outrun export --format {} --solver {}", problem.name, shell_words::quote(solver))
}

pub struct Exported {
    pub source: String,
    /// For a user's solver, a sentence on how far it was checked.
    pub assurance: Option<String>,
}

/// `solver` is a built-in one's name, or else a file.
pub fn export(problem: Problem, solver: &str, max_bytes: Option<usize>) -> Result<Exported> {
    let order = Order { problem, max_bytes };
    if let Some(entry) = registry().iter().find(|entry| entry.solver.name() == solver) {
        let source = order.first_to_fit(solver, order.forms(entry)?)?;
        return Ok(Exported { source, assurance: None });
    }
    let own = Bundle::read(Path::new(solver), order.limit())?;
    let write = |code: &str| {
        let (title, long) = (order.title(solver, "outrun's part is "), Long::own(problem.format, &own, code));
        order.first_to_fit(solver, Form::ALL.into_iter().map(|form| long.text(&title, form)))
    };
    let (source, assurance) = match rustc::version() {
        Some(version) => (own.checked(write)?, rustc::assurance(&version, problem.format)),
        None => (
            write(&own.finished(&[])?)?,
            format!("Nothing was checked, since `{}` does not run.", rustc::name()),
        ),
    };
    Ok(Exported { source, assurance: Some(assurance) })
}

/// What was asked for, but for the solver.
struct Order {
    problem: Problem,
    max_bytes: Option<usize>,
}

impl Order {
    fn limit(&self) -> usize {
        self.max_bytes.unwrap_or(self.problem.max_bytes())
    }

    fn title(&self, solver: &str, whose: &str) -> String {
        let limit = self.max_bytes.map_or(String::new(), |bytes| format!(" --max-bytes {bytes}"));
        let (command, version) = (printable(&command(self.problem, solver)), env!("CARGO_PKG_VERSION"));
        format!("// {command}{limit} ({whose}{version}, MIT OR Apache-2.0)")
    }

    /// From the most readable down.
    fn forms(&self, entry: &Entry) -> Result<Box<dyn Iterator<Item = String>>> {
        let (solver, format) = (entry.solver.name(), self.problem.format);
        let title = self.title(solver, "");
        Ok(match entry.export {
            Export::Never { needs, nearest, .. } => bail!(
                "{solver} cannot be exported: it needs {needs}, which a judge does not offer. \
                 The nearest that can is {nearest}"
            ),
            Export::Short => {
                Box::new([format!("{title}\n{}", short::program(format, entry.path))].into_iter())
            }
            _ => {
                let long = Long::built_in(format, entry.path);
                Box::new(Form::ALL.into_iter().map(move |form| long.text(&title, form)))
            }
        })
    }

    fn first_to_fit(&self, solver: &str, forms: impl Iterator<Item = String>) -> Result<String> {
        let (limit, mut smallest) = (self.limit(), 0);
        for text in forms {
            smallest = bytes_as_sent(&text);
            if smallest <= limit {
                return Ok(text);
            }
        }
        let fits = |other: &&Entry| {
            self.forms(other).is_ok_and(|mut forms| forms.any(|text| bytes_as_sent(&text) <= limit))
        };
        // The registry runs from the plainest solver to the fastest.
        let advice = match registry().iter().rfind(fits) {
            Some(other) => format!("`--solver {}` fits", other.solver.name()),
            None => "No built-in solver fits".to_owned(),
        };
        bail!(
            "{} takes {smallest} bytes at its smallest, with CRLF line ends, and the limit is {limit}. {advice}; \
             --max-bytes sets another limit",
            printable(solver)
        )
    }
}

/// A web form sends every line end as CRLF.
fn bytes_as_sent(text: &str) -> usize {
    text.len() + text.matches('\n').count() - text.matches("\r\n").count()
}
