//! A solver as one std-only file, made of the sources that are benchmarked.

mod forms;
mod long;
mod own;
mod short;
mod sources;
mod syntax;

pub use sources::own_code;

use self::forms::Form;
use self::long::Long;
use self::own::Own;
use crate::judges::Problem;
use crate::rustc;
use crate::text::note;
use anyhow::{bail, Result};
use outrun::internal::registry::{registry, Entry, Export};
use outrun::internal::text::printable;
use std::path::Path;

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

/// The message for a solver that is past the size limit.
#[derive(Debug)]
pub struct TooLarge(String);

impl std::fmt::Display for TooLarge {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Exported {
    pub solver: String,
    pub source: String,
    /// For a user's solver, the version of the rustc that built it.
    pub checked_with: Option<String>,
}

/// `solver` is a built-in one's name, or else a file. With none, it is the first of the problem's picks to fit.
pub fn export(problem: Problem, solver: Option<&str>, max_bytes: Option<usize>) -> Result<Exported> {
    let order = Order { problem, max_bytes };
    let solver = solver.or_else(|| order.first_pick_to_fit()).unwrap_or(problem.picks[0]);
    let (source, checked_with) = match entry(solver) {
        Some(entry) => (order.first_to_fit(solver, order.forms(entry)?)?, None),
        // The parser recurses on every operator of a long expression.
        None => std::thread::scope(|scope| {
            let deep =
                std::thread::Builder::new().stack_size(1 << 30).spawn_scoped(scope, || order.own(solver))?;
            deep.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?,
    };
    Ok(Exported { solver: solver.to_owned(), source, checked_with })
}

pub fn entry(solver: &str) -> Option<&'static Entry> {
    registry().iter().find(|entry| entry.solver.name() == solver)
}

/// What was asked for, but for the solver.
struct Order {
    problem: Problem,
    max_bytes: Option<usize>,
}

impl Order {
    fn limit(&self) -> usize {
        self.max_bytes.unwrap_or(self.problem.judge.max_bytes)
    }

    fn title(&self, solver: &str, whose: &str) -> String {
        let limit = self.max_bytes.map_or(String::new(), |bytes| format!(" --max-bytes {bytes}"));
        let (command, version) = (printable(&command(self.problem, solver)), env!("CARGO_PKG_VERSION"));
        format!("// {command}{limit} ({whose}{version}, MIT OR Apache-2.0)")
    }

    /// The source, and the version of the rustc that built it.
    fn own(&self, file: &str) -> Result<(String, Option<String>)> {
        let own = Own::read(Path::new(file), self.limit())?;
        let write = |code: &str| {
            let (title, long) =
                (self.title(file, "outrun's part is "), Long::own(self.problem.format, &own, code));
            self.first_to_fit(file, Form::ALL.into_iter().map(|form| long.text(&title, form)))
        };
        own.warn_of_conditions(self.problem);
        let Some(version) = rustc::version() else {
            note(&format!("Nothing was checked, since `{}` does not run.", rustc::name()));
            return Ok((write(&own.finished(&[]))?, None));
        };
        Ok((own.checked(self.problem, write)?, Some(version)))
    }

    fn first_pick_to_fit(&self) -> Option<&'static str> {
        let fits = |text: String| bytes_as_sent(&text) <= self.limit();
        let forms = |name| entry(name).and_then(|entry| self.forms(entry).ok());
        self.problem.picks.iter().copied().find(|name| forms(name).is_some_and(|mut forms| forms.any(fits)))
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
        let advice = match self.first_pick_to_fit() {
            Some(other) => format!("`--solver {other}` fits"),
            None => "No built-in solver fits".to_owned(),
        };
        bail!(TooLarge(format!(
            "{} takes {smallest} bytes at its smallest, with CRLF line ends, and the limit is {limit}. {advice}; \
             `export --max-bytes` sets another limit",
            printable(solver)
        )))
    }
}

/// A web form sends every line end as CRLF.
fn bytes_as_sent(text: &str) -> usize {
    text.len() + text.matches('\n').count() - text.matches("\r\n").count()
}
