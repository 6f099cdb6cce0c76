//! What to run: the flags, the programs and the inputs.

pub mod build_settings;
pub mod cargo;
mod flags;
mod idle;
pub mod inputs;
pub mod options;
pub mod program;
pub mod selection;
pub mod settings;
pub mod test_files;
