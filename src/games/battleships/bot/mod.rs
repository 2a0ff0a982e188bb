//! Strategies that are other programs, and our own strategies as such programs.

mod process;
mod protocol;
mod serve;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use process::Process;
pub(crate) use process::kill_all;
pub(crate) use serve::serve;

use super::bits::Bits;
use super::knowledge::Knowledge;
use super::strategy::{Fault, Hunter};
use super::{Answer, Cell, Rules};
use crate::engine::Stop;

/// How to run a bot.
pub(crate) struct Bot {
    /// The program and its arguments.
    pub command: Vec<String>,
    pub timeout: Duration,
    /// Leave its stderr connected to ours.
    shows_stderr: bool,
    revision: OnceLock<u64>,
    /// The process that was asked for the revision. It becomes the first worker's.
    spare: Mutex<Option<(Rules, Process)>>,
}

impl Bot {
    pub fn new(command: Vec<String>, timeout: Duration, shows_stderr: bool) -> Self {
        Self { command, timeout, shows_stderr, revision: OnceLock::new(), spare: Mutex::new(None) }
    }

    pub(super) fn revision(&self, rules: &Rules, stop: &Stop) -> Result<u64, Fault> {
        loop {
            if let Some(&revision) = self.revision.get() {
                return Ok(revision);
            }
            let process = self.start(rules, stop)?;
            *self.spare.lock().unwrap_or_else(PoisonError::into_inner) =
                Some((rules.clone(), process));
        }
    }

    /// A process that has been told the rules, and is ready.
    fn start(&self, rules: &Rules, stop: &Stop) -> Result<Process, Fault> {
        let is_ours = |spare: &mut (Rules, Process)| spare.0 == *rules;
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).take_if(is_ours);
        if let Some((_, process)) = spare {
            return Ok(process);
        }
        let mut process = Process::start(&self.command, self.timeout, self.shows_stderr)?;
        process.say(protocol::greeting(rules));
        let revision = process.ask(stop, protocol::parse_ready)?;
        let first = *self.revision.get_or_init(|| revision);
        if revision != first {
            return Err(
                process.fail(&format!("it gave revision {first} before, and now {revision}"))
            );
        }
        Ok(process)
    }

    pub(super) fn hunter(self: &Arc<Self>, rules: &Rules, stop: &Stop) -> Remote {
        Remote {
            bot: self.clone(),
            rules: rules.clone(),
            stop: stop.clone(),
            process: None,
            answer: None,
        }
    }
}

/// One worker's bot. Its process is started for the first game, and then kept.
pub(super) struct Remote {
    bot: Arc<Bot>,
    rules: Rules,
    stop: Stop,
    process: Option<Process>,
    /// Held back until the next shot, since the last answer of a game is replaced by `done`.
    answer: Option<Answer>,
}

impl Remote {
    fn process(&mut self) -> Result<(&mut Process, &Stop), Fault> {
        let process = match self.process.take() {
            Some(process) => process,
            None => self.bot.start(&self.rules, &self.stop)?,
        };
        Ok((self.process.insert(process), &self.stop))
    }
}

impl<const W: usize> Hunter<W> for Remote {
    const QUICK: bool = false;
    const DEDUCES: bool = false;

    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.answer = None;
        self.process()?.0.say(format_args!("game {seed}"));
        Ok(())
    }

    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        let answer = self.answer.take();
        let (process, stop) = self.process()?;
        if let Some(answer) = answer {
            process.say(protocol::Spoken(answer));
        }
        process.ask(stop, |line| {
            let cell = Cell::parse(line, known.rules.size)?;
            let spot = Bits::<W>::spot(cell);
            if known.untried.has(spot) {
                Ok(spot)
            } else {
                Err(format!("it fired at {cell} again"))
            }
        })
    }

    fn hear(&mut self, _: usize, answer: Answer) {
        self.answer = Some(answer);
    }

    fn end(&mut self) -> Result<(), Fault> {
        let (process, _) = self.process()?;
        process.games_finished += 1;
        process.say("done");
        Ok(())
    }
}
