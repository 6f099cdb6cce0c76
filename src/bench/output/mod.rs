//! Where a run's results go: criterion's files, the results file and the report's queue.

pub mod checkout;
pub mod criterion;
pub mod destinations;
