//! Criterion's part: its lines, its stored samples and its HTML report.
//!
//! Left alone it would time one benchmark after another, and so disagree with the
//! tables. So it is given the run's own batches, twice over:
//!
//! 1. It analyses each batch's time for one run, prints its lines, and writes to a draft folder.
//! 2. Those files go to its real folder, with the batches' real counts and times. It
//!    loads them from there, as it would a baseline, and draws the report.

pub mod publish;
pub mod replay;
pub mod store;
