//! The lines of the bot protocol, as both sides write and read them.

use std::fmt;
use std::num::NonZero;

use crate::engine::INDEX_LIMIT;
use crate::error::{Error, Result};
use crate::games::battleships::{Answer, Feedback, Fleet, Placement, Rules, Touching};
use crate::text::{Keyword, list, quoted};

pub(super) fn greeting(rules: &Rules) -> String {
    let Rules { size, touching, feedback, placement, .. } = rules;
    let fleet = list(rules.fleet(), ",");
    format!(
        "rollcast 1 size {size} fleet {fleet} touching {touching} feedback {feedback} placement {placement}"
    )
}

/// A key that is missing keeps its default, and one that is unknown is passed over.
pub(super) fn parse_greeting(words: &[&str]) -> Result<Rules, String> {
    let ["rollcast", "1", settings @ ..] = words else {
        return Err("the first line must begin with 'rollcast 1'".into());
    };
    let mut rules = Rules::default();
    let (mut size, mut fleet) = (rules.size as u64, Fleet::lengths_in(&rules.fleet.to_string())?);
    for setting in settings.chunks(2) {
        match *setting {
            ["size", value] => {
                size = value.parse().map_err(|_| format!("{} is no size", quoted(value)))?
            }
            ["fleet", value] => fleet = Fleet::lengths_in(value)?,
            ["touching", value] => rules.touching = Touching::parse(value)?,
            ["feedback", value] => rules.feedback = Feedback::parse(value)?,
            ["placement", value] => {
                rules.placement = Placement::parse(value).unwrap_or(rules.placement)
            }
            [key] => return Err(format!("{} has no value", quoted(key))),
            _ => {}
        }
    }
    rules.with_board(size, &fleet).map_err(|error: Error| error.to_string())
}

/// The revision that a bot's first line gives.
pub(super) fn parse_ready(line: &[u8]) -> Result<u64, String> {
    let text = String::from_utf8_lossy(line).to_lowercase();
    let revision = match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["ready"] => Some(1),
        ["ready", "revision", number] => number.parse().ok().filter(|&number| number < INDEX_LIMIT),
        _ => None,
    };
    revision.ok_or_else(|| {
        format!("it said {} instead of 'ready' or 'ready revision N'", quoted(text.trim()))
    })
}

/// An answer as the protocol spells it.
pub(super) struct Spoken(pub Answer);

impl Spoken {
    pub fn parse(words: &[&str]) -> Option<Answer> {
        match words {
            ["miss"] => Some(Answer::Miss),
            ["hit"] => Some(Answer::Hit),
            ["sunk", length] => {
                length.parse().ok().map(|length: NonZero<u8>| Answer::Sunk(length.get().into()))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Spoken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Answer::Miss => f.write_str("miss"),
            Answer::Hit => f.write_str("hit"),
            Answer::Sunk(length) => write!(f, "sunk {length}"),
        }
    }
}
