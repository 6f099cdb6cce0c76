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
use self::own::OwnSolver;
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

/// The most readable form that fits. `solver` is a built-in one's name, or else a file.
pub fn export(problem: Problem, solver: &str, max_bytes: Option<usize>) -> Result<String> {
    let (limit, mut smallest) = (max_bytes.unwrap_or(problem.max_bytes()), 0);
    for text in forms(problem, solver, max_bytes)? {
        smallest = bytes_as_sent(&text);
        if smallest <= limit {
            return Ok(text);
        }
    }
    let fits = |other: &&str| {
        forms(problem, other, max_bytes)
            .is_ok_and(|mut forms| forms.any(|text| bytes_as_sent(&text) <= limit))
    };
    // The registry runs from the plainest solver to the fastest.
    let advice = match exportable().rev().find(fits) {
        Some(other) => format!("`--solver {other}` fits"),
        None => "No built-in solver fits".to_owned(),
    };
    bail!(
        "{} takes {smallest} bytes at its smallest, with CRLF line ends, and the limit is {limit}. {advice}; \
         --max-bytes sets another limit",
        printable(solver)
    )
}

fn forms(
    problem: Problem,
    solver: &str,
    max_bytes: Option<usize>,
) -> Result<Box<dyn Iterator<Item = String>>> {
    let limit = max_bytes.map_or(String::new(), |bytes| format!(" --max-bytes {bytes}"));
    let (command, version) = (printable(&command(problem, solver)), env!("CARGO_PKG_VERSION"));
    let mut title = format!("// {command}{limit} ({version}, MIT OR Apache-2.0)");
    let long = match registry().iter().find(|entry| entry.solver.name() == solver) {
        Some(Entry { export: Export::Never { needs, nearest, .. }, .. }) => bail!(
            "{solver} cannot be exported: it needs {needs}, which a judge does not offer. \
             The nearest that can is {nearest}"
        ),
        Some(Entry { export: Export::Short, path, .. }) => {
            return Ok(Box::new([format!("{title}\n{}", short::program(problem.format, path))].into_iter()))
        }
        Some(entry) => Long::built_in(problem.format, entry.path),
        None => {
            title = format!("// {command}{limit} (outrun's part is {version}, MIT OR Apache-2.0)");
            Long::own(problem.format, &OwnSolver::read(Path::new(solver))?)
        }
    };
    Ok(Box::new(Form::ALL.into_iter().map(move |form| long.text(&title, form))))
}

/// `-o main.rs` must not cost the user the file that was exported.
pub fn check_destination(solver: &str, output: &Path) -> Result<()> {
    if let (None, Ok(target)) = (outrun::solver(solver), output.canonicalize()) {
        if OwnSolver::read(Path::new(solver))?
            .files
            .iter()
            .any(|file| file.canonicalize().is_ok_and(|file| file == target))
        {
            bail!("{} is the solver's own source, so -o needs another file", output.display());
        }
    }
    Ok(())
}

/// A web form sends every line end as CRLF.
fn bytes_as_sent(text: &str) -> usize {
    text.len() + text.matches('\n').count() - text.matches("\r\n").count()
}
