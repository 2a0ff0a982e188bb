//! Ctrl-C and Ctrl-Break, which both count as the SIGINT of Unix.

use std::io;

use crate::sys::Signal;

/// Calls `handle` for each, on a thread of its own.
pub(crate) fn on_signals(
    _insists: bool,
    mut handle: impl FnMut(Signal) + Send + 'static,
) -> io::Result<()> {
    ctrlc::set_handler(move || handle(Signal { number: 2, may_be_deliberate: true }))
        .map_err(io::Error::other)
}

/// Windows has no death by a signal, so the caller exits instead.
pub(crate) fn die_of(_: Signal) {}
