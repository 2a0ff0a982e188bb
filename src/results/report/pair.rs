//! Two strategies on the same fleets, and the verdict of their paired test.

use super::estimate::{pooled, pools, seeds};
use crate::battleships::Name;
use crate::error::Result;
use crate::games::AnyRules;
use crate::results::{HistogramFile, StrategyId, Subject};
use crate::stats::{Difference, holm};

/// A corrected p-value below this shows a difference.
const SIGNIFICANCE: f64 = 0.05;

pub(crate) struct Pair<'a> {
    pub rules: &'a AnyRules,
    pub a: &'a StrategyId,
    pub b: &'a StrategyId,
    pub seeds: Vec<u64>,
    pub difference: Difference,
    /// The p-value, corrected for the number of pairs under these rules.
    pub p_holm: Option<f64>,
    pub winner: Winner<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Winner<'a> {
    Is(&'a StrategyId),
    NoneShown,
    /// They tied in every game.
    Identical,
}

impl<'a> Pair<'a> {
    pub(super) fn all(file: &'a HistogramFile) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for groups in pools(file) {
            let Subject::Difference(both) = &groups[0].setup.subject else { continue };
            let ([a, b], rules) = (&**both, &groups[0].setup.rules);
            let difference = Difference::of(&*pooled(groups)?).expect("a group has games");
            all.push(Self::new(rules, [a, b], seeds(groups).collect(), difference));
        }
        Self::judge(&mut all, None);
        Ok(all)
    }

    /// It has yet to be judged.
    pub fn new(
        rules: &'a AnyRules,
        [a, b]: [&'a StrategyId; 2],
        seeds: Vec<u64>,
        difference: Difference,
    ) -> Self {
        Self { rules, a, b, seeds, difference, p_holm: None, winner: Winner::NoneShown }
    }

    /// Tests those under the same rules together. With a baseline, all others are dropped first.
    pub fn judge(all: &mut Vec<Self>, baseline: Option<&Name>) {
        all.retain(|pair| baseline.is_none_or(|name| [&pair.a.name, &pair.b.name].contains(&name)));
        for family in all.chunk_by_mut(|a, b| a.rules == b.rules) {
            family.sort_unstable_by_key(|pair| (pair.a, pair.b));
            let p_values: Vec<_> = family.iter().map(|pair| pair.difference.p_value).collect();
            family.iter_mut().zip(holm(&p_values)).for_each(|(pair, p_holm)| pair.conclude(p_holm));
        }
    }

    /// The strategy that is not the baseline, and the baseline's shots minus its own.
    pub fn gain_over(&self, baseline: &Name) -> (&'a StrategyId, Difference) {
        match self.a.name == *baseline {
            true => (self.b, self.difference),
            false => (self.a, self.difference.reversed()),
        }
    }

    fn conclude(&mut self, p_holm: Option<f64>) {
        let Difference { games, ties, mean, .. } = self.difference;
        self.p_holm = p_holm;
        self.winner = match p_holm {
            _ if ties == games => Winner::Identical,
            Some(p) if p < SIGNIFICANCE => Winner::Is(if mean < 0.0 { self.a } else { self.b }),
            _ => Winner::NoneShown,
        };
    }
}
