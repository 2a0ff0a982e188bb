//! What a histogram is a histogram of, and the columns that say so.

use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::battleships::Name;
use crate::battleships::hunters::Builtin;
use crate::dice;
use crate::games::{AnyRules, Game};
use crate::settings::Format;
use crate::text::{Keyword, list};
use crate::value::{Record, Value, describe, record};

/// A strategy at one revision.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StrategyId {
    pub name: Name,
    pub revision: u64,
}

/// Whose results they are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// A game of dice alone, at this revision.
    Dice(u64),
    Strategy(StrategyId),
    /// The first strategy's shots minus the second's.
    Difference(Box<[StrategyId; 2]>),
}

impl Subject {
    pub fn strategies(&self) -> std::slice::Iter<'_, StrategyId> {
        match self {
            Self::Dice(_) => [].iter(),
            Self::Strategy(one) => std::slice::from_ref(one).iter(),
            Self::Difference(both) => both.iter(),
        }
    }

    pub fn strategies_mut(&mut self) -> &mut [StrategyId] {
        match self {
            Self::Dice(_) => &mut [],
            Self::Strategy(one) => std::slice::from_mut(one),
            Self::Difference(both) => &mut **both,
        }
    }

    pub fn is_difference(&self) -> bool {
        matches!(self, Self::Difference(_))
    }

    /// The `strategy` column, where there is one.
    pub fn strategy(&self) -> Option<String> {
        (self.strategies().len() > 0).then(|| list(self.strategies().map(|one| &one.name), ":"))
    }

    /// Whether this program can play these games again without a bot.
    pub fn is_built_in(&self) -> bool {
        match self {
            Self::Dice(revision) => *revision == dice::REVISION,
            Self::Strategy(one) => {
                Builtin::parse(one.name.as_str()).is_ok_and(|own| own.revision() == one.revision)
            }
            Self::Difference(..) => false,
        }
    }

    /// The `revision` column.
    pub fn revision(&self) -> Value {
        match self.revisions() {
            [a, b] if self.is_difference() => Value::Text(format!("{a}+{b}")),
            [only, _] => only.into(),
        }
    }

    pub fn revisions(&self) -> [u64; 2] {
        match self {
            Self::Dice(revision) | Self::Strategy(StrategyId { revision, .. }) => [*revision, 0],
            Self::Difference(both) => both.each_ref().map(|one| one.revision),
        }
    }

    /// The letters of the `strategy` column in lower case, and a colon before them.
    fn letters(&self) -> impl Iterator<Item = u8> {
        let names =
            self.strategies().flat_map(|one| b":".iter().chain(one.name.as_str().as_bytes()));
        names.map(u8::to_ascii_lowercase)
    }
}

/// As their columns sort.
impl Ord for Subject {
    fn cmp(&self, other: &Self) -> Ordering {
        self.letters().cmp(other.letters()).then(self.revisions().cmp(&other.revisions()))
    }
}

impl PartialOrd for Subject {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Everything that a game's result depends on, but for its index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Setup {
    pub rules: AnyRules,
    pub subject: Subject,
    pub seed: u64,
}

impl Setup {
    pub fn columns(&self, format: Format) -> Record {
        setup_columns(format, &self.rules, &self.subject, Some(self.seed))
    }

    /// Stands in for it where a million would take too much room.
    pub(super) fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }

    /// The setup of the difference between two strategies.
    pub fn minus(&self, other: &Self) -> Option<Self> {
        let (Subject::Strategy(a), Subject::Strategy(b)) = (&self.subject, &other.subject) else {
            return None;
        };
        let subject = Subject::Difference(Box::new([a.clone(), b.clone()]));
        Some(Self { rules: self.rules.clone(), subject, seed: self.seed })
    }
}

/// `size 20, revision 1, seed 7`.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let subject = subject_columns(&self.subject, Some(self.seed));
        f.write_str(&describe(&[self.rules.notable(), subject].concat()))
    }
}

/// The columns that every table begins with.
pub(crate) fn rules_columns(format: Format, rules: &AnyRules) -> Record {
    let mut record = record! { "format" => format as u64, "game" => rules.game().word() };
    record.extend(rules.columns(format));
    record
}

fn subject_columns(subject: &Subject, seed: Option<u64>) -> Record {
    let mut record = Vec::from_iter(subject.strategy().map(|name| ("strategy", Value::Text(name))));
    record.extend(record! { "revision" => subject.revision(), "seed" => seed });
    record
}

/// All the setup columns. Results that are pooled over seeds have no seed.
pub(crate) fn setup_columns(
    format: Format,
    rules: &AnyRules,
    subject: &Subject,
    seed: Option<u64>,
) -> Record {
    let mut record = rules_columns(format, rules);
    record.extend(subject_columns(subject, seed));
    record
}

/// Their names.
pub(crate) fn setup_names(format: Format, game: Game) -> Vec<&'static str> {
    let rules = rules_columns(format, &game.default_rules()).into_iter().map(|(name, _)| name);
    rules.chain(game.has_strategies().then_some("strategy")).chain(["revision", "seed"]).collect()
}
