//! What a signal does. While there are games to save, the first only asks the batch to stop.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::sys::{self, Signal};

/// `timeout`, `srun` and GNU parallel send their signal twice, but sooner than this.
const HUMAN_PAUSE: Duration = Duration::from_millis(400);

/// When the first signal came, and which it was.
static FIRST: OnceLock<(Instant, Signal)> = OnceLock::new();
static HAS_GAMES_TO_SAVE: AtomicBool = AtomicBool::new(false);

/// For a command that plays. The flag is raised by a signal that comes while there are games to save.
pub(super) fn listen() -> Result<Stop> {
    let stop = Stop::default();
    let raised = stop.clone();
    let handle = move |signal: Signal| {
        let is_urgent = match FIRST.get() {
            None => !HAS_GAMES_TO_SAVE.load(SeqCst),
            Some((first, _)) => signal.may_be_deliberate && first.elapsed() >= HUMAN_PAUSE,
        };
        FIRST.get_or_init(|| (Instant::now(), signal));
        if is_urgent {
            clean_up();
            std::process::exit(status_of(signal).into());
        }
        raised.request();
    };
    sys::on_signals(true, handle).map(|()| stop).map_err(cannot_listen)
}

/// For a command that has only files to look after. A signal ends it as it would any program.
pub(super) fn clean_up_on_signals() -> Result<()> {
    let handle = |signal| {
        clean_up();
        sys::die_of(signal);
        std::process::exit(status_of(signal).into());
    };
    sys::on_signals(false, handle).map_err(cannot_listen)
}

fn clean_up() {
    sys::kill_children();
    sys::remove_scratch_files();
}

fn cannot_listen(source: std::io::Error) -> Error {
    Error::io("cannot listen for signals", source)
}

fn status_of(signal: Signal) -> u8 {
    128 + signal.number
}

pub(super) fn set_games_to_save(has_games: bool) {
    HAS_GAMES_TO_SAVE.store(has_games, SeqCst);
}

/// That of the first signal, if there was one.
pub(super) fn exit_status() -> Option<u8> {
    FIRST.get().map(|&(_, signal)| status_of(signal))
}
