//! The grids of a run: the workloads, or the user's own.

use crate::bench::console::{complain, while_trying};
use crate::bench::plan::options::Options;
use crate::bench::plan::program::{grids, Program};
use crate::bench::plan::settings::Settings;
use crate::bench::plan::test_files::TestFile;
use crate::check::hunt::{self, Failure, Symptom};
use crate::limits::Limits;
use crate::oracle::{self, Answers, Timeline};
use crate::printable::printable;
use crate::{Escape, Format, Grid, Reader, Sketch, Workload};
use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};

/// The most rows and columns of a workload under `cargo test`: wider than a word, and still quick.
pub const SMALL: (usize, usize) = (40, 90);

/// An input, which is made only if the filter selects it.
pub struct Source {
    pub name: String,
    /// Which of the plan's programs run on it.
    pub programs: Vec<usize>,
    origin: Origin,
}

enum Origin {
    Workload {
        workload: Workload,
        size: (usize, usize),
        seed: u64,
    },
    File(InputText),
    /// The thousands of grids that `check` tries. They are never timed.
    Check,
}

#[derive(Clone)]
pub struct InputText {
    pub bytes: Vec<u8>,
    pub format: Format,
}

impl InputText {
    /// `None` if the sketches are no legal input.
    pub fn of(sketches: &[Sketch]) -> Option<InputText> {
        let grids: Vec<_> = sketches.iter().map(|sketch| sketch.to_grid().ok()).collect::<Option<_>>()?;
        let format = if grids.len() > 1 { Format::UVA11624 } else { Format::fitting(&grids[0]) };
        let mut bytes = Vec::new();
        format.write(&grids, &mut bytes).ok().map(|()| InputText { bytes, format })
    }
}

impl Source {
    /// A built-in workload at the default seed.
    pub fn workload(name: String, workload: &str, size: (usize, usize), programs: Vec<usize>) -> Source {
        let workload = Workload::named(workload).expect("the suites name real workloads");
        Source { name, programs, origin: Origin::Workload { workload, size, seed: Workload::DEFAULT_SEED } }
    }

    pub fn is_check(&self) -> bool {
        matches!(self.origin, Origin::Check)
    }

    /// `None` for the grids of `check`, which are no one text.
    pub fn text(&self, is_small: bool) -> Result<Option<InputText>> {
        match self.origin {
            Origin::Check => Ok(None),
            Origin::File(ref text) => Ok(Some(text.clone())),
            Origin::Workload { workload, size: (rows, cols), seed } => {
                let (rows, cols) =
                    if is_small { (rows.min(SMALL.0), cols.min(SMALL.1)) } else { (rows, cols) };
                let format = workload.format();
                let grid = workload.generate(rows, cols, seed, format);
                let grid = grid.map_err(while_trying(format!("make {} at OUTRUN_SIZE", self.name)))?;
                Ok(Some(InputText { bytes: format.text(&[grid]), format }))
            }
        }
    }
}

/// An input that is written out for the workers.
pub struct Prepared {
    pub file: PathBuf,
    pub format: Format,
    pub cells: u64,
    pub checksum: u32,
    /// Those of its largest grid.
    most_cells: u64,
    /// For each case.
    pub answers: Vec<Answers>,
    /// If it is one of the grids of `check`: which.
    pub of_check: Option<hunt::Input>,
}

impl Prepared {
    pub fn new(text: &InputText, file: PathBuf) -> Result<Prepared> {
        fs::write(&file, &text.bytes).map_err(while_trying(format!("write {}", file.display())))?;
        let read = |grid: Grid| ((grid.rows() * grid.cols()) as u64, Timeline::of(&grid).answers());
        let (cells, answers): (Vec<_>, _) = grids(&text.bytes[..], text.format).map(read).unzip();
        let (cells, most_cells) = (cells.iter().sum(), cells.into_iter().fold(0, u64::max));
        let checksum = crc32fast::hash(&text.bytes);
        Ok(Prepared { file, format: text.format, cells, checksum, most_cells, answers, of_check: None })
    }

    /// What is wrong with an answer that is not among a case's right ones. That takes the grid, which is not kept.
    pub fn explain(&self, case: usize, answer: Option<Escape>) -> Failure {
        let grid = fs::File::open(&self.file).ok().and_then(|file| grids(file, self.format).nth(case));
        let mismatch = grid.and_then(|grid| oracle::check(&grid, answer).err());
        let unexplained = || Failure::new(Symptom::OtherAnswer, format!("got {}", oracle::describe(answer)));
        mismatch.map_or_else(unexplained, Failure::of_mismatch)
    }

    pub fn limits(&self, settings: &Settings) -> Limits {
        settings.allowance.limits(self.cells, self.most_cells)
    }
}

/// What the settings ask for, and whether that is the standard set.
pub fn chosen(options: &Options, programs: &[Program]) -> Result<(Vec<Source>, bool)> {
    let settings = &options.settings;
    let source = |name: &str, origin| Source {
        name: name.to_owned(),
        programs: (0..programs.len()).collect(),
        origin,
    };
    if let Some(path) = &settings.grids {
        // All are read first, so that a bad file does not end a long run.
        let texts =
            TestFile::read_all(path, |file| read(&file.input)).map_err(while_trying("use OUTRUN_GRIDS"))?;
        let sources = texts.into_iter().map(|(file, text)| source(&file.name, Origin::File(text)));
        return Ok((sources.collect(), false));
    }
    let standard = ((Workload::DEFAULT_SIDE, Workload::DEFAULT_SIDE), Workload::DEFAULT_SEED);
    let (size, seed) = (settings.size.unwrap_or(standard.0), settings.seed.unwrap_or(standard.1));
    let sources = Workload::all()
        .iter()
        .map(|&workload| source(workload.name(), Origin::Workload { workload, size, seed }));
    // They come first, since a failure on one of them is small and often has a name.
    // Ours pass them in `cargo test`, so only a filter asks for that again.
    let is_wanted =
        |program: &Program| program.is_own || (options.flags.filter.is_some() && options.flags.test);
    let checked = (0..programs.len())
        .filter(|&it| options.flags.only_checks() && !programs[it].is_yardstick && is_wanted(&programs[it]));
    let checks = checked.map(|program| Source {
        name: "check".to_owned(),
        programs: vec![program],
        origin: Origin::Check,
    });
    Ok((checks.chain(sources).collect(), (size, seed) == standard))
}

fn read(path: &Path) -> std::result::Result<InputText, Box<dyn std::error::Error>> {
    // Checked as a stream first, so that a huge file that is no grid is refused at once.
    let mut reader = Reader::new(fs::File::open(path)?, None)?;
    reader.by_ref().try_for_each(|grid| grid.map(drop))?;
    for warning in reader.warnings() {
        complain(&printable(&format!("warning: {}: {warning}", path.display())));
    }
    Ok(InputText { bytes: fs::read(path)?, format: reader.format() })
}
