//! From the names of strategies and the commands of bots to contenders.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::parameters::{Expanded, Parameters};
use crate::battleships::Contender;
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::bot::{Bot, Program};
use crate::error::{Error, Notice, Notify, Refusal, Result};
use crate::sys;
use crate::text::{Keyword, decoded, did_you_mean, list, quoted};

pub(super) const MOST_STRATEGIES: usize = 64;
const LARGEST_BOTS_FILE: u64 = 1 << 20;

/// Strategies and bots as the command's flags give them, for [`Run::lineup`](crate::Run::lineup).
///
/// ```
/// use rollcast::{Batch, Lineup, battleships::Rules};
///
/// let lineup = Lineup { strategies: vec!["hunt".into(), "parity".into()], ..Lineup::default() };
/// let results = Batch::new(100).run(Rules::default()).lineup(lineup).play()?;
/// assert!(results.names().eq(["hunt", "parity"]));
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// The names of the built-in strategies and bots that play. Without any, all the bots play, or else `hunt`.
    pub strategies: Vec<String>,
    /// Bots, each as `NAME=COMMAND`. A command is split into words, and run without a shell.
    pub bots: Vec<String>,
    /// A file of more bots, one a line, with comments after `#`. `-` is standard input.
    pub bots_file: Option<PathBuf>,
    /// Variables, each with a list or range of values. A bot with `{VAR}` in its name and command
    /// stands for one bot for each value.
    pub parameters: Vec<(String, String)>,
    /// How long a bot may take over each answer, if not ten seconds.
    pub timeout: Option<Duration>,
    /// How long a bot may think in a whole game.
    pub game_time: Option<Duration>,
}

impl Lineup {
    /// Whether it names no strategy, bot or variable.
    pub fn is_empty(&self) -> bool {
        self.strategies.is_empty()
            && self.bots.is_empty()
            && self.parameters.is_empty()
            && !self.is_tournament()
    }

    pub(super) fn is_tournament(&self) -> bool {
        self.bots_file.is_some()
    }

    /// The strategies that it names, or else its bots and the built-in ones `beside` them. It also gives
    /// the files that the commands of all its bots name, whether they play or not.
    pub(super) fn contenders(
        &self,
        beside: &BTreeSet<Builtin>,
        shows_stderr: bool,
        notify: Notify,
    ) -> Result<(Vec<Contender<'static>>, Vec<PathBuf>)> {
        let flagged = self
            .bots
            .iter()
            .map(|text| bot(text).map_err(|reason| Refusal::new("bot", quoted(text), reason)));
        let mut patterns = flagged.collect::<Result<Vec<_>, _>>()?;
        patterns
            .extend(self.bots_file.as_deref().map(read_bots).transpose()?.into_iter().flatten());
        let parameters = Parameters::new(&self.parameters)?;
        parameters.check_use(&patterns, &self.strategies)?;
        let (mut bots, mut files) = (Vec::new(), Vec::from_iter(self.bots_file.clone()));
        for pattern in &patterns {
            for Expanded { mut words, values } in parameters.expand(pattern) {
                let (name, usual) = (words.remove(0), Program::default());
                let program = Program {
                    command: words,
                    timeout: self.timeout.unwrap_or(usual.timeout),
                    game_time: self.game_time,
                    shows_stderr,
                    parameters: (!values.is_empty()).then(|| (pattern[0].clone(), values)),
                };
                files.extend(program.files());
                bots.push(enter(&name, program, notify)?);
            }
        }
        let bots = distinct("bot", bots)?;
        if self.strategies.is_empty() {
            return Ok((beside.iter().copied().map(Contender::of).chain(bots).collect(), files));
        }
        let known = Vec::from_iter(Builtin::ALL.iter().copied().map(Contender::of).chain(bots));
        let find = |name: &String| {
            known.iter().find(|known| known.name.is(name)).cloned().ok_or_else(|| {
                let hint = did_you_mean(name, known.iter().map(Contender::name));
                Refusal::new(
                    "strategy",
                    quoted(name),
                    format!("the strategies are {}{hint}", list(&known, ", ")),
                )
                .into()
            })
        };
        let names =
            self.strategies.iter().flat_map(|name| parameters.expand(std::slice::from_ref(name)));
        Ok((names.map(|name| find(&name.words[0])).collect::<Result<_>>()?, files))
    }
}

/// Splits `NAME=COMMAND` into the name and the words of the command.
fn bot(text: &str) -> Result<Vec<String>, String> {
    let (name, command) =
        text.split_once('=').ok_or("it must be NAME=COMMAND, such as 'mine=python3 bot.py'")?;
    let (name, words) = (
        name.trim(),
        sys::split_command(command).map_err(|error| format!("in its command: {error}"))?,
    );
    if words.is_empty() {
        return Err("its command is empty".into());
    } else if !name.contains('{') {
        Contender::of_bot(name, Bot::new(Program::default()))?;
    }
    Ok([name.to_owned()].into_iter().chain(words).collect())
}

fn read_bots(path: &Path) -> Result<Vec<Vec<String>>> {
    let mut bytes = Vec::new();
    let read = decoded(sys::open_input(path)?).take(LARGEST_BOTS_FILE + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Error::io(format_args!("cannot read {}", path.display()), cause))?;
    let refuse = |reason: &str| Error::from(Refusal::new("bots", path.display(), reason));
    if bytes.len() as u64 > LARGEST_BOTS_FILE {
        return Err(refuse("the limit is 1 MiB"));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| refuse("it is not UTF-8 text; save the file as UTF-8"))?;
    let mut bots = Vec::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
        let wrong = |reason: &str| refuse(&format!("line {number}: {reason}"));
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            bots.push(bot(line).map_err(|reason| wrong(&reason))?);
        }
    }
    if bots.is_empty() { Err(refuse("it has no line NAME=COMMAND")) } else { Ok(bots) }
}

fn enter(name: &str, program: Program, notify: Notify) -> Result<Contender<'static>, Refusal> {
    let misread = ["na", "nan", "null", "none", "true", "false", "inf", "infinity"];
    if ["T", "F"].contains(&name) || misread.iter().any(|word| word.eq_ignore_ascii_case(name)) {
        notify(Notice::Warning(format!(
            "pandas or R may read the name {name} as missing, a truth value or a number"
        )));
    }
    Contender::of_bot(name, Bot::new(program)).map_err(|reason| {
        match Refusal::new("bot", quoted(name), reason) {
            refusal if name.contains('{') => {
                refusal.advising("Give the values of a {VAR} with", "parameter-list")
            }
            refusal => refusal,
        }
    })
}

/// Sorts contenders by name, and refuses too many, or a name that comes twice.
pub(super) fn distinct<'a>(
    setting: &str,
    contenders: Vec<Contender<'a>>,
) -> Result<Vec<Contender<'a>>, Refusal> {
    if contenders.len() > MOST_STRATEGIES {
        return Err(Refusal::new(
            setting,
            format!("of {}", contenders.len()),
            format!("the limit is {MOST_STRATEGIES} strategies"),
        ));
    }
    Contender::sorted(contenders).map_err(|twice| Refusal::new(setting, twice, "it is named twice"))
}
