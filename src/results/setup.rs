//! What a histogram is a histogram of, and the columns that say so.

use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use crate::battleships::Name;
use crate::battleships::hunters::Builtin;
use crate::dice;
use crate::games::{AnyRules, Game};
use crate::settings::Format;
use crate::text::{Keyword, list};
use crate::value::{Record, Value, as_map, describe, record};

/// A strategy at one revision.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StrategyId {
    pub name: Name,
    pub revision: u64,
}

/// Only the name is serialized, as tables of pairs have no revisions.
impl Serialize for StrategyId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(to)
    }
}

/// Whose results some games are.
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
    fn letters(&self) -> impl Iterator<Item = char> {
        self.strategies().flat_map(|one| [':'].into_iter().chain(one.name.letters()))
    }

    /// The columns `strategy`, where the game has any, and `revision`.
    fn columns(&self) -> Record {
        let strategy = self.strategy().map(|name| ("strategy", Value::Text(name)));
        strategy.into_iter().chain([("revision", self.revision())]).collect()
    }
}

impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        as_map(&self.columns(), to)
    }
}

/// Subjects sort as their columns do.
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
    pub fn columns(&self, format: Format) -> SetupColumns {
        let rules = RuleColumns { format, rules: self.rules.clone() };
        SetupColumns { rules, subject: self.subject.clone(), seed: Some(self.seed) }
    }

    /// A hash that stands in for the setup where a million would take too much room.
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
        let seed = record! { "seed" => self.seed };
        f.write_str(&describe(&[self.rules.notable(), self.subject.columns(), seed].concat()))
    }
}

/// The columns that every table begins with: `format`, `game` and the rules.
#[derive(Clone, Debug)]
pub(crate) struct RuleColumns {
    pub format: Format,
    pub rules: AnyRules,
}

impl RuleColumns {
    /// The columns of a table that has no other rules.
    pub fn of(rules: &AnyRules) -> Self {
        Self { format: AnyRules::format_for([rules]), rules: rules.clone() }
    }

    pub fn record(&self) -> Record {
        let game = record! { "format" => self.format as u64, "game" => self.rules.game().word() };
        [game, self.rules.columns(self.format)].concat()
    }
}

impl Serialize for RuleColumns {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        as_map(&self.record(), to)
    }
}

/// All the setup columns.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SetupColumns {
    #[serde(flatten)]
    pub rules: RuleColumns,
    #[serde(flatten)]
    pub subject: Subject,
    /// Results that are pooled over seeds have no seed, and nor has a game that was given.
    pub seed: Option<u64>,
}

impl SetupColumns {
    pub fn record(&self) -> Record {
        [self.rules.record(), self.subject.columns(), record! { "seed" => self.seed }].concat()
    }
}

/// The names of the setup columns.
pub(crate) fn setup_names(format: Format, game: Game) -> Vec<&'static str> {
    let rules = RuleColumns { format, rules: game.default_rules() }.record();
    let rules = rules.into_iter().map(|(name, _)| name);
    rules.chain(game.has_strategies().then_some("strategy")).chain(["revision", "seed"]).collect()
}
