//! What a signal does. While there are games to save, the first only asks the batch to stop.
//!
//! In the end the process dies of the signal. Only then does a calling shell stop its script too.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rollcast::{Error, Result, Stop};

/// `timeout`, `srun` and GNU parallel send their signal twice, but sooner than this.
const HUMAN_PAUSE: Duration = Duration::from_millis(400);
const INTERRUPT: Signal = Signal { number: 2, may_be_deliberate: true };

/// When the first signal came, and which it was.
static FIRST: OnceLock<(Instant, Signal)> = OnceLock::new();
static HAS_GAMES_TO_SAVE: AtomicBool = AtomicBool::new(false);

/// A request from outside to end this process.
#[derive(Clone, Copy)]
struct Signal {
    number: u8,
    /// Whether a person can send it, as nobody does by closing a terminal twice.
    may_be_deliberate: bool,
}

/// Listens for signals, and returns the flag that one raises during [`while_playing`]. A command
/// that `plays` hears Ctrl-C even if its shell ignores that, as one does for a job in the background.
pub(super) fn listen(plays: bool) -> Result<Stop> {
    let stop = Stop::default();
    let raised = stop.clone();
    let handle = move |signal: Signal| {
        let is_urgent = match FIRST.get() {
            None => !HAS_GAMES_TO_SAVE.load(SeqCst),
            Some((first, _)) => signal.may_be_deliberate && first.elapsed() >= HUMAN_PAUSE,
        };
        FIRST.get_or_init(|| (Instant::now(), signal));
        if is_urgent {
            die_of(signal);
        }
        raised.request();
    };
    let listening = platform::on_signals(plays, handle);
    listening
        .map(|()| stop)
        .map_err(|cause| Error::Failed(format!("cannot listen for signals: {cause}")))
}

/// Does work that must be given time to save its games.
pub(super) fn while_playing<T>(work: impl FnOnce() -> T) -> T {
    HAS_GAMES_TO_SAVE.store(true, SeqCst);
    let result = work();
    HAS_GAMES_TO_SAVE.store(false, SeqCst);
    result
}

/// Dies of the first signal, if one has come.
pub(super) fn die_of_any_signal() {
    if let Some(&(_, signal)) = FIRST.get() {
        die_of(signal);
    }
}

pub(super) fn die_of_interrupt() -> ! {
    die_of_any_signal();
    die_of(INTERRUPT)
}

fn die_of(signal: Signal) -> ! {
    rollcast::clean_up();
    platform::raise(signal);
    std::process::exit(128 + i32::from(signal.number))
}
