//! A child process with pipes that never block us, by `poll`. It has a process group of its own, so
//! that its children end with it.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, kill_process_group, waitid,
};

use crate::sys::{Ending, keep_tail};

/// The process groups of all children.
static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn groups() -> MutexGuard<'static, Vec<Pid>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every child, for an exit that runs no destructors. None can be started afterwards.
pub(crate) fn kill_children() {
    let groups = groups();
    for &group in groups.iter() {
        let _already_gone = kill_process_group(group, Signal::KILL);
    }
    std::mem::forget(groups);
}

pub(crate) fn is_out_of_resources(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE | Errno::AGAIN))
}

pub(crate) struct Child {
    process: process::Child,
    stdin: Option<ChildStdin>,
    /// `None` once it has ended, as for `stderr`.
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    /// What it has written, and the caller has not taken away.
    pub output: Vec<u8>,
    errors: Vec<u8>,
}

/// To the terminal, a process group of its own is a background job, which is stopped when it
/// touches the terminal. One that ignores those signals may write there, and fails to read.
#[expect(unsafe_code, reason = "no crate sets a signal's disposition in a child")]
fn ignore_terminal_stops(command: &mut Command) {
    // SAFETY: between fork and exec only async-signal-safe functions may be called, and `signal` is
    // one. Ignoring a signal installs no handler, and the closure touches no memory of ours.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGTTIN, libc::SIG_IGN);
            libc::signal(libc::SIGTTOU, libc::SIG_IGN);
            Ok(())
        });
    }
}

impl Child {
    /// `words` are the program and its arguments.
    pub fn spawn(words: &[String], shows_stderr: bool) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        command.stderr(if shows_stderr { Stdio::inherit() } else { Stdio::piped() });
        ignore_terminal_stops(&mut command);
        let mut process = {
            let mut groups = groups();
            command.spawn().inspect(|process| groups.push(Pid::from_child(process)))?
        };
        let (stdin, stdout, stderr) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let child = Self { process, stdin, stdout, stderr, output: Vec::new(), errors: Vec::new() };
        if let Some(stdin) = &child.stdin {
            rustix::io::ioctl_fionbio(stdin, true)?;
        }
        Ok(child)
    }

    /// Returns how many of the bytes are dealt with.
    pub fn send(&mut self, bytes: &[u8]) -> usize {
        match self.stdin.as_mut().map(|stdin| stdin.write(bytes)) {
            Some(Ok(sent)) => sent,
            Some(Err(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                0
            }
            // It has closed its input. What it does with its output will say more.
            _ => bytes.len(),
        }
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    pub fn await_room_in_input(&mut self, patience: Duration) {
        self.wait(PollFlags::OUT, patience);
    }

    /// Takes in what arrives within `patience`. Returns false once its output has ended.
    pub fn await_output(&mut self, patience: Duration) -> bool {
        if self.wait(PollFlags::IN, patience) {
            let mut buffer = [0; 256];
            self.output.extend(read_from(&mut self.stdout, &mut buffer));
        }
        self.stdout.is_some()
    }

    /// Keeps a child that is on its way out from blocking on a full pipe.
    pub fn discard_output(&mut self, patience: Duration) {
        self.await_output(patience);
        self.output.clear();
    }

    /// Whether stdout can be read (`IN`) or stdin written (`OUT`). Meanwhile it takes in stderr.
    fn wait(&mut self, wanted: PollFlags, patience: Duration) -> bool {
        let awaited = match wanted {
            PollFlags::IN => self.stdout.as_ref().map(|pipe| PollFd::new(pipe, wanted)),
            PollFlags::OUT => self.stdin.as_ref().map(|pipe| PollFd::new(pipe, wanted)),
            _ => None,
        };
        let has_awaited = awaited.is_some();
        let errors =
            self.stderr.as_ref().map(|pipe| PollFd::from_borrowed_fd(pipe.as_fd(), PollFlags::IN));
        let mut pipes: Vec<_> = awaited.into_iter().chain(errors).collect();
        let _interrupted = poll(&mut pipes, Timespec::try_from(patience).ok().as_ref());
        let is_ready = |at: usize| pipes.get(at).is_some_and(|pipe| !pipe.revents().is_empty());
        let (is_awaited_ready, has_errors) =
            (has_awaited && is_ready(0), is_ready(has_awaited.into()));
        if has_errors {
            keep_tail(&mut self.errors, read_from(&mut self.stderr, &mut vec![0; 1 << 16]));
        }
        is_awaited_ready
    }

    /// The end of its stderr.
    pub fn last_errors(&mut self) -> String {
        for _ in 0..4 {
            self.wait(PollFlags::empty(), Duration::from_millis(1));
        }
        String::from_utf8_lossy(&self.errors).into_owned()
    }

    /// It is not reaped, so its group's id stays ours to kill.
    fn status(&self, wanted: WaitIdOptions) -> Option<WaitIdStatus> {
        let options = wanted | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(Pid::from_child(&self.process)), options).ok()?
    }

    pub fn ending(&self) -> Option<Ending> {
        let status = self.status(WaitIdOptions::EXITED)?;
        status.exit_status().map(Ending::Status).or(status.terminating_signal().map(Ending::Signal))
    }

    /// The signal that has suspended it, if one has.
    pub fn stopped_by(&self) -> Option<i32> {
        self.status(WaitIdOptions::STOPPED)?.stopping_signal()
    }
}

/// Reads from a pipe that is ready, and lets go of it at its end.
fn read_from<'a>(pipe: &mut Option<impl Read>, buffer: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(read @ 1..)) => return &buffer[..read],
        Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
    &[]
}

impl Drop for Child {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.process);
        let _already_gone = (kill_process_group(group, Signal::KILL), self.process.kill());
        groups().retain(|&other| other != group);
        let _status = self.process.wait();
    }
}
