//! Results as plain data: what was played, the histogram file that holds it, and the reports that
//! are worked out from it. Nothing here writes anything.

// Imports point down this list.
pub(crate) mod worst;

pub(crate) mod report;

pub(crate) mod exact;

pub(crate) mod commands;

mod merge;

mod read;

mod file;

mod setup;

pub use file::{Group, HistogramFile};
pub(crate) use merge::merge_files;
pub(crate) use read::{HISTOGRAM_COLUMNS, read_file};
pub(crate) use setup::{Setup, StrategyId, Subject, rules_columns, setup_columns, setup_names};

#[cfg(test)]
mod tests;
