//! Two strategies on the same fleets, and the verdict of their paired test.

use serde::Serialize;

use super::estimate::{on_these_layouts, only, pooled, seeds};
use super::{Group, RuleColumns, StrategyId, Subject};
use crate::battleships::Name;
use crate::error::Result;
use crate::games::AnyRules;
use crate::settings::Format;
use crate::stats::{Difference, Mean, holm};
use crate::text::keywords;

/// A corrected p-value below this shows a difference.
const SIGNIFICANCE: f64 = 0.05;

/// The test of two strategies under one set of rules: a row of `--pairs`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pair {
    #[serde(flatten)]
    rules: RuleColumns,
    seed: Option<u64>,
    pub(crate) a: StrategyId,
    pub(crate) b: StrategyId,
    /// The shots of a minus those of b.
    #[serde(flatten)]
    pub difference: Difference,
    /// The p-value, corrected by Holm's method for the number of pairs under these rules.
    pub p_holm: Option<f64>,
    /// What the test shows.
    pub winner: Winner,
    /// If the hider is a list: the mean difference on its very layouts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_these_layouts: Option<Box<Mean>>,
}

keywords! {
    /// What a paired test shows.
    pub enum Winner {
        /// Strategy a needs fewer shots.
        A = "a",
        /// Strategy b needs fewer shots.
        B = "b",
        /// No difference is shown, which does not show that there is none.
        NoneShown = "none",
        /// They tied in every game.
        Identical = "identical",
    }
}

impl Pair {
    /// The untested pair of a pool of differences, or `None` for any other pool.
    pub(super) fn of(groups: &[Group], format: Format) -> Result<Option<Self>> {
        let Subject::Difference(both) = &groups[0].setup.subject else { return Ok(None) };
        let ([a, b], rules, histogram) = (*both.clone(), groups[0].rules(), pooled(groups)?);
        Ok(Difference::of(&histogram).map(|difference| Self {
            rules: RuleColumns { format, rules: rules.clone() },
            seed: only(&seeds(groups)),
            a,
            b,
            difference,
            p_holm: None,
            winner: Winner::NoneShown,
            on_these_layouts: on_these_layouts(&histogram, rules),
        }))
    }

    /// The rules of its games.
    pub fn rules(&self) -> &AnyRules {
        &self.rules.rules
    }

    /// The names of a and b, which are in the order of the alphabet.
    pub fn names(&self) -> [&str; 2] {
        [&self.a, &self.b].map(|one| one.name.as_str())
    }

    pub(super) fn key(&self) -> (&AnyRules, &StrategyId, &StrategyId) {
        (self.rules(), &self.a, &self.b)
    }

    pub(super) fn has(&self, name: &Name) -> bool {
        self.a.name == *name || self.b.name == *name
    }

    /// The strategy that is shown to be the better, if one is.
    pub(crate) fn better(&self) -> Option<&StrategyId> {
        match self.winner {
            Winner::A => Some(&self.a),
            Winner::B => Some(&self.b),
            Winner::NoneShown | Winner::Identical => None,
        }
    }

    /// The strategy that is not `name`, and the shots of `name` minus its own.
    pub(crate) fn gain_over(&self, name: &Name) -> (&StrategyId, Difference) {
        match self.a.name == *name {
            true => (&self.b, self.difference),
            false => (&self.a, self.difference.reversed()),
        }
    }

    /// Sorts the pairs, and tests those under the same rules together.
    pub(super) fn test(all: &mut [Self]) {
        all.sort_by(|a, b| a.key().cmp(&b.key()));
        for family in all.chunk_by_mut(|a, b| a.rules() == b.rules()) {
            let p_values: Vec<_> = family.iter().map(|pair| pair.difference.p_value).collect();
            for (pair, p_holm) in family.iter_mut().zip(holm(&p_values)) {
                let Difference { games, ties, mean, .. } = pair.difference;
                pair.p_holm = p_holm;
                pair.winner = match p_holm {
                    _ if ties == games => Winner::Identical,
                    Some(p) if p < SIGNIFICANCE && mean < 0.0 => Winner::A,
                    Some(p) if p < SIGNIFICANCE => Winner::B,
                    _ => Winner::NoneShown,
                };
            }
        }
    }
}
