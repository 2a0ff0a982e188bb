//! Linux, macOS and the other Unixes.

pub(super) mod child;
pub(super) mod files;
pub(super) mod shell;
