//! What to run: the flags, the programs and the inputs.

pub mod cargo;
pub mod inputs;
pub mod options;
pub mod program;
pub mod selection;
pub mod test_files;
mod yardstick;

use crate::bench::plan::inputs::Source;
use crate::bench::plan::options::Options;
use crate::bench::plan::program::Program;

pub struct Plan<'a> {
    pub options: &'a Options,
    pub programs: &'a [Program<'a>],
    pub inputs: Vec<Source>,
    /// Whether the inputs are those of the report.
    pub are_standard: bool,
}
