//! Two strategies in a two-player game: they take turns, each at a fleet of its own.

use serde::Serialize;

use super::{Estimate, Results, RuleColumns, StrategyId};
use crate::stats::{Chance, pairs};

/// Beyond so many strategies under one set of rules, none are set against each other.
pub(super) const MOST_RIVALS: usize = 64;

/// The chances of strategy a against strategy b: a row of `--duels`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duel {
    #[serde(flatten)]
    rules: RuleColumns,
    seed: Option<u64>,
    a: StrategyId,
    b: StrategyId,
    /// The number of games of the strategy that has fewer.
    pub games: u64,
    /// The chance that a wins if it shoots first.
    pub a_first: f64,
    /// The lower end of the 95% interval of `a_first`.
    pub a_first_low: f64,
    /// The upper end of that interval.
    pub a_first_high: f64,
    /// The chance that a wins if it shoots second.
    pub a_second: f64,
    /// The lower end of the 95% interval of `a_second`.
    pub a_second_low: f64,
    /// The upper end of that interval.
    pub a_second_high: f64,
}

impl Duel {
    /// The two need not have been played together.
    pub(crate) fn between(a: &Estimate, b: &Estimate) -> Option<Self> {
        let [first, second] = Chance::of_duel(&a.histogram, &b.histogram);
        Some(Self {
            rules: a.setup.rules.clone(),
            seed: a.setup.seed.filter(|_| a.setup.seed == b.setup.seed),
            a: a.id()?.clone(),
            b: b.id()?.clone(),
            games: a.summary.games.min(b.summary.games),
            a_first: first.value,
            a_first_low: first.interval.low,
            a_first_high: first.interval.high,
            a_second: second.value,
            a_second_low: second.interval.low,
            a_second_high: second.interval.high,
        })
    }

    /// The names of a and b, which are in the order of the alphabet.
    pub fn names(&self) -> [&str; 2] {
        [&self.a, &self.b].map(|one| one.name.as_str())
    }

    /// The chance that a wins if a coin decides who shoots first.
    pub fn a_wins(&self) -> f64 {
        self.a_first.midpoint(self.a_second)
    }
}

impl Results {
    pub(super) fn fight_duels(&self) -> Vec<Duel> {
        let mut duels = Vec::new();
        for field in self.fields().filter(|field| field.len() <= MOST_RIVALS) {
            let mut rivals =
                Vec::from_iter(field.iter().map(|rank| &self.estimates[rank.estimate]));
            rivals.sort_by_key(|one| one.id());
            duels.extend(
                pairs(rivals.len()).filter_map(|(a, b)| Duel::between(rivals[a], rivals[b])),
            );
        }
        duels
    }
}
