//! The grids of a run: the workloads, or the user's own.

use crate::bench::options::setting;
use crate::bench::program::{grids, Program};
use crate::bench::{text, while_trying, TestFile};
use crate::oracle::Timeline;
use crate::{Format, Reader, Workload};
use std::fs;
use std::io::{Error, Result};
use std::ops::Range;
use std::path::Path;

/// An input, which is made only if the filter selects it.
pub struct Source {
    pub name: String,
    /// Which of the plan's programs run on it.
    pub programs: Range<usize>,
    origin: Origin,
}

enum Origin {
    Workload { workload: Workload, size: (usize, usize), seed: u64 },
    File(Text),
}

#[derive(Clone)]
pub struct Text {
    pub bytes: Vec<u8>,
    pub format: Format,
}

impl Source {
    /// A built-in workload at the default seed.
    pub fn workload(name: String, workload: &str, size: (usize, usize), programs: Range<usize>) -> Source {
        let workload = Workload::named(workload).expect("the suites name real workloads");
        Source { name, programs, origin: Origin::Workload { workload, size, seed: Workload::DEFAULT_SEED } }
    }

    pub fn text(&self) -> Result<Text> {
        match self.origin {
            Origin::File(ref text) => Ok(text.clone()),
            Origin::Workload { workload, size: (rows, cols), seed } => {
                let format = workload.format();
                let grid = workload.generate(rows, cols, seed, format);
                let grid = grid.map_err(while_trying(format!("make {} at OUTRUN_SIZE", self.name)))?;
                Ok(Text { bytes: format.text(&[grid]), format })
            }
        }
    }
}

impl Text {
    /// Holds each program's answers to the oracle, and counts the cells.
    pub fn check<'a>(
        &self,
        input: &str,
        programs: impl Iterator<Item = &'a Program<'a>> + Clone,
    ) -> Result<u64> {
        let mut cells = 0;
        for grid in grids(&self.bytes[..], self.format) {
            let timeline = Timeline::of(&grid);
            for (name, solver) in programs.clone().filter_map(|program| Some((program.name, program.solver?)))
            {
                let wrong = |mismatch| Error::other(format!("{name} is wrong on {input}: {mismatch}"));
                timeline.check(solver.solve(&grid)).map_err(wrong)?;
            }
            cells += (grid.rows() * grid.cols()) as u64;
        }
        Ok(cells)
    }
}

/// What the environment asks for, and whether that is the standard set.
pub fn chosen(programs: &[Program]) -> Result<(Vec<Source>, bool)> {
    let standard = ((Workload::DEFAULT_SIDE, Workload::DEFAULT_SIDE), Workload::DEFAULT_SEED);
    let size = parsed("OUTRUN_SIZE", text::size)?;
    let seed =
        parsed("OUTRUN_SEED", |text| text.trim().parse().map_err(|_| "expected a whole number from 0"))?;
    let source = |name: &str, origin| Source { name: name.to_owned(), programs: 0..programs.len(), origin };

    if let Some(path) = setting("OUTRUN_GRIDS") {
        if size.is_some() || seed.is_some() {
            eprintln!("warning: OUTRUN_SIZE and OUTRUN_SEED shape the workloads, not the OUTRUN_GRIDS");
        }
        // All are read first, so that a bad file does not end a long run.
        let texts =
            TestFile::read_all(&path, |file| read(&file.input)).map_err(while_trying("use OUTRUN_GRIDS"))?;
        let sources = texts.into_iter().map(|(file, text)| source(&file.name, Origin::File(text)));
        return Ok((sources.collect(), false));
    }
    let (size, seed) = (size.unwrap_or(standard.0), seed.unwrap_or(standard.1));
    let sources = Workload::all()
        .iter()
        .map(|&workload| source(workload.name(), Origin::Workload { workload, size, seed }));
    Ok((sources.collect(), (size, seed) == standard))
}

fn parsed<T>(name: &str, parse: fn(&str) -> std::result::Result<T, &'static str>) -> Result<Option<T>> {
    let Some(value) = setting(name) else { return Ok(None) };
    let value = value.to_string_lossy();
    parse(&value).map(Some).map_err(|cause| Error::other(format!("{name} is `{value}`: {cause}")))
}

fn read(path: &Path) -> std::result::Result<Text, Box<dyn std::error::Error>> {
    // Checked as a stream first, so that a huge file that is no grid is refused at once.
    let mut reader = Reader::new(fs::File::open(path)?, None)?;
    reader.by_ref().try_for_each(|grid| grid.map(drop))?;
    Ok(Text { bytes: fs::read(path)?, format: reader.format() })
}
