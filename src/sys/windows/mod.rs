//! Windows.

pub(super) mod child;
pub(super) mod files;
pub(super) mod shell;
