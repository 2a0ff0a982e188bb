//! The strategies under one set of rules from the best to the worst, and how sure that order is.

use serde::Serialize;

use super::{Estimate, FEWEST_GAMES_FOR_INTERVALS, Pair, Results, SetupColumns, Winner};
use crate::stats::Mean;

/// One strategy's place under one set of rules: a row of `--ranking`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rank {
    #[serde(flatten)]
    setup: SetupColumns,
    /// Its place by the mean, from 1. Equal means share a place.
    pub rank: usize,
    /// The best place that the paired tests allow: 1, plus the strategies that are shown to be better.
    pub rank_low: usize,
    /// The worst place that they allow: the number of strategies, less those shown to be worse.
    pub rank_high: usize,
    /// The number of games that it forfeited.
    pub forfeits: u64,
    /// Its mean shots, adjusted where a review has that.
    #[serde(flatten)]
    pub mean: Mean,
    /// The index of its figures in [`Results::estimates`].
    #[serde(skip)]
    pub estimate: usize,
    /// Whether it played too few games to be ranked with the others, and so comes last.
    #[serde(skip)]
    pub(crate) is_short: bool,
}

/// What the tests show of the strategy with the lowest mean.
pub(crate) struct Lead<'a> {
    pub leader: &'a Estimate,
    /// The rivals that tied with it in every game.
    pub identical: Vec<&'a Estimate>,
    /// The other rivals that were tested against it, and that it is not shown to beat.
    pub unbeaten: Vec<&'a Estimate>,
    /// The rivals that have no paired games with it.
    pub untested: Vec<&'a Estimate>,
    /// The strategies that played too few games to be ranked.
    pub short: Vec<&'a Estimate>,
}

impl<'a> Lead<'a> {
    /// The rivals that may be as good as the leader.
    pub fn rivals(&self) -> impl Iterator<Item = &'a Estimate> {
        self.identical.iter().chain(&self.unbeaten).chain(&self.untested).copied()
    }
}

impl Results {
    pub(super) fn rank(&self) -> Vec<Rank> {
        let mut ranking = Vec::new();
        let all =
            Vec::from_iter(self.estimates.iter().enumerate().filter(|one| one.1.id().is_some()));
        for field in all.chunk_by(|a, b| a.1.rules() == b.1.rules()) {
            let most_games = field.iter().map(|(_, one)| one.summary.games).max().unwrap_or(0);
            let is_short =
                |one: &Estimate| one.summary.games < FEWEST_GAMES_FOR_INTERVALS.min(most_games);
            let key = |one: &Estimate| (is_short(one), one.score().mean);
            let beats = |one: &Estimate, other: &Estimate| {
                let better = self.pair_of(one, other).and_then(|pair| pair.better());
                !is_short(one) && !is_short(other) && better == one.id()
            };
            let count = |counts: &dyn Fn(&Estimate) -> bool| {
                field.iter().filter(|one| counts(one.1)).count()
            };
            let first = ranking.len();
            ranking.extend(field.iter().map(|&(estimate, one)| Rank {
                setup: one.setup.clone(),
                rank: 1 + count(&|other| key(other) < key(one)),
                rank_low: 1 + count(&|other| beats(other, one)),
                rank_high: field.len() - count(&|other| beats(one, other)),
                forfeits: one.forfeits,
                mean: one.score(),
                estimate,
                is_short: is_short(one),
            }));
            ranking[first..].sort_by_key(|one| one.rank);
        }
        ranking
    }

    /// The ranking under each set of rules.
    pub(crate) fn fields(&self) -> impl Iterator<Item = &[Rank]> + Clone {
        self.ranking.chunk_by(|a, b| a.setup.rules.rules == b.setup.rules.rules)
    }

    /// The ranking, if the results are of several strategies under one set of rules.
    pub(crate) fn only_field(&self) -> Option<&[Rank]> {
        self.fields().next().filter(|field| field.len() > 1 && field.len() == self.estimates.len())
    }

    /// Whether some rules have so many strategies that a ranking is of more use than all their pairs.
    pub(crate) fn is_tournament(&self) -> bool {
        self.fields().any(|field| field.len() > 4)
    }

    /// The pairs that a report shows: in a tournament without a baseline, only the neighbours in rank.
    pub(crate) fn shown_pairs(&self) -> Vec<&Pair> {
        if !self.is_tournament() || self.baseline.is_some() {
            return self.pairs.iter().collect();
        }
        let neighbours = self.fields().flat_map(<[_]>::array_windows);
        neighbours
            .filter_map(|[a, b]| {
                self.pair_of(&self.estimates[a.estimate], &self.estimates[b.estimate])
            })
            .collect()
    }

    pub(crate) fn lead(&self, field: &[Rank]) -> Lead<'_> {
        let leader = &self.estimates[field[0].estimate];
        let [identical, unbeaten, untested, short] = Default::default();
        let mut lead = Lead { leader, identical, unbeaten, untested, short };
        for rank in &field[1..] {
            let rival = &self.estimates[rank.estimate];
            match self.pair_of(leader, rival) {
                _ if rank.is_short => lead.short.push(rival),
                None => lead.untested.push(rival),
                Some(pair) if pair.winner == Winner::Identical => lead.identical.push(rival),
                Some(pair) if pair.better() != leader.id() => lead.unbeaten.push(rival),
                Some(_) => {}
            }
        }
        lead
    }
}
