//! Commands that the user is invited to paste into a shell.

use super::{Contrast, Setup, Subject};
use crate::battleships::Contender;
use crate::battleships::hunters::bot::Bot;
use crate::battleships::layout::spelled;
use crate::battleships::placement::Contents;
use crate::games::AnyRules;
use crate::sys;
use crate::text::list;

/// The words as a shell must be given them.
pub(crate) fn pasteable(words: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>) -> String {
    list(words.into_iter().map(|word| sys::quote_for_shell(word.as_ref())), " ")
}

/// `rollcast COMMAND GAME`, and the flags that set these rules. If their hider is a list that cannot
/// be read again, the layout of this game is spelled out.
pub(crate) fn with_rules(command: &str, rules: &AnyRules, (seed, game): (u64, u64)) -> Vec<String> {
    let flag = |(name, text): (&str, String)| match rules
        .board()
        .and_then(|board| Some((board, board.list()?)))
    {
        Some((board, list)) if name == "placement" => match board.listed() {
            Some(Contents { file: Some(file), .. }) => {
                ["--layouts".into(), format!("{}={}", list.name(), file.display())]
            }
            Some(contents) => [
                "--layout".into(),
                spelled(board.grid(), contents.layout(contents.order(seed)(game))),
            ],
            None => ["--layouts".into(), format!("{}=FILE", list.name())],
        },
        _ => [format!("--{name}"), text],
    };
    let flags = rules.typed_briefly().into_iter().flat_map(flag);
    ["rollcast".into(), command.into(), rules.game().to_string()].into_iter().chain(flags).collect()
}

/// The command that shows one game. A bot's own command is taken from `contenders`.
pub(crate) fn replay(
    rules: &AnyRules,
    strategy: Option<&str>,
    contenders: &[Contender],
    (seed, game): (u64, u64),
) -> String {
    let mut words = with_rules("replay", rules, (seed, game));
    let entered = strategy
        .and_then(|name| contenders.iter().find(|one| one.name().eq_ignore_ascii_case(name)));
    match (strategy, entered.and_then(Contender::as_bot)) {
        (Some(name), Some(bot)) => {
            words.extend(["--bot".into(), format!("{name}={}", sys::join_command(&bot.command))]);
            if bot.timeout != Bot::USUAL_TIMEOUT {
                words.extend(["--bot-timeout".into(), bot.timeout.as_secs_f64().to_string()]);
            }
        }
        (Some(name), None) => words.extend(["--strategy".into(), name.into()]),
        (None, _) => {}
    }
    words.extend(["--seed".into(), seed.to_string(), "--game".into(), game.to_string()]);
    pasteable(words)
}

impl Setup {
    /// The command that shows one of its games, unless only another program can play it.
    pub fn replay_command(&self, game: u64, contenders: &[Contender]) -> Option<String> {
        let was_entered =
            |one: &super::StrategyId| contenders.iter().any(|entered| entered.name == one.name);
        (self.subject.is_built_in() || self.subject.strategies().any(was_entered)).then(|| {
            let command = replay(
                &self.rules,
                self.subject.strategy().as_deref(),
                contenders,
                (self.seed, game),
            );
            match self
                .rules
                .board()
                .filter(|rules| rules.list().is_some() && rules.listed().is_none())
            {
                Some(rules) => format!("{command}  # FILE has the layouts of {}", rules.hider()),
                None => command,
            }
        })
    }
}

impl Contrast {
    /// For each of the two strategies. A file does not hold a bot's command.
    pub fn replay_commands(&self) -> Vec<String> {
        let Setup { rules, subject, seed } = &self.setup;
        let command = |one: &super::StrategyId| {
            let setup = Setup {
                rules: rules.clone(),
                subject: Subject::Strategy(one.clone()),
                seed: *seed,
            };
            let bot = Bot::new(vec!["COMMAND".into()], Bot::USUAL_TIMEOUT, false);
            let bots = Vec::from_iter(
                (!setup.subject.is_built_in()).then(|| Contender::of_bot(one.name.clone(), bot)),
            );
            setup.replay_command(self.game, &bots)
        };
        subject.strategies().filter_map(command).collect()
    }
}
