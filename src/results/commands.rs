//! Commands that the user is invited to paste into a shell.

use std::ffi::OsStr;

use super::Setup;
use crate::battleships::Contender;
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::bot::Program;
use crate::battleships::layout::spelled;
use crate::battleships::placement::Contents;
use crate::games::AnyRules;
use crate::sys;
use crate::text::{Keyword, list};

/// Joins words into a command, each quoted as this system's shell needs it.
pub fn pasteable(words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    list(words.into_iter().map(|word| sys::quote_for_shell(word.as_ref())), " ")
}

/// `rollcast COMMAND GAME`, and the flags that set these rules. If their hider is a list that cannot
/// be read again, the layout of this game is spelled out, or else `FILE` stands for the list.
pub(crate) fn with_rules(command: &str, rules: &AnyRules, (seed, game): (u64, u64)) -> Vec<String> {
    let list = rules.board().and_then(|board| Some((board, board.list()?.name())));
    let flag = |(setting, text): (&str, String)| match list.filter(|_| setting == "placement") {
        Some((board, name)) => match board.listed() {
            Some(Contents { file: Some(file), .. }) => {
                ["--layouts".into(), format!("{name}={}", file.display())]
            }
            Some(contents) if board.past() == 0 => {
                let layout = contents.layout(contents.order(seed)(game));
                ["--layout".into(), spelled(board.grid(), layout)]
            }
            _ => ["--layouts".into(), format!("{name}=FILE")],
        },
        None => [format!("--{setting}"), text],
    };
    let flags = rules.typed_briefly().into_iter().flat_map(flag);
    ["rollcast".into(), command.into(), rules.game().to_string()].into_iter().chain(flags).collect()
}

/// The command that shows one game, unless its strategy is one that the command cannot play. A
/// file does not hold a bot's command, so `COMMAND` stands for that of a bot which was not entered.
pub(crate) fn replay(
    rules: &AnyRules,
    strategy: Option<&str>,
    contenders: &[Contender],
    (seed, game): (u64, u64),
) -> Option<String> {
    let mut words = with_rules("replay", rules, (seed, game));
    let lacks_list = words.iter().any(|word| word.ends_with("=FILE"));
    match strategy.map(|name| (name, contenders.iter().find(|one| one.name.is(name)))) {
        Some((name, _)) if Builtin::parse(name).is_ok() => {
            words.extend(["--strategy".into(), name.into()])
        }
        Some((name, Some(entered))) => words.extend(bot_flags(name, &entered.as_bot()?.program)),
        Some((name, None)) => words.extend(["--bot".into(), format!("{name}=COMMAND")]),
        None => {}
    }
    words.extend(["--seed".into(), seed.to_string(), "--game".into(), game.to_string()]);
    Some(match rules.board().filter(|_| lacks_list) {
        Some(board) => format!("{}  # FILE has the layouts of {}", pasteable(words), board.hider()),
        None => pasteable(words),
    })
}

fn bot_flags(name: &str, program: &Program) -> Vec<String> {
    let mut words = vec!["--bot".into(), format!("{name}={}", sys::join_command(&program.command))];
    let timeout = Some(program.timeout).filter(|&timeout| timeout != Program::default().timeout);
    for (flag, limit) in [("--bot-timeout", timeout), ("--game-time", program.game_time)] {
        words.extend(
            limit.into_iter().flat_map(|limit| [flag.into(), limit.as_secs_f64().to_string()]),
        );
    }
    words
}

impl Setup {
    /// The command that shows one of its games, unless only another program or release can play it.
    pub fn replay_command(&self, game: u64, contenders: &[Contender]) -> Option<String> {
        let name = self.subject.strategy();
        let is_ours = name.as_deref().is_none_or(|name| Builtin::parse(name).is_ok());
        if is_ours && !self.subject.is_built_in() || self.rules.has_uncounted_list() {
            return None;
        }
        replay(&self.rules, name.as_deref(), contenders, (self.seed, game))
    }
}
