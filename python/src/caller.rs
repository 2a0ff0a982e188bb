//! Work runs on threads of its own, and hands all that is Python to the thread that called it.
//!
//! So a strategy needs no lock, thread-local state such as `torch.no_grad()` holds for it, and Ctrl-C
//! interrupts it like any other Python code.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rollcast::{Notice, Progress, Stop};

use crate::errors::with_keywords;

/// How often the calling thread looks for signals and shows the progress.
const TICK: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for work that has no files to save. Some cannot be stopped, and ends unseen.
const PATIENCE: Duration = Duration::from_millis(400);
const STACK_BYTES: usize = 16 << 20;

/// A task for the calling thread. If it fails, the work is stopped and the caller gets its exception.
type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

enum Message {
    Errand(Errand),
    Notice(Notice),
    Done,
}

/// The way from any thread to the one that called.
#[derive(Clone)]
pub struct Caller {
    pub stop: Stop,
    messages: Sender<Message>,
    progress: Arc<Mutex<Progress>>,
}

/// The calling thread's end of a [`Caller`].
pub struct Inbox(mpsc::Receiver<Message>, Caller);

impl Caller {
    /// Has the calling thread do `errand`, and waits for it. `None` means that the work is stopped.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, replies) = mpsc::channel();
        let errand: Errand = Box::new(move |py| {
            let _the_asker_waits = reply.send(errand(py)?);
            Ok(())
        });
        let answer =
            self.messages.send(Message::Errand(errand)).ok().and_then(|()| replies.recv().ok());
        if answer.is_none() {
            self.stop.request();
        }
        answer
    }

    pub fn notify(&self, notice: Notice) {
        let _the_caller_has_left = self.messages.send(Message::Notice(notice));
    }

    pub fn advance(&self, progress: Progress) {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress;
    }
}

/// Tells the calling thread that the work has ended, even if by a panic.
struct Farewell(Caller);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _the_caller_has_left = self.0.messages.send(Message::Done);
    }
}

impl Inbox {
    pub fn new() -> Self {
        let (messages, received) = mpsc::channel();
        Self(received, Caller { stop: Stop::default(), messages, progress: Arc::default() })
    }

    pub fn caller(&self) -> Caller {
        self.1.clone()
    }

    /// Does `work` on another thread, and serves it until it ends. `watcher` hears of its notices and
    /// its progress. Work that `saves` files is given the time for that after an exception.
    pub fn serve<T: Send + 'static>(
        mut self,
        watcher: &Bound<PyAny>,
        saves: bool,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> PyResult<T> {
        let (py, farewell) = (watcher.py(), Farewell(self.caller()));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _farewell = farewell;
            work()
        })?;
        if let Err(error) = self.do_errands(watcher) {
            self.1.stop.request();
            let interrupted = Instant::now();
            while !matches!(self.receive(py), Some(Message::Done))
                && (saves || interrupted.elapsed() < PATIENCE)
            {
                py.check_signals()?;
            }
            return Err(error);
        }
        Ok(py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// Does `work`, which must ask for no errand, on this thread, and then passes its notices on.
    pub fn work_here<T>(mut self, watcher: &Bound<PyAny>, work: impl FnOnce() -> T) -> PyResult<T> {
        let done = work();
        drop(Farewell(self.caller()));
        self.do_errands(watcher).map(|()| done)
    }

    fn do_errands(&mut self, watcher: &Bound<PyAny>) -> PyResult<()> {
        let (py, mut shown) = (watcher.py(), Instant::now());
        loop {
            let message = self.receive(py);
            let is_done = matches!(message, Some(Message::Done));
            match message {
                Some(Message::Errand(errand)) => errand(py)?,
                Some(Message::Notice(Notice::Warning(text))) => {
                    watcher.call_method1("warn", (with_keywords(&text),))?;
                }
                Some(Message::Notice(Notice::Info(text))) => {
                    watcher.call_method1("tell", (with_keywords(&text),))?;
                }
                Some(Message::Done) | None => {}
            }
            py.check_signals()?;
            if is_done || shown.elapsed() >= TICK {
                let now = *self.1.progress.lock().unwrap_or_else(PoisonError::into_inner);
                watcher.call_method1("advance", (now.played, now.total))?;
                shown = Instant::now();
            }
            if is_done {
                return Ok(());
            }
        }
    }

    /// Waits for a message without the GIL, for one tick at most.
    fn receive(&mut self, py: Python) -> Option<Message> {
        let messages = &mut self.0;
        match py.detach(move || messages.recv_timeout(TICK)) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Message::Done),
        }
    }
}
