//! What a histogram is a histogram of.

use std::cmp::Ordering;

use crate::games::battleships::{Builtin, Name};
use crate::games::{Rules, race};
use crate::text::{Keyword, list};
use crate::value::{Record, Value, record};

/// The version of the file format.
pub(super) const FORMAT: u64 = 1;

/// A strategy at one revision.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entrant {
    pub name: Name,
    pub revision: u64,
}

/// Whose results they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// A game of dice alone, at this revision.
    Dice(u64),
    Strategy(Entrant),
    /// The first strategy's shots minus the second's.
    Difference(Entrant, Entrant),
}

impl Subject {
    /// The `strategy` column, where there is one.
    pub fn strategy(&self) -> Option<String> {
        match self {
            Self::Dice(_) => None,
            Self::Strategy(one) => Some(one.name.to_string()),
            Self::Difference(a, b) => Some(format!("{}:{}", a.name, b.name)),
        }
    }

    /// Whether this program can play these games again without a bot.
    pub fn is_built_in(&self) -> bool {
        match self {
            Self::Dice(revision) => *revision == race::REVISION,
            Self::Strategy(one) => {
                Builtin::parse(one.name.as_str()).is_ok_and(|own| own.revision() == one.revision)
            }
            Self::Difference(..) => false,
        }
    }

    pub fn revision(&self) -> Value {
        match self {
            Self::Difference(a, b) => Value::Text(format!("{}+{}", a.revision, b.revision)),
            _ => self.revisions()[0].into(),
        }
    }

    fn revisions(&self) -> [u64; 2] {
        match self {
            Self::Dice(revision) | Self::Strategy(Entrant { revision, .. }) => [*revision, 0],
            Self::Difference(a, b) => [a.revision, b.revision],
        }
    }
}

/// As their columns sort.
impl Ord for Subject {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |subject: &Self| {
            (subject.strategy().map(|name| name.to_lowercase()), subject.revisions())
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Subject {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Everything that a game's result depends on, but for its index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setup {
    pub rules: Rules,
    pub subject: Subject,
    pub seed: u64,
}

impl Setup {
    pub fn record(&self) -> Record {
        setup_record(&self.rules, &self.subject, Some(self.seed))
    }

    /// `size 20, revision 1, seed 7`.
    pub fn describe(&self) -> String {
        describe(&self.record()[2..])
    }
}

pub(crate) fn describe(record: &[(&str, Value)]) -> String {
    list(record.iter().map(|(name, value)| format!("{name} {value}")), ", ")
}

/// The columns that every table begins with.
pub(super) fn rules_record(rules: &Rules) -> Record {
    [record! { "format" => FORMAT, "game" => Value::text(rules.kind()) }, rules.settings()].concat()
}

/// All the setup columns. Results that are pooled over seeds have no seed.
pub(super) fn setup_record(rules: &Rules, subject: &Subject, seed: Option<u64>) -> Record {
    let mut record = rules_record(rules);
    record.extend(subject.strategy().map(|name| ("strategy", Value::Text(name))));
    record.extend(record! { "revision" => subject.revision(), "seed" => seed });
    record
}
