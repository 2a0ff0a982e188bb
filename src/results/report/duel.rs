//! Two strategies in a two-player game: they take turns, each at a fleet of its own.

use super::{Estimate, Report};
use crate::results::StrategyId;
use crate::stats::{Chance, pairs};

/// Beyond so many strategies under one set of rules, none are set against each other.
pub(super) const MOST_RIVALS: usize = 64;

pub(crate) struct Duel<'a> {
    pub a: &'a Estimate<'a>,
    pub b: &'a Estimate<'a>,
    /// That a wins if it shoots first, and if it shoots second.
    pub chances: [Chance; 2],
}

impl<'a> Duel<'a> {
    pub fn new(a: &'a Estimate, b: &'a Estimate) -> Self {
        Self { a, b, chances: Chance::of_duel(&a.histogram, &b.histogram) }
    }

    pub fn strategies(&self) -> [&'a StrategyId; 2] {
        [self.a, self.b].map(|side| side.strategy().expect("rivals are strategies"))
    }
}

impl Report<'_> {
    /// The estimates of the strategies under each set of rules that has several.
    fn rivals(&self) -> impl Iterator<Item = &[Estimate<'_>]> {
        let all = self.estimates.chunk_by(|a, b| a.rules() == b.rules());
        all.filter(|rivals| {
            rivals[0].strategy().is_some() && (2..=MOST_RIVALS).contains(&rivals.len())
        })
    }

    /// Each pair of rivals. They need not have been played together.
    pub fn duellists(&self) -> impl Iterator<Item = [&Estimate<'_>; 2]> {
        self.rivals().flat_map(|rivals| pairs(rivals.len()).map(|(a, b)| [&rivals[a], &rivals[b]]))
    }

    pub fn duels(&self) -> impl Iterator<Item = Duel<'_>> {
        self.duellists().map(|[a, b]| Duel::new(a, b))
    }

    /// Under each set of rules, the strategy with the fewest shots against the next.
    pub fn top_duels(&self) -> impl Iterator<Item = Duel<'_>> {
        self.rivals().map(|rivals| {
            let mut ranked = Vec::from_iter(rivals);
            ranked.sort_by(|a, b| a.summary.mean.total_cmp(&b.summary.mean));
            Duel::new(ranked[0], ranked[1])
        })
    }
}
