//! The bots' processes that are between games.
//!
//! A worker holds a process for one game at a time. So a tournament needs one process for each
//! thread and a bounded pool of idle ones, rather than one for each thread and each bot.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Conversation;
use crate::battleships::Rules;

/// Two for each bot of the largest tournament.
const MOST_IDLE: usize = 128;

struct Idle {
    bot: u64,
    /// The rules that the process was told.
    rules: Rules,
    process: Conversation,
}

/// The process that has been idle longest comes first.
static IDLE: Mutex<Vec<Idle>> = Mutex::new(Vec::new());

fn idle() -> MutexGuard<'static, Vec<Idle>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes this bot's latest process for these rules, or else one that was told other rules.
pub(super) fn take(bot: u64, rules: &Rules) -> Option<(Rules, Conversation)> {
    let mut idle = idle();
    let fitting = idle.iter().rposition(|one| one.bot == bot && one.rules == *rules);
    let at = fitting.or_else(|| idle.iter().position(|one| one.bot == bot))?;
    let Idle { rules, process, .. } = idle.remove(at);
    Some((rules, process))
}

pub(super) fn take_all(bot: u64) -> Vec<Conversation> {
    idle().extract_if(.., |one| one.bot == bot).map(|one| one.process).collect()
}

/// Adds a process. If the pool is then too large, it returns one that must quit.
pub(super) fn put(bot: u64, rules: &Rules, process: Conversation) -> Option<Conversation> {
    let mut idle = idle();
    idle.push(Idle { bot, rules: rules.clone(), process });
    if idle.len() > MOST_IDLE { take_spare(&mut idle) } else { None }
}

/// Takes out the process that will be missed least, to make room for another.
pub(super) fn evict() -> Option<Conversation> {
    take_spare(&mut idle())
}

/// Takes the oldest process of the bot that has most.
fn take_spare(idle: &mut Vec<Idle>) -> Option<Conversation> {
    let mut counts = FxHashMap::<u64, i32>::default();
    idle.iter().for_each(|one| *counts.entry(one.bot).or_default() += 1);
    let at = (0..idle.len()).min_by_key(|&at| -counts[&idle[at].bot])?;
    Some(idle.remove(at).process)
}
