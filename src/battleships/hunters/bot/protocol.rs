//! The lines of the bot protocol, as both sides write and read them.

use crate::battleships::geometry::{Grid, Square};
use crate::battleships::{Placement, Rules};
use crate::engine::INDEX_LIMIT;
use crate::settings::{Configurable, Format};
use crate::text::{list, quoted};

/// A bot's first line, for messages.
pub(super) const READY: &str = "'ready'";

/// The settings that a version tells: the columns of the format of that number, and any past.
fn settings(rules: &Rules, version: u32) -> Vec<(&'static str, String)> {
    let mut columns = rules.columns(if version == 1 { Format::One } else { Format::Two });
    columns.extend((rules.past() > 0).then(|| ("past", rules.past().into())));
    Rules::as_typed(columns)
}

/// The first line, in the lowest version that can tell the rules.
pub(super) fn greeting(rules: &Rules) -> String {
    let settings =
        settings(rules, rules.protocol()).into_iter().map(|(key, value)| format!("{key} {value}"));
    format!("rollcast {} {}", rules.protocol(), list(settings, " "))
}

/// The version and the rules. A key that is missing keeps its default, and without a width the
/// board is square. A key or a placement that is unknown is passed over.
pub(in crate::battleships) fn parse_greeting(words: &[&str]) -> Result<(u32, Rules), String> {
    let (version, words) = match words {
        ["rollcast", "1", words @ ..] => (1, words),
        ["rollcast", "2", words @ ..] => (2, words),
        _ => return Err("the first line must begin with 'rollcast 1' or 'rollcast 2'".into()),
    };
    let (pairs, []) = words.as_chunks() else {
        return Err(format!("{} has no value", quoted(words[words.len() - 1])));
    };
    let (mut known, mut given) =
        (settings(&Rules::default(), version), settings(&Rules::default(), 1));
    known.push(("past", String::new()));
    for &[key, value] in pairs {
        let is_understood = key != "placement" || Placement::parse(value).is_ok();
        if let Some(&(key, _)) = known.iter().find(|setting| setting.0 == key && is_understood) {
            given.retain(|setting| setting.0 != key);
            given.push((key, value.into()));
        }
    }
    let rules = Rules::from_given(&given).map_err(|refusal| refusal.to_string())?;
    match novelties(&rules) {
        new if rules.protocol() > version => Err(format!("only protocol 2 can tell of {new}")),
        _ => Ok((version, rules)),
    }
}

/// What a strategy that knows only protocol 1 would misread in these rules.
pub(in crate::battleships) fn novelties(rules: &Rules) -> String {
    let basic = Rules::default();
    let (touching, feedback) = (rules.touching(), rules.feedback());
    let board = format!("a board of {} rows and {} columns", rules.size(), rules.width());
    let answers = format!("feedback {feedback}, whose answers are {}", feedback.answers());
    let novelties = [
        (!rules.grid().is_square(), board),
        (
            basic.clone().with_touching(touching).protocol() > 1,
            "ships that may meet at corners only".into(),
        ),
        (basic.with_feedback(feedback).protocol() > 1, answers),
    ];
    list(novelties.into_iter().filter(|novelty| novelty.0).map(|novelty| novelty.1), ", and ")
}

/// What our own bots say to a greeting of this version.
pub(in crate::battleships) fn ready(version: u32, Ready { revision, wants_past }: Ready) -> String {
    let protocol = if version == 1 { "" } else { "protocol 2 " };
    format!("ready {protocol}revision {revision}{}", if wants_past { " past" } else { "" })
}

/// What a bot says of itself in its first line.
pub(in crate::battleships) struct Ready {
    pub revision: u64,
    pub wants_past: bool,
}

/// Reads a bot's first line, or gives `None` for any other line: a banner may come first.
pub(super) fn parse_ready(line: &[u8], rules: &Rules) -> Result<Option<Ready>, String> {
    let text = String::from_utf8_lossy(line).to_lowercase();
    let mut words: Vec<_> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
    let wants_past = words.pop_if(|last| *last == "past").is_some();
    let (version, rest) = match &words[..] {
        ["ready", "protocol", "2", rest @ ..] => (2, rest),
        ["ready", "protocol", "1", rest @ ..] => (1, rest),
        ["ready"] | ["ready", "revision" | "protocol", ..] => (1, &words[1..]),
        _ => return Ok(None),
    };
    let revision = match rest {
        [] => Some(1),
        ["revision", number] => number.parse().ok().filter(|&number| number < INDEX_LIMIT),
        _ => None,
    };
    let ready = if rules.protocol() == 1 { "ready" } else { "ready protocol 2" };
    let said = quoted(text.trim());
    match revision {
        None => Err(format!("it said {said} instead of '{ready}' or '{ready} revision N'")),
        Some(_) if version < rules.protocol() => Err(format!(
            "it said {said}, but these rules need protocol 2. Teach it {}, and let it say '{ready}'",
            novelties(rules)
        )),
        Some(revision) => Ok(Some(Ready { revision, wants_past })),
    }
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
