//! Strategies that are other programs, spoken to in lines over their standard input and output.

mod idle;

mod conversation;
pub(in crate::battleships) mod protocol;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use conversation::Conversation;

use super::{Fault, Hunter, Reply, Square};
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::Hull;
use crate::battleships::layout::spelled;
use crate::battleships::{Rules, Shot};
use crate::error::Error;
use crate::stop::Stop;
use crate::sys::{self, Child};
use crate::text::quoted;

/// How to run a bot.
#[derive(Clone)]
pub(crate) struct Program {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// The time that it has for each line.
    pub timeout: Duration,
    /// The thinking time that it has for a whole game.
    pub game_time: Option<Duration>,
    /// Whether its stderr stays connected to ours.
    pub shows_stderr: bool,
    /// If a parameter list made this bot: the pattern of its name, and each variable with its value.
    pub parameters: Option<(String, Vec<(String, String)>)>,
}

impl Default for Program {
    fn default() -> Self {
        let timeout = Duration::from_secs(10);
        Self {
            command: Vec::new(),
            timeout,
            game_time: None,
            shows_stderr: false,
            parameters: None,
        }
    }
}

impl Program {
    /// The files that its command names, also inside a word such as `--weights=w.csv` or a shell's script.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_between = |sign: char| sign.is_whitespace() || "=;<>|&'\"".contains(sign);
        let words = self.command.iter().map(String::as_str);
        let parts = words.flat_map(move |word| {
            [word]
                .into_iter()
                .chain(word.split_once('=').map(|split| split.1))
                .chain(word.split(is_between))
        });
        parts.map(PathBuf::from).filter(|path| path.is_file())
    }
}

/// A program, and what its processes have in common.
pub(crate) struct Bot {
    pub program: Program,
    /// Tells its idle processes from those of other bots.
    id: u64,
    revision: OnceLock<u64>,
    /// The highest version of the protocol that it has agreed to.
    protocol: AtomicU32,
    /// Whether a process had to be killed after `quit`.
    has_lingered: AtomicBool,
}

impl Bot {
    pub fn new(program: Program) -> Self {
        static BOTS: AtomicU64 = AtomicU64::new(0);
        let (revision, protocol, has_lingered) = Default::default();
        Self { program, id: BOTS.fetch_add(1, Relaxed), revision, protocol, has_lingered }
    }

    /// Asks for the bot's revision. Fails if it does not know the protocol that these rules need.
    pub fn revision(&self, rules: &Rules, stop: &Stop) -> Result<u64, Fault> {
        loop {
            let has_agreed = self.protocol.load(Relaxed) >= rules.protocol();
            if let Some(&revision) = self.revision.get().filter(|_| has_agreed) {
                return Ok(revision);
            }
            self.release(rules, self.acquire(rules, stop)?);
        }
    }

    /// Tells its idle processes to quit. Returns whether all its processes ended by themselves.
    pub fn dismiss(&self) -> bool {
        let mut leaving = idle::take_all(self.id);
        leaving.iter_mut().for_each(Conversation::say_quit);
        leaving.into_iter().for_each(|process| self.see_off(process));
        !self.has_lingered.swap(false, Relaxed)
    }

    /// A process that has been told the rules and is ready: an idle one, or else a new one.
    fn acquire(&self, rules: &Rules, stop: &Stop) -> Result<Conversation, Fault> {
        match idle::take(self.id, rules) {
            Some((told, process)) if told == *rules => return Ok(process.stopped_by(stop)),
            Some((_, outdated)) => self.see_off(outdated),
            None => {}
        }
        let mut process = Conversation::new(self.spawn()?, &self.program, stop);
        process.say(protocol::greeting(rules));
        let ready = process.ask(protocol::READY, |line| protocol::parse_ready(line, rules))?;
        self.protocol.fetch_max(rules.protocol(), Relaxed);
        let first = *self.revision.get_or_init(|| ready.revision);
        if ready.revision != first {
            let reason = format!("it gave revision {first} before, and now {}", ready.revision);
            return Err(process.fail(&reason));
        }
        process.wants_past = ready.wants_past;
        Ok(process)
    }

    fn spawn(&self) -> Result<Child, Fault> {
        let Program { command, shows_stderr, .. } = &self.program;
        let cannot_start = format!("cannot start {}", quoted(&command[0]));
        loop {
            match Child::spawn(command, *shows_stderr) {
                Ok(child) => return Ok(child),
                // That is no fault of the bot's, so it must never cost a forfeit.
                Err(error) if sys::is_out_of_resources(&error) => {
                    let cause = format!(
                        "{cannot_start}: there are too few file descriptors or processes ({error}). \
                         Each thread needs one process and three descriptors, so use fewer `threads` \
                         or raise the limit (ulimit)"
                    );
                    idle::evict().ok_or(Error::Failed(cause))?.quit();
                }
                Err(error) => {
                    return Err(Fault::Strategy(format!("{cannot_start}: {error}").into()));
                }
            }
        }
    }

    /// Keeps a process for a later game, if it is fit for one.
    fn release(&self, rules: &Rules, process: Conversation) {
        if !process.is_between_games() {
            self.see_off(process);
        } else if let Some(evicted) = idle::put(self.id, rules, process) {
            evicted.quit();
        }
    }

    fn see_off(&self, process: Conversation) {
        self.has_lingered.fetch_or(!process.quit(), Relaxed);
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// A process of a bot, for as long as one worker plays with it.
pub(in crate::battleships) struct BotHunter<'a> {
    bot: &'a Bot,
    rules: Rules,
    /// This is `None` only while the hunter is being dropped.
    process: Option<Conversation>,
    tried: Bitboard,
    /// The last shot is held back until the next, since `done` replaces the last answer of a game.
    last_shot: Option<Shot>,
}

impl<'a> BotHunter<'a> {
    pub fn start(bot: &'a Bot, rules: &Rules, stop: &Stop) -> Result<Self, Fault> {
        let (process, tried) = (Some(bot.acquire(rules, stop)?), Bitboard::empty(rules.grid()));
        Ok(Self { bot, rules: rules.clone(), process, tried, last_shot: None })
    }
}

impl Hunter for BotHunter<'_> {
    fn studies(&self) -> bool {
        self.process.as_ref().is_some_and(|process| process.wants_past)
    }

    fn study(&mut self, past: &[Hull]) {
        let Some(process) = &mut self.process else { return };
        for fleet in past.chunks(self.rules.fleet().len()) {
            process.say(format_args!("past {}", spelled(self.rules.grid(), fleet)));
        }
    }

    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.tried.clear();
        self.last_shot = None;
        self.process.as_mut().ok_or(Fault::Stopped)?.begin_game(seed);
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        let process = self.process.as_mut().ok_or(Fault::Stopped)?;
        if let Some(shot) = self.last_shot.take() {
            process.say(shot.answer);
        }
        let grid = self.rules.grid();
        process.ask("shot", |line| match protocol::parse_shot(line, grid)? {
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
        self.process.as_mut().ok_or(Fault::Stopped)?.end_game();
        Ok(())
    }
}

impl Drop for BotHunter<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            self.bot.release(&self.rules, process);
        }
    }
}
