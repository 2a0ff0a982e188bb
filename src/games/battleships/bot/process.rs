//! A child process that is spoken to in lines. It is never waited for without a deadline.

use std::collections::VecDeque;
use std::fmt::{Display, Write as _};
use std::io::{ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, kill_process_group, waitid,
};

use crate::engine::Stop;
use crate::games::battleships::strategy::Fault;
use crate::text::{LONGEST_LINE, counted, harmless, quoted};

/// The process groups of all bots. Each has its own, so that its children end with it.
static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn groups() -> MutexGuard<'static, Vec<Pid>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every bot, for an exit that runs no destructors.
pub(crate) fn kill_all() {
    for &group in groups().iter() {
        let _already_gone = kill_process_group(group, Signal::KILL);
    }
}

const LINES_SHOWN: usize = 8;
const STDERR_KEPT: usize = 2000;
/// How long a bot has to exit by itself.
const GRACE: Duration = Duration::from_millis(300);

pub(super) struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    timeout: Duration,
    unsent: Vec<u8>,
    unread: Vec<u8>,
    last_lines: VecDeque<String>,
    last_errors: Vec<u8>,
    pub games_finished: u64,
    /// Whether it has answered all that it was asked, and so may be told to quit.
    in_order: bool,
}

impl Process {
    pub fn start(command: &[String], timeout: Duration, shows_stderr: bool) -> Result<Self, Fault> {
        let cannot_start = |reason: &dyn Display| {
            Fault::Broke(format!("cannot start {}: {reason}", quoted(&command[0])).into())
        };
        let mut groups = groups();
        let mut child = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(if shows_stderr { Stdio::inherit() } else { Stdio::piped() })
            .process_group(0)
            .spawn()
            .map_err(|error| cannot_start(&error))?;
        groups.push(Pid::from_child(&child));
        drop(groups);
        let stdin = child.stdin.take().expect("it is piped");
        let unblocked = rustix::fs::fcntl_setfl(&stdin, rustix::fs::OFlags::NONBLOCK);
        let process = Self {
            stdin: Some(stdin),
            stdout: child.stdout.take().expect("it is piped"),
            stderr: child.stderr.take(),
            child,
            timeout,
            unsent: Vec::new(),
            unread: Vec::new(),
            last_lines: VecDeque::new(),
            last_errors: Vec::new(),
            games_finished: 0,
            in_order: false,
        };
        unblocked.map(|()| process).map_err(|error| cannot_start(&error))
    }

    /// Queues a line, which goes out with the next question.
    pub fn say(&mut self, line: impl Display) {
        self.remember(format_args!("> {line}"));
        let _never_fails = writeln!(self.unsent, "{line}");
    }

    /// Sends what is queued, and reads the reply.
    pub fn ask<T>(
        &mut self,
        stop: &Stop,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<T, Fault> {
        self.in_order = false;
        let asked = Instant::now();
        let end = loop {
            self.send();
            let end = self.unread.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(self.unread.len()) >= LONGEST_LINE {
                return Err(self.fail(&format!("it wrote a line of over {LONGEST_LINE} bytes")));
            }
            match end {
                Some(end) if self.unsent.is_empty() => break end,
                _ if stop.requested() => return Err(Fault::Stopped),
                _ if asked.elapsed() > self.timeout => return Err(self.fail_for_silence()),
                _ if !self.wait(end.is_none(), Duration::from_millis(20)) => {
                    return Err(self.fail_for_leaving());
                }
                _ => {}
            }
        };
        let line: Vec<u8> = self.unread.drain(..=end).collect();
        self.remember(format_args!("< {}", String::from_utf8_lossy(line.trim_ascii_end())));
        let reply = parse(&line).map_err(|reason| self.fail(&reason))?;
        self.in_order = true;
        Ok(reply)
    }

    fn send(&mut self) {
        let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match stdin.write(&self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            // It has closed its input. What it does with its output will say more.
            Err(_) => self.unsent.clear(),
        }
    }

    /// Takes in what arrives within `patience`. Returns false once its output has ended.
    fn wait(&mut self, wants_output: bool, patience: Duration) -> bool {
        let awaited = match &self.stdin {
            Some(stdin) if !wants_output => PollFd::new(stdin, PollFlags::OUT),
            _ => PollFd::new(&self.stdout, PollFlags::IN),
        };
        let errors = self.stderr.as_ref().map_or(self.stdout.as_fd(), AsFd::as_fd);
        let mut pipes = [awaited, PollFd::from_borrowed_fd(errors, PollFlags::IN)];
        let watched = 1 + usize::from(self.stderr.is_some());
        let _interrupted = poll(&mut pipes[..watched], Timespec::try_from(patience).ok().as_ref());
        let [has_output, has_errors] = pipes.map(|pipe| !pipe.revents().is_empty());
        if has_errors {
            self.read_errors();
        }
        if !(has_output && wants_output) {
            return true;
        }
        let mut buffer = [0; 256];
        match self.stdout.read(&mut buffer) {
            Ok(read) => {
                self.unread.extend(&buffer[..read]);
                read > 0
            }
            Err(error) => error.kind() == ErrorKind::Interrupted,
        }
    }

    fn read_errors(&mut self) {
        let mut buffer = [0; 1 << 16];
        match self.stderr.as_mut().map(|stderr| stderr.read(&mut buffer)) {
            Some(Ok(read @ 1..)) => {
                self.last_errors.extend(&buffer[..read]);
                self.last_errors.drain(..self.last_errors.len().saturating_sub(STDERR_KEPT));
            }
            _ => self.stderr = None,
        }
    }

    /// Takes in its stderr for a millisecond at most. Returns whether there was any.
    fn drain_errors(&mut self) -> bool {
        let mut pipes: Vec<_> =
            self.stderr.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        let ready = poll(&mut pipes, Some(&Timespec { tv_sec: 0, tv_nsec: 1_000_000 })) == Ok(1);
        if ready {
            self.read_errors();
        }
        ready
    }

    /// How it ended, if it has. It is not reaped, so its group's id stays ours to kill.
    fn exit_status(&self) -> Option<WaitIdStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(Pid::from_child(&self.child)), options).ok()?
    }

    fn await_exit(&mut self) -> Option<WaitIdStatus> {
        let since = Instant::now();
        while self.exit_status().is_none() && since.elapsed() < GRACE {
            self.drain_errors();
        }
        self.exit_status()
    }

    fn remember(&mut self, line: impl Display) {
        let oldest = (self.last_lines.len() == LINES_SHOWN).then(|| self.last_lines.pop_front());
        let mut text = oldest.flatten().unwrap_or_default();
        text.clear();
        let _never_fails = write!(text, "{line}");
        self.last_lines.push_back(text);
    }

    fn fail_for_silence(&mut self) -> Fault {
        // A child of its own may be keeping its output open.
        if self.exit_status().is_some() {
            return self.fail_for_leaving();
        }
        let seconds = self.timeout.as_secs_f64();
        self.fail(&match self.unsent.is_empty() {
            true => format!(
                "it gave no answer within {seconds} s. \
                 Does it flush its output after each line? If it is only slow, raise --bot-timeout"
            ),
            false => format!("it has not read its input for {seconds} s"),
        })
    }

    fn fail_for_leaving(&mut self) -> Fault {
        let status = self.await_exit();
        self.fail(&match status.map(|status| (status.exit_status(), status.terminating_signal())) {
            Some((Some(code), _)) => format!("it exited with status {code}"),
            Some((_, Some(signal))) => format!("it was killed by signal {signal}"),
            _ => "it closed its output".into(),
        })
    }

    /// The fault, with what its author needs to find the cause.
    pub fn fail(&mut self, reason: &str) -> Fault {
        self.in_order = false;
        for _ in 0..4 {
            self.drain_errors();
        }
        let shown =
            |line: &str| format!("\n    {}", harmless(&line.chars().take(200).collect::<String>()));
        let mut message = format!("{reason}\n  The last lines (> to the bot, < from it):");
        message.extend(self.last_lines.iter().map(|line| shown(line)));
        let errors = String::from_utf8_lossy(&self.last_errors);
        let lines: Vec<_> = errors.lines().collect();
        if !lines.is_empty() {
            message += "\n  The end of its stderr:";
            let last = &lines[lines.len().saturating_sub(2 * LINES_SHOWN)..];
            message.extend(last.iter().map(|line| format!("\n    {}", harmless(line))));
        }
        if self.games_finished > 0 {
            let games = counted(self.games_finished, "game");
            message += &format!(
                "\n  It had finished {games}. If a replay goes well, look for state that it keeps between games."
            );
        }
        Fault::Broke(message.into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.in_order {
            self.say("quit");
            self.send();
            self.stdin = None;
            self.await_exit();
        }
        let group = Pid::from_child(&self.child);
        let _already_gone = (kill_process_group(group, Signal::KILL), self.child.kill());
        groups().retain(|&other| other != group);
        let _status = self.child.wait();
    }
}
