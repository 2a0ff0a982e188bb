//! Strategies that are other programs, spoken to in lines over their standard input and output.

mod conversation;
pub(in crate::battleships) mod protocol;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use conversation::Conversation;

use super::{Fault, Hunter, Reply, Square};
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::{Rules, Shot};
use crate::stop::Stop;

/// How to run a bot, and what its processes have in common.
pub(crate) struct Bot {
    /// The program and its arguments.
    pub command: Vec<String>,
    pub timeout: Duration,
    /// Leave its stderr connected to ours.
    shows_stderr: bool,
    revision: OnceLock<u64>,
    /// The highest version of the protocol that it has agreed to.
    protocol: AtomicU32,
    /// A process that nobody is using. At first it is the one that was asked for the revision, and
    /// in the end one that has played, which can then be asked to play some games again.
    spare: Mutex<Option<(Rules, Conversation)>>,
    /// Where one set of rules is played in many short batches: the other processes that are unused.
    idle: Mutex<Option<Vec<Conversation>>>,
    /// Set once a process had to be killed after `quit`.
    lingered: OnceLock<()>,
}

impl Bot {
    pub const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

    pub fn new(command: Vec<String>, timeout: Duration, shows_stderr: bool) -> Self {
        let (revision, protocol, spare, idle, lingered) = Default::default();
        Self { command, timeout, shows_stderr, revision, protocol, spare, idle, lingered }
    }

    /// Fails if the bot does not know the version of the protocol that these rules need.
    pub fn revision(&self, rules: &Rules, stop: &Stop) -> Result<u64, Fault> {
        loop {
            let has_agreed = self.protocol.load(Relaxed) >= rules.protocol();
            if let Some(&revision) = self.revision.get().filter(|_| has_agreed) {
                return Ok(revision);
            }
            self.keep_as_spare(rules, self.start(rules, stop)?);
        }
    }

    /// The rules that its spare process was told.
    pub fn rules_of_spare(&self) -> Option<Rules> {
        self.spare().as_ref().map(|(rules, _)| rules.clone())
    }

    /// Tells the spare process to quit. Returns whether all processes ended by themselves.
    pub fn dismiss(&self) -> bool {
        let spare = self.spare().take();
        spare.into_iter().for_each(|(_, conversation)| self.quit(conversation));
        let idle = self.idle().take();
        idle.into_iter().flatten().for_each(|conversation| self.quit(conversation));
        self.lingered.get().is_none()
    }

    /// Keeps all its processes until it is dismissed. It must be told no other rules meanwhile.
    pub fn keep_processes(&self) {
        self.idle().get_or_insert_default();
    }

    fn idle(&self) -> MutexGuard<'_, Option<Vec<Conversation>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn spare(&self) -> MutexGuard<'_, Option<(Rules, Conversation)>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process that has been told the rules, and is ready.
    fn start(&self, rules: &Rules, stop: &Stop) -> Result<Conversation, Fault> {
        let spare = self.spare().take_if(|(told, _)| told == rules);
        if let Some(conversation) =
            spare.map(|spare| spare.1).or_else(|| self.idle().as_mut()?.pop())
        {
            return Ok(conversation.stopped_by(stop));
        }
        let mut conversation =
            Conversation::start(&self.command, self.timeout, self.shows_stderr, stop)?;
        conversation.say(protocol::greeting(rules));
        let revision =
            conversation.ask(protocol::READY, |line| protocol::parse_ready(line, rules))?;
        self.protocol.fetch_max(rules.protocol(), Relaxed);
        let first = *self.revision.get_or_init(|| revision);
        if revision != first {
            let reason = format!("it gave revision {first} before, and now {revision}");
            return Err(conversation.fail(&reason));
        }
        Ok(conversation)
    }

    /// Keeps the process with the latest rules and then the most games, and lets the other go.
    fn keep_as_spare(&self, rules: &Rules, conversation: Conversation) {
        if !conversation.is_between_games() {
            return self.quit(conversation);
        }
        let rank = |(rules, conversation): &(Rules, Conversation)| {
            (rules.clone(), conversation.games_finished)
        };
        let mut other = Some((rules.clone(), conversation));
        {
            let mut spare = self.spare();
            if other.as_ref().map(rank) > spare.as_ref().map(rank) {
                std::mem::swap(&mut *spare, &mut other);
            }
        }
        if let Some(idle) = &mut *self.idle() {
            idle.extend(other.take().map(|other| other.1));
        }
        other.into_iter().for_each(|(_, conversation)| self.quit(conversation));
    }

    fn quit(&self, conversation: Conversation) {
        if !conversation.quit() {
            self.lingered.get_or_init(|| ());
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// One worker's process of a bot.
pub(in crate::battleships) struct BotHunter<'a> {
    bot: &'a Bot,
    rules: Rules,
    /// It is `None` only while it is dropped.
    conversation: Option<Conversation>,
    tried: Bitboard,
    /// Held back until the next shot, since the last reply of a game is replaced by `done`.
    last_shot: Option<Shot>,
}

impl<'a> BotHunter<'a> {
    pub fn start(bot: &'a Bot, rules: &Rules, stop: &Stop) -> Result<Self, Fault> {
        let (conversation, tried) = (Some(bot.start(rules, stop)?), Bitboard::empty(rules.grid()));
        Ok(Self { bot, rules: rules.clone(), conversation, tried, last_shot: None })
    }
}

impl Hunter for BotHunter<'_> {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.tried.clear();
        self.last_shot = None;
        self.conversation.as_mut().ok_or(Fault::Stopped)?.begin_game(seed);
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        let conversation = self.conversation.as_mut().ok_or(Fault::Stopped)?;
        if let Some(shot) = self.last_shot.take() {
            conversation.say(shot.answer);
        }
        let grid = self.rules.grid();
        conversation.ask("shot", |line| match protocol::parse_shot(line, grid)? {
            Some(square) if self.tried.contains(square) => {
                Err(format!("it fired at {} again", grid.cell(square)))
            }
            shot => Ok(shot),
        })
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.tried.insert(square);
        self.last_shot = Some(Shot::of(self.rules.grid(), square, reply));
    }

    fn end(&mut self) -> Result<(), Fault> {
        self.conversation.as_mut().ok_or(Fault::Stopped)?.end_game();
        Ok(())
    }
}

impl Drop for BotHunter<'_> {
    fn drop(&mut self) {
        if let Some(conversation) = self.conversation.take() {
            self.bot.keep_as_spare(&self.rules, conversation);
        }
    }
}
