//! What the program and the benchmarks are made of. Visible only because they
//! are separate crates: this is not API, and it changes without notice.

pub mod catalogue;
pub mod export;
pub mod files;
pub mod parts;
pub mod process;
pub mod race;
pub mod report;
pub mod results;
pub mod show;
pub mod solve;
pub mod stress;
mod text;
