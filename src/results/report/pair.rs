//! Two strategies on the same fleets, and the verdict of their paired test.

use super::estimate::{pooled, pools, seeds};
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
            let (seeds, winner) = (seeds(groups).collect(), Winner::NoneShown);
            all.push(Self { rules, a, b, seeds, difference, p_holm: None, winner });
        }
        for family in all.chunk_by_mut(|a, b| a.rules == b.rules) {
            family.sort_unstable_by_key(|pair| (pair.a, pair.b));
            let p_values: Vec<_> = family.iter().map(|pair| pair.difference.p_value).collect();
            family.iter_mut().zip(holm(&p_values)).for_each(|(pair, p_holm)| pair.judge(p_holm));
        }
        Ok(all)
    }

    fn judge(&mut self, p_holm: Option<f64>) {
        let Difference { games, ties, mean, .. } = self.difference;
        self.p_holm = p_holm;
        self.winner = match p_holm {
            _ if ties == games => Winner::Identical,
            Some(p) if p < SIGNIFICANCE => Winner::Is(if mean < 0.0 { self.a } else { self.b }),
            _ => Winner::NoneShown,
        };
    }
}
