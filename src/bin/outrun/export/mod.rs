//! A solver as one std-only file, made of the sources that are benchmarked.

mod forms;
mod long;
mod own;
#[cfg(test)]
mod plain;
mod prune;
mod short;
mod sources;
mod summary;
mod syntax;
pub mod title;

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
use outrun::internal::text::quote;
use std::path::Path;

pub fn is_exportable(entry: &Entry) -> bool {
    !matches!(entry.export, Export::Never { .. })
}

/// The names of the solvers that can be exported.
pub fn exportable() -> impl DoubleEndedIterator<Item = &'static str> {
    registry().iter().filter(|entry| is_exportable(entry)).map(|entry| entry.solver.name())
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
    /// For a user's solver, words for how it was checked.
    pub checks: Option<String>,
    /// Whether it is a user's solver that leaves its route to the provided second search.
    pub searches_twice: bool,
}

pub fn entry(solver: &str) -> Option<&'static Entry> {
    registry().iter().find(|entry| entry.solver.name() == solver)
}

/// What was asked for, but for the solver.
#[derive(Clone, Copy)]
pub struct Order {
    pub problem: Problem,
    pub max_bytes: Option<usize>,
    /// Whether a solver that could have a short export gets a long one.
    pub fast_reader: bool,
}

impl Order {
    pub fn new(problem: Problem) -> Order {
        Order { problem, max_bytes: None, fast_reader: false }
    }

    /// `solver` is a built-in one's name, or else a file. With none, it is the first of the problem's picks to fit.
    pub fn export(&self, solver: Option<&str>) -> Result<Exported> {
        let solver = solver.or_else(|| self.first_pick_to_fit()).unwrap_or(self.problem.picks[0]);
        if let Some(entry) = entry(solver) {
            let source = self.first_to_fit(solver, self.forms(entry)?)?;
            return Ok(Exported { solver: solver.to_owned(), source, checks: None, searches_twice: false });
        }
        // The parser recurses on every operator of a long expression.
        std::thread::scope(|scope| {
            let deep =
                std::thread::Builder::new().stack_size(1 << 30).spawn_scoped(scope, || self.own(solver))?;
            deep.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// The command that writes this export.
    pub fn command(&self, solver: &str) -> String {
        let mut command = format!("outrun export --format {} --solver {}", self.problem.name, quote(solver));
        command.extend(self.fast_reader.then_some(" --fast-reader"));
        command.extend(self.max_bytes.map(|bytes| format!(" --max-bytes {bytes}")));
        command
    }

    /// Whether this solver's export has the plain grid and reader.
    pub fn is_short(&self, solver: &str) -> bool {
        !self.fast_reader && entry(solver).is_none_or(|entry| entry.export == Export::Short)
    }

    /// The first short pick, unless that is the first of all.
    pub fn short_alternative(&self) -> Option<&'static str> {
        let picks = self.problem.picks;
        picks.iter().copied().find(|pick| self.is_short(pick)).filter(|&short| short != picks[0])
    }

    fn limit(&self) -> usize {
        self.max_bytes.unwrap_or(self.problem.judge.max_bytes)
    }

    fn own(&self, file: &str) -> Result<Exported> {
        let (own, format) = (Own::read(Path::new(file), self.limit())?, self.problem.format);
        let titled =
            |body: String| title::titled(&printable(&self.command(file)), "outrun's part is ", &body);
        let write = |code: &str| match self.is_short(file) {
            true => self.first_to_fit(file, [titled(short::own(format, &own, code))].into_iter()),
            false => {
                let long = Long::own(format, &own, code);
                self.first_to_fit(file, Form::ALL.into_iter().map(|form| titled(long.text(form))))
            }
        };
        own.warn_of_conditions(self.problem);
        let (source, checks) = match rustc::version() {
            Some(version) => {
                let (source, checks) = own.checked(self.problem, &version, write)?;
                (source, Some(checks))
            }
            None => {
                note(&format!("Nothing was checked, since `{}` does not run.", rustc::name()));
                (write(&own.finished(&[]))?, None)
            }
        };
        let searches_twice = format.prints_route() && !own.keeps_its_route();
        Ok(Exported { solver: file.to_owned(), source, checks, searches_twice })
    }

    fn first_pick_to_fit(&self) -> Option<&'static str> {
        let fits = |text: String| bytes_as_sent(&text) <= self.limit();
        let forms = |name| entry(name).and_then(|entry| self.forms(entry).ok());
        self.problem.picks.iter().copied().find(|name| forms(name).is_some_and(|mut forms| forms.any(fits)))
    }

    /// From the most readable down.
    fn forms(&self, entry: &Entry) -> Result<Box<dyn Iterator<Item = String>>> {
        let (solver, format) = (entry.solver.name(), self.problem.format);
        let command = self.command(solver);
        let titled = move |body: String| title::titled(&command, "", &body);
        if let Export::Never { needs, nearest, .. } = entry.export {
            bail!(
                "{solver} cannot be exported: it needs {needs}, which a judge does not offer. \
                 The nearest that can is {nearest}"
            );
        }
        if self.is_short(solver) {
            return Ok(Box::new([titled(short::built_in(format, entry.path))].into_iter()));
        }
        let long = Long::built_in(format, entry.path);
        Ok(Box::new(Form::ALL.into_iter().map(move |form| titled(long.text(form)))))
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
