//! The signals that end a process, taken on a thread of their own.

use std::{io, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::Signal;

/// Calls `handle` for each signal. One that was being ignored, as SIGHUP is under `nohup`, stays so, but
/// if it `insists` then SIGINT and SIGTERM are always heard.
pub(super) fn on_signals(
    insists: bool,
    mut handle: impl FnMut(Signal) + Send + 'static,
) -> io::Result<()> {
    let is_heard =
        |&signal: &i32| (insists && [SIGINT, SIGTERM].contains(&signal)) || !is_ignored(signal);
    let heard = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_heard);
    // Once SIGXFSZ is caught, a write past the limit on a file's size fails with an error instead.
    let mut signals = Signals::new(heard.chain([SIGXFSZ]))?;
    let listen = move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            handle(Signal { number: signal as u8, may_be_deliberate: signal != SIGHUP });
        }
    };
    thread::Builder::new().spawn(listen).map(drop)
}

/// Ends this process as the signal would have, had nobody listened. SIGQUIT is spared, since it
/// would dump core, and so the caller must still exit.
pub(super) fn raise(signal: Signal) {
    if i32::from(signal.number) != SIGQUIT {
        let _then_the_caller_exits =
            signal_hook::low_level::emulate_default_handler(signal.number.into());
    }
}

#[expect(unsafe_code, reason = "no crate asks for a signal's disposition without changing it")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action given, the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
