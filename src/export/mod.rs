//! Plain results to bytes: the CSV tables and the JSON report.

// Imports point down this list.
pub(crate) mod json;

pub(crate) mod csv;

pub(crate) mod rows;
