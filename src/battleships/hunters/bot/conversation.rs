//! The lines exchanged with one process of a bot. It is never waited for without a deadline.

use std::collections::VecDeque;
use std::fmt::{Display, Write as _};
use std::io::Write;
use std::time::{Duration, Instant};

use super::Program;
use crate::battleships::hunters::Fault;
use crate::stop::Stop;
use crate::sys::{Child, Ending};
use crate::text::{LONGEST_LINE, counted, grouped, harmless};

const LINES_SHOWN: usize = 8;
/// So many lines in a row may be passed over.
const MOST_SKIPPED_LINES: u64 = 10_000;
/// How long to wait at a time.
const TICK: Duration = Duration::from_millis(20);
/// How long a bot has to exit once it has failed, or once the run is interrupted.
const GRACE: Duration = Duration::from_millis(300);

pub(super) struct Conversation {
    child: Child,
    timeout: Duration,
    game_time: Option<Duration>,
    stop: Stop,
    unsent: Vec<u8>,
    last_lines: VecDeque<String>,
    games_finished: u64,
    /// During a game: the time that the bot has taken over its shots.
    thinking: Option<Duration>,
    /// Whether it has done nothing wrong, and so may be told to quit.
    is_in_order: bool,
    has_heard_quit: bool,
    /// Whether it has asked for the past fleets.
    pub wants_past: bool,
}

/// The time that we have been awake for. Ctrl-Z or a closed lid must not use up a bot's time.
struct Stopwatch {
    last_look: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    fn start() -> Self {
        Self { last_look: Instant::now(), elapsed: Duration::ZERO }
    }

    /// It must be looked at about once a [`TICK`], since a far longer gap is taken for a pause.
    fn elapsed(&mut self) -> Duration {
        let since = std::mem::replace(&mut self.last_look, Instant::now());
        self.elapsed += (self.last_look - since).min(2 * TICK);
        self.elapsed
    }
}

impl Conversation {
    pub fn new(child: Child, program: &Program, stop: &Stop) -> Self {
        Self {
            child,
            timeout: program.timeout,
            game_time: program.game_time,
            stop: stop.clone(),
            unsent: Vec::new(),
            last_lines: VecDeque::new(),
            games_finished: 0,
            thinking: None,
            is_in_order: false,
            has_heard_quit: false,
            wants_past: false,
        }
    }

    pub fn stopped_by(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    pub fn is_between_games(&self) -> bool {
        self.is_in_order && self.thinking.is_none()
    }

    pub fn begin_game(&mut self, seed: u32) {
        self.thinking = Some(Duration::ZERO);
        self.say(format_args!("game {seed}"));
    }

    pub fn end_game(&mut self) {
        (self.thinking, self.games_finished) = (None, self.games_finished + 1);
        self.say("done");
    }

    /// Queues a line, which goes out with the next question.
    pub fn say(&mut self, line: impl Display) {
        self.remember(format_args!("> {line}"));
        let _never_fails = writeln!(self.unsent, "{line}");
    }

    /// Sends what is queued, and reads lines until `parse` finds the `wanted` thing in one.
    pub fn ask<T>(
        &mut self,
        wanted: &str,
        parse: impl Fn(&[u8]) -> Result<Option<T>, String>,
    ) -> Result<T, Fault> {
        self.is_in_order = false;
        let mut stopwatch = Stopwatch::start();
        for _ in 0..=MOST_SKIPPED_LINES {
            let line = self.next_line(wanted, &mut stopwatch)?;
            self.remember(format_args!("< {}", String::from_utf8_lossy(line.trim_ascii_end())));
            if let Some(found) = parse(&line).map_err(|reason| self.fail(&reason))? {
                self.thinking = self.thinking.map(|before| before + stopwatch.elapsed());
                self.check_game_time(Duration::ZERO)?;
                self.is_in_order = true;
                return Ok(found);
            }
        }
        let lines = grouped(MOST_SKIPPED_LINES);
        Err(self.fail(&format!(
            "it wrote over {lines} lines and no {wanted}. Debugging belongs on stderr"
        )))
    }

    fn next_line(&mut self, wanted: &str, stopwatch: &mut Stopwatch) -> Result<Vec<u8>, Fault> {
        loop {
            self.check_game_time(stopwatch.elapsed())?;
            self.send();
            let output = &mut self.child.output;
            let end = output.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(output.len()) >= LONGEST_LINE {
                return Err(self.fail(&format!(
                    "it wrote a line of over {LONGEST_LINE} bytes. Debugging belongs on stderr"
                )));
            }
            match end {
                Some(end) if self.unsent.is_empty() => return Ok(output.drain(..=end).collect()),
                _ if self.stop.is_requested() => {
                    self.is_in_order = true;
                    return Err(Fault::Stopped);
                }
                _ if stopwatch.elapsed() > self.timeout => {
                    return Err(self.fail_for_silence(wanted));
                }
                Some(_) => self.child.await_room_in_input(TICK),
                None if self.await_output() => {}
                None => return Err(self.fail_for_leaving()),
            }
        }
    }

    /// Waits a moment for more output, and returns whether any can still come. A bot that has crashed
    /// gives none, though a child of its own may keep the pipe open.
    fn await_output(&mut self) -> bool {
        let before = self.child.output.len();
        let is_open = self.child.await_output(TICK);
        let is_silent = is_open && self.child.output.len() == before;
        if is_silent && !matches!(self.child.ending(), None | Some(Ending::Status(0))) {
            // Its last words may have come in between.
            return self.child.await_output(TICK) && self.child.output.len() > before;
        }
        is_open
    }

    fn send(&mut self) {
        if !self.unsent.is_empty() {
            self.unsent.drain(..self.child.send(&self.unsent));
        }
    }

    /// Tells the bot to quit, unless it has failed or was told already.
    pub fn say_quit(&mut self) {
        if self.is_in_order && !std::mem::replace(&mut self.has_heard_quit, true) {
            self.say("quit");
            self.send();
            self.child.close_input();
        }
    }

    /// Lets the bot end, in as much time as it has for a shot. Returns false if it was told to, and
    /// had to be killed all the same.
    pub fn quit(mut self) -> bool {
        self.say_quit();
        !self.is_in_order || self.await_ending(self.timeout.max(GRACE)).is_some()
    }

    /// Fails if the bot's thinking in this game, with `more` on top, is over its limit.
    fn check_game_time(&mut self, more: Duration) -> Result<(), Fault> {
        match self.thinking.zip(self.game_time) {
            Some((thinking, limit)) if thinking + more > limit => {
                let seconds = limit.as_secs_f64();
                Err(self.fail(&format!("it thought for more than the {seconds} s of --game-time")))
            }
            _ => Ok(()),
        }
    }

    fn await_ending(&mut self, patience: Duration) -> Option<Ending> {
        let mut stopwatch = Stopwatch::start();
        while self.child.ending().is_none()
            && stopwatch.elapsed() < if self.stop.is_interrupted() { GRACE } else { patience }
        {
            self.child.discard_output(Duration::from_millis(1));
        }
        self.child.ending()
    }

    fn remember(&mut self, line: impl Display) {
        let oldest = (self.last_lines.len() == LINES_SHOWN).then(|| self.last_lines.pop_front());
        let mut text = oldest.flatten().unwrap_or_default();
        text.clear();
        let _never_fails = write!(text, "{line}");
        self.last_lines.push_back(text);
    }

    fn fail_for_silence(&mut self, wanted: &str) -> Fault {
        // A child of its own may be keeping its output open.
        if self.child.ending().is_some() {
            return self.fail_for_leaving();
        }
        let seconds = self.timeout.as_secs_f64();
        self.fail(&match self.child.stopped_by() {
            Some(signal) => format!("it was stopped by signal {signal}"),
            None if !self.unsent.is_empty() => format!("it has not read its input for {seconds} s"),
            None => format!(
                "it gave no answer within {seconds} s, where a line with its {wanted} was due. \
                 Does it flush its output after each line? If it is only slow, raise --bot-timeout"
            ),
        })
    }

    fn fail_for_leaving(&mut self) -> Fault {
        let reason = match self.await_ending(GRACE) {
            Some(Ending::Status(code)) => format!("it exited with status {code}"),
            Some(Ending::Signal(signal)) => format!("it was killed by signal {signal}"),
            None => "it closed its output".into(),
        };
        self.fail(&reason)
    }

    /// The fault: the reason on its first line, and then what the bot's author needs to find the cause.
    pub fn fail(&mut self, reason: &str) -> Fault {
        self.is_in_order = false;
        let shown = |line: &str| format!("\n    {}", harmless(line));
        let mut message = format!("{reason}\n  The last lines (> to the bot, < from it):");
        message.extend(
            self.last_lines.iter().map(|line| shown(&line[..line.floor_char_boundary(200)])),
        );
        let errors = self.child.last_errors();
        let lines: Vec<_> = errors.lines().collect();
        if !lines.is_empty() {
            message += "\n  The end of its stderr:";
            message.extend(
                lines[lines.len().saturating_sub(2 * LINES_SHOWN)..].iter().copied().map(shown),
            );
        }
        if self.games_finished > 0 {
            let games = counted(self.games_finished, "game");
            message += &format!(
                "\n  It had finished {games}. If a replay goes well, look for state that it keeps between games."
            );
        }
        Fault::Strategy(message.into())
    }
}
