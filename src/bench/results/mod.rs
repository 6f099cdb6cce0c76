//! Measurements as they are stored. `docs/results-format.md` describes the files.

mod earlier;
pub(crate) mod file;
pub(crate) mod machine;
pub(crate) mod verdicts;

pub use self::file::{Counts, Input, Results, Size, Spread, Suite, Timing, Usage};
pub use self::machine::Machine;
pub use self::verdicts::{Change, Criteria, Overall, Ratio, Verdict};
