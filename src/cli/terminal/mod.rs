//! What appears in the terminal: reports, charts, progress and messages.

// Imports point down this list.
pub(super) mod advice;
pub(super) mod exact;
pub(super) mod progress;
pub(super) mod review;
pub(super) mod worst;

pub(super) mod report;

pub(super) mod pairs;

mod charts;
mod layout;

use std::io::{self, BufWriter, Write};

use super::Result;
use crate::text::{harmless, list};

/// Writes to standard output, without colour unless that is a terminal that wants it.
pub(super) fn print(contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let written = contents(&mut out);
    written.and(out.flush().map_err(Into::into))
}

/// Writes to standard error. Messages may quote foreign text, so control codes are spelled out.
pub(super) fn tell(message: impl std::fmt::Display) {
    let lines = list(message.to_string().split('\n').map(harmless), "\n");
    let _nobody_listens = writeln!(io::stderr(), "{lines}");
}

pub(super) fn warn(message: String) {
    tell(format_args!("warning: {message}"));
}
