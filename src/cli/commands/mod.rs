//! The commands, a file each. Each checks its arguments, calls the library, and hands the result over.

// Imports point down this list.
mod review;
mod run;
mod worst;

mod advise;
mod exact;
mod layouts;
mod manual;
mod play;
mod replay;
mod report;

mod merge;

mod gate;
mod yardstick;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::io;

use super::args::{Command, Invocation};
use super::terminal::{tell, warn};
use super::{Failure, Result};
use crate::battleships::{Contender, Rules, bot_server};
use crate::error::Error;
use crate::games::AnyRules;
use crate::results::commands;

/// Returns the exit status.
pub(super) fn dispatch(command: Command, invocation: &Invocation) -> Result<u8> {
    let done = match command {
        Command::Run(args) => return run::run(&args, run::Mode::Apart, invocation),
        Command::Compare(args) => return run::run(&args, run::Mode::Together, invocation),
        Command::Review(args) => return review::review(&args, invocation),
        Command::Advise(args) => advise::advise(&args, invocation),
        Command::Worst(args) => worst::worst(&args, invocation),
        Command::Layouts(args) => layouts::layouts(&args),
        Command::Replay(args) => replay::replay(&args, invocation),
        Command::Play(args) => return play::play(&args),
        Command::Exact(args) => exact::exact(&args, invocation),
        Command::Merge(args) => merge::merge(&args),
        Command::Report(args) => report::report(&args, invocation),
        Command::Bot { strategy } => {
            Ok(bot_server::serve(strategy, &mut io::stdin().lock(), &mut io::stdout().lock())?)
        }
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { command } => manual::man_page(command.as_deref()),
    };
    done.map(|()| 0)
}

/// Short enough to type. The standard library keys each `RandomState` from the system's entropy.
fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// The given seed, or a random one that is then shown.
fn shown_seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = random_seed();
        tell(format_args!("Seed {seed}"));
        seed
    })
}

/// Adds to a strategy's failure the command that shows it again.
fn with_replay(
    error: Error,
    rules: &AnyRules,
    contenders: &[Contender<'static>],
    seed: u64,
) -> Failure {
    let Error::Strategy { name, game, .. } = &error else { return error.into() };
    let command = commands::replay(rules, Some(name), contenders, (seed, *game));
    Failure::failed(format!("{error}\n  To see it again: {command}"))
}

/// Tells the bots to quit, and warns of any that did not.
fn dismiss_bots(contenders: &[Contender<'static>]) {
    for contender in contenders.iter().filter(|one| one.as_bot().is_some_and(|bot| !bot.dismiss()))
    {
        warn(format!(
            "{contender} was killed, as it had not ended in time after quit (see --bot-timeout)"
        ));
    }
}

/// Warns once of each case in which one of these strategies plays as another.
fn warn_of_stand_ins<'a>(
    contenders: &[Contender<'static>],
    boards: impl IntoIterator<Item = &'a Rules>,
) {
    let notices = boards
        .into_iter()
        .flat_map(|rules| contenders.iter().filter_map(|one| one.stand_in_notice(rules)));
    BTreeSet::from_iter(notices).into_iter().for_each(warn);
}
