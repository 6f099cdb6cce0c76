//! The project's further suites. Each is the whole `main` of a bench file, as
//! [`run`](super::run) is, and `docs/scaling.md` and `docs/why.md` have their results.

mod growth;
mod parts;
mod why;

pub use growth::growth;
pub use parts::parts;
pub use why::{counts_table, why};
