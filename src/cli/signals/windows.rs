//! Ctrl-C and Ctrl-Break, which both count as the SIGINT of Unix.

use std::io;

use super::{INTERRUPT, Signal};

/// Calls `handle` for each, on a thread of its own.
pub(super) fn on_signals(
    _insists: bool,
    mut handle: impl FnMut(Signal) + Send + 'static,
) -> io::Result<()> {
    ctrlc::set_handler(move || handle(INTERRUPT)).map_err(io::Error::other)
}

/// Windows has no death by a signal, so the caller exits instead.
pub(super) fn raise(_: Signal) {}
