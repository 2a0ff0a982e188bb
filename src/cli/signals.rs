//! SIGINT and SIGTERM. The first asks a batch to stop and save, and any other ends the process.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};
use std::thread;

use signal_hook::consts::{SIGINT, SIGTERM};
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
    let mut signals = Signals::new([SIGINT, SIGTERM]).map_err(failed)?;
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

pub(super) fn set_work_to_save(has_work: bool) {
    HAS_WORK_TO_SAVE.store(has_work, SeqCst);
}

pub(super) fn exit_status() -> Option<u8> {
    Some(STATUS.load(SeqCst)).filter(|&status| status != 0)
}
