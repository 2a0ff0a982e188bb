//! A child process with pipes that never block us: each has a thread, as anonymous pipes cannot be
//! polled. It is in a job object, so that it and its children end with us, however we end.

use std::io::{self, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use crate::sys::{Ending, keep_tail};

/// A process with this flag is spared the console's Ctrl-C.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// The pieces that may wait in each direction.
const BACKLOG: usize = 16;

/// The system does it, when it closes the jobs.
pub(crate) fn kill_children() {}

pub(crate) fn is_out_of_resources(error: &io::Error) -> bool {
    const ERROR_TOO_MANY_OPEN_FILES: i32 = 4;
    error.raw_os_error() == Some(ERROR_TOO_MANY_OPEN_FILES)
}

pub(crate) struct Child {
    process: Box<dyn ChildWrapper>,
    to_stdin: Option<SyncSender<Vec<u8>>>,
    from_stdout: Receiver<Vec<u8>>,
    /// What it has written, and the caller has not taken away.
    pub output: Vec<u8>,
    errors: Arc<Mutex<Vec<u8>>>,
}

/// Passes on what comes from the pipe, for as long as `take` wants more.
fn follow(
    pipe: Option<impl Read + Send + 'static>,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let read = move || {
        let mut buffer = [0; 4096];
        while pipe.read(&mut buffer).is_ok_and(|read| read > 0 && take(&buffer[..read])) {}
    };
    thread::Builder::new().spawn(read).map(drop)
}

impl Child {
    /// `words` are the program and its arguments.
    pub fn spawn(words: &[String], shows_stderr: bool) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
            command.stderr(if shows_stderr { Stdio::inherit() } else { Stdio::piped() });
        });
        let flags = CreationFlags(CREATE_NEW_PROCESS_GROUP);
        let mut process = command.wrap(flags).wrap(KillOnDrop).wrap(JobObject).spawn()?;

        let ((to_stdin, input), (output, from_stdout)) =
            (sync_channel::<Vec<u8>>(BACKLOG), sync_channel(BACKLOG));
        if let Some(mut stdin) = process.stdin().take() {
            thread::Builder::new()
                .spawn(move || input.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        }
        follow(process.stdout().take(), move |bytes| output.send(bytes.to_vec()).is_ok())?;
        let errors = Arc::new(Mutex::new(Vec::new()));
        let tail = errors.clone();
        follow(process.stderr().take(), move |bytes| {
            tail.lock().map(|mut tail| keep_tail(&mut tail, bytes)).is_ok()
        })?;
        Ok(Self { process, to_stdin: Some(to_stdin), from_stdout, output: Vec::new(), errors })
    }

    /// Returns how many of the bytes are dealt with.
    pub fn send(&mut self, bytes: &[u8]) -> usize {
        match self.to_stdin.as_ref().map(|stdin| stdin.try_send(bytes.to_vec())) {
            Some(Err(TrySendError::Full(_))) => 0,
            // If it has closed its input, what it does with its output will say more.
            _ => bytes.len(),
        }
    }

    pub fn close_input(&mut self) {
        self.to_stdin = None;
    }

    pub fn await_room_in_input(&mut self, patience: Duration) {
        thread::sleep(patience / 10);
    }

    /// Takes in what arrives within `patience`. Returns false once its output has ended.
    pub fn await_output(&mut self, patience: Duration) -> bool {
        let arrived =
            self.from_stdout.recv_timeout(patience).map(|bytes| self.output.extend(bytes));
        arrived != Err(RecvTimeoutError::Disconnected)
    }

    /// Keeps a child that is on its way out from blocking on a full pipe.
    pub fn discard_output(&mut self, patience: Duration) {
        if !self.await_output(patience) {
            thread::sleep(patience);
        }
        self.output.clear();
    }

    /// The end of its stderr.
    pub fn last_errors(&mut self) -> String {
        // Its thread may not have read the last of it yet.
        thread::sleep(Duration::from_millis(20));
        String::from_utf8_lossy(&self.errors.lock().unwrap_or_else(PoisonError::into_inner))
            .into_owned()
    }

    pub fn ending(&mut self) -> Option<Ending> {
        // The job's own `try_wait` would wait for the child's children too.
        self.process.inner_mut().try_wait().ok()??.code().map(Ending::Status)
    }

    /// Windows has no signal that suspends a process.
    pub fn stopped_by(&self) -> Option<i32> {
        None
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _already_gone = self.process.start_kill();
    }
}
