//! What appears in the terminal: reports, progress, messages and the game of `play`.

pub(super) mod desk;
pub(super) mod progress;

mod screen;

use std::io::{self, BufWriter, Write};

pub(super) use screen::Screen;

use super::Result;
use super::reports::Surface;
use crate::text::{harmless, list};

/// Writes to standard output, without colour unless that is a terminal that wants it.
pub(super) fn print(contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let written = contents(&mut out);
    written.and(out.flush().map_err(Into::into))
}

/// The same for a report.
pub(super) fn show(report: &dyn Fn(&mut dyn Surface) -> io::Result<()>) -> Result<()> {
    print(|out| Ok(report(&mut Screen(out))?))
}

/// Writes to standard error. Messages may quote foreign text, so control codes are spelled out.
pub(super) fn tell(message: impl std::fmt::Display) {
    let lines = list(message.to_string().split('\n').map(harmless), "\n");
    let _nobody_listens = writeln!(io::stderr(), "{lines}");
}

pub(super) fn warn(message: String) {
    tell(format_args!("warning: {message}"));
}
