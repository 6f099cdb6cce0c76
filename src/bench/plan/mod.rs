//! What to run: the flags, the programs and the inputs.

mod cargo;
pub mod inputs;
pub mod options;
mod program;
mod selection;
pub mod test_files;
mod yardstick;

pub use self::cargo::Cargo;
pub use self::inputs::{InputText, Prepared, Source, SMALL};
pub use self::options::{settings::Settings, Mode, Options};
pub use self::program::{grids, Program};
pub use self::selection::{effort, Benchmark, Version};

pub struct Plan<'a> {
    pub options: &'a Options,
    pub programs: &'a [Program<'a>],
    pub inputs: Vec<Source>,
    /// Whether the inputs are those of the report.
    pub are_standard: bool,
}
