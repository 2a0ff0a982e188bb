//! Results as plain data: what was played, the histogram file that holds it, and the reports that
//! are worked out from it. Nothing here writes anything.

// Imports point down this list.
pub(crate) mod review;
pub(crate) mod worst;

pub(crate) mod report;

pub(crate) mod gate;

pub(crate) mod exact;

pub(crate) mod commands;

mod merge;

mod read;

mod single_games;

mod file;

mod setup;

pub use file::{Group, HistogramFile};
pub(crate) use merge::{merge_files, pair_files};
pub(crate) use read::{HISTOGRAM_COLUMNS, PER_GAME_COLUMNS, read_file};
pub(crate) use setup::{Setup, StrategyId, Subject, rules_columns, setup_columns, setup_names};
pub(crate) use single_games::Contrast;

#[cfg(test)]
mod tests;
