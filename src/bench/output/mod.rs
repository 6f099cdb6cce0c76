//! Where a run's results go: its page, criterion's files, the results file and the report's queue.

pub mod bar_chart;
pub mod checkout;
pub mod criterion;
pub mod destinations;
pub mod heat_map;
pub mod page;
pub mod summary;
pub mod svg;
pub mod tables;
