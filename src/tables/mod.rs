//! The CSV and JSON formats: writing, reading and merging them, and files that are never half
//! written.

pub(crate) mod columns;
mod dialect;
mod findings;
pub(crate) mod json;
mod ledger;
mod merge;
mod output;
mod per_game;
mod read;
mod row;
mod setup;

pub(crate) use findings::{Entry, Findings, Pair};
pub(crate) use ledger::Ledger;
pub(crate) use merge::merge;
pub(crate) use output::Output;
pub(crate) use per_game::PerGame;
pub(crate) use read::read_file;
pub(crate) use setup::{Entrant, Setup, Subject, describe};

#[cfg(test)]
mod tests;
