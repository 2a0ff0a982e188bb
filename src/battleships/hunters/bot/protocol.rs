//! The lines of the bot protocol, as both sides write and read them.

use std::num::NonZero;

use crate::battleships::geometry::{Grid, Square};
use crate::battleships::referee::Reply;
use crate::battleships::{Answer, Placement, Rules};
use crate::engine::INDEX_LIMIT;
use crate::settings::Configurable;
use crate::text::{Keyword, list, quoted};

/// A bot's first line, for messages.
pub(super) const READY: &str = "'ready'";

pub(super) fn greeting(rules: &Rules) -> String {
    let settings = rules.typed().into_iter().map(|(key, value)| format!("{key} {value}"));
    format!("rollcast 1 {}", list(settings, " "))
}

/// A key that is missing keeps its default. A key or a placement that is unknown is passed over.
pub(in crate::battleships) fn parse_greeting(words: &[&str]) -> Result<Rules, String> {
    let ["rollcast", "1", settings @ ..] = words else {
        return Err("the first line must begin with 'rollcast 1'".into());
    };
    let (pairs, []) = settings.as_chunks() else {
        return Err(format!("{} has no value", quoted(settings[settings.len() - 1])));
    };
    let mut given = Rules::default().typed();
    for &[key, value] in pairs {
        let is_understood = key != "placement" || Placement::parse(value).is_ok();
        if let Some(setting) = given.iter_mut().find(|setting| setting.0 == key && is_understood) {
            setting.1 = value.into();
        }
    }
    Rules::from_given(&given).map_err(|refusal| refusal.spelled(""))
}

/// The revision that a bot gives, or `None` for any other line: a banner may come first.
pub(super) fn parse_ready(line: &[u8]) -> Result<Option<u64>, String> {
    let text = String::from_utf8_lossy(line).to_lowercase();
    let revision = match text.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>()
        [..]
    {
        ["ready"] => Some(1),
        ["ready", "revision", number] => number.parse().ok().filter(|&number| number < INDEX_LIMIT),
        ["ready", "revision", ..] => None,
        _ => return Ok(None),
    };
    let wrong =
        || format!("it said {} instead of 'ready' or 'ready revision N'", quoted(text.trim()));
    revision.map(Some).ok_or_else(wrong)
}

/// A bot's shot, or `None` for an empty line or a comment.
pub(super) fn parse_shot(line: &[u8], grid: Grid) -> Result<Option<Square>, String> {
    if let [] | [b'#', ..] = line.trim_ascii() {
        return Ok(None);
    }
    let stray =
        |reason| format!("{reason}. Debugging belongs on stderr, or in a line that begins with #");
    grid.parse_square(line).map(Some).map_err(stray)
}

pub(in crate::battleships) fn parse_reply(words: &[&str]) -> Option<Reply> {
    let answer = match words {
        ["miss"] => Answer::Miss,
        ["hit"] => Answer::Hit,
        ["sunk", length] => Answer::Sunk(length.parse::<NonZero<u8>>().ok()?.get().into()),
        _ => return None,
    };
    Some(answer.into())
}
