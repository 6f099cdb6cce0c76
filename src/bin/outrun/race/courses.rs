//! What they race on: the workloads, or a folder of tests.

use crate::judges::Problem;
use crate::process::{check_interrupt, Case, Launcher};
use crate::solve::read_all;
use crate::text::note;
use anyhow::Result;
use outrun::internal::bench::TestFile;
use outrun::internal::text::count;
use outrun::internal::text::printable;
use outrun::Workload;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Where the judge sends many cases, an input holds the workload at this many seeds.
const GRIDS_AN_INPUT: usize = 4;

pub struct Course {
    pub name: String,
    pub path: PathBuf,
    pub case: Case,
}

/// One input for each of the `chosen` workloads, or for all, with grids of the judge's full size.
pub fn of_workloads(launcher: &Launcher, problem: Problem, chosen: &[Workload]) -> Result<Vec<Course>> {
    let format = problem.format;
    let course = |workload: &Workload| {
        check_interrupt()?;
        let seeds = (Workload::DEFAULT_SEED..).take(format.max_cases().min(GRIDS_AN_INPUT));
        let grids = seeds.map(|seed| workload.generate(format.max_side(), format.max_side(), seed, format));
        let case = Case::new(problem, grids.collect::<Result<_, _>>()?);
        let path = launcher.store(&format!("{}.in", workload.name()), &case.input())?;
        Ok(Course { name: workload.name().to_owned(), path, case })
    };
    let is_chosen =
        |each: &&Workload| chosen.is_empty() || chosen.iter().any(|one| one.name() == each.name());
    Workload::all().iter().filter(is_chosen).map(course).collect()
}

/// A folder's inputs. With no `problem`, the first one decides it.
pub fn of_folder(launcher: &Launcher, folder: &Path, mut problem: Option<Problem>) -> Result<Vec<Course>> {
    let tests = TestFile::read_all(folder, |file| -> Result<Case> {
        let format = problem.map(|problem| problem.format);
        let (grids, found) =
            read_all(File::open(&file.input)?, &printable(&file.input.to_string_lossy()), format)?;
        Ok(Case::new(*problem.get_or_insert(found.into()), grids))
    })?;
    let answers: usize = tests.iter().map(|(file, _)| file.answers.len()).sum();
    note(&format!("found {} and {}", count(tests.len(), "input"), count(answers, "answer file")));
    for (file, case) in &tests {
        for (answer, fault) in
            file.answers.iter().filter_map(|answer| Some((answer, fault_in(answer, case)?)))
        {
            note(&printable(&format!("warning: {} {fault}; judging by the oracle", answer.display())));
        }
    }
    let course = |(index, (file, case)): (usize, (TestFile, Case))| {
        let (clean, mut path) = (case.input(), file.input);
        if lines_of(&fs::read(&path)?).ne(lines_of(&clean)) {
            note(&printable(&format!(
                "no judge would send {} as it is, so the programs get a clean copy",
                path.display()
            )));
            path = launcher.store(&format!("{index}.in"), &clean)?;
        }
        Ok(Course { name: file.name, path, case })
    };
    tests.into_iter().enumerate().map(course).collect()
}

/// A judge's own files may have CRLF, trailing spaces and blank lines, so a program must cope with those.
fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty())
}

/// An answer file never decides a verdict, but its owner will want to know if it is wrong.
fn fault_in(answer: &Path, case: &Case) -> Option<String> {
    match fs::read(answer) {
        // `decode` follows a byte-order mark, so UTF-16 works too.
        Ok(bytes) => case
            .check(&encoding_rs::UTF_8.decode(&bytes).0)
            .err()
            .map(|why| format!("is wrong: {}", why.message)),
        Err(error) => Some(format!("cannot be read: {error}")),
    }
}
