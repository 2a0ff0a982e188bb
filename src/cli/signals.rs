//! Signals that end the program. The first asks a batch to stop and save, and any other ends the process.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};
use std::thread;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::games::battleships::bot;

/// 128 plus the first signal, or 0.
static STATUS: AtomicU8 = AtomicU8::new(0);
static HAS_WORK_TO_SAVE: AtomicBool = AtomicBool::new(false);

/// Starts listening. The flag is raised by a signal that comes while there is work to save.
pub(super) fn listen() -> Result<Stop> {
    let failed = |source| Error::io("cannot listen for signals", source);
    // Bots have process groups of their own, so these would not reach them from the terminal.
    let from_terminal = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| is_heeded(signal));
    let mut signals = Signals::new(from_terminal.chain([SIGINT, SIGTERM])).map_err(failed)?;
    let stop = Stop::default();
    let raised = stop.clone();
    let listener = move || {
        for signal in &mut signals {
            STATUS.store(128 + signal as u8, SeqCst);
            if !HAS_WORK_TO_SAVE.swap(false, SeqCst) {
                bot::kill_all();
                signal_hook::low_level::exit(128 + signal);
            }
            raised.request();
        }
    };
    thread::Builder::new().spawn(listener).map_err(failed)?;
    Ok(stop)
}

/// Whether the signal is known not to be ignored, as it is under `nohup`.
fn is_heeded(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (signal - 1) & 1 == 0)
}

pub(super) fn set_work_to_save(has_work: bool) {
    HAS_WORK_TO_SAVE.store(has_work, SeqCst);
}

pub(super) fn exit_status() -> Option<u8> {
    Some(STATUS.load(SeqCst)).filter(|&status| status != 0)
}
