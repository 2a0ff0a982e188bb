//! The games of one combination of rules and strategy, pooled over seeds and gaps.

use std::borrow::Cow;

use super::Exact;
use crate::error::{Error, Result};
use crate::games::{AnyRules, ShareNames};
use crate::results::{Group, HistogramFile, Setup, StrategyId, Subject};
use crate::stats::{Histogram, Share, Summary};

/// The groups of a file that differ only in their seeds and games.
pub(super) fn pools(file: &HistogramFile) -> impl Iterator<Item = &[Group]> + Clone {
    let is_alike = |a: &Group, b: &Group| {
        (&a.setup.rules, &a.setup.subject) == (&b.setup.rules, &b.setup.subject)
    };
    file.groups().chunk_by(is_alike)
}

/// The sum of a pool's histograms.
pub(super) fn pooled(groups: &[Group]) -> Result<Cow<'_, Histogram>> {
    if groups.iter().try_fold(0u64, |games, group| games.checked_add(group.len())).is_none() {
        return Err(Error::Failed(format!("{}: more than 2^64 games in all", groups[0].setup)));
    }
    let mut sum = Cow::Borrowed(&groups[0].histogram);
    for (bin, bar) in groups[1..].iter().flat_map(|group| group.histogram.bars()) {
        sum.to_mut().add_bar(bin, bar);
    }
    Ok(sum)
}

/// A pool's seeds, ascending.
pub(super) fn seeds(groups: &[Group]) -> impl Iterator<Item = u64> {
    groups.chunk_by(|a, b| a.setup.seed == b.setup.seed).map(|of_one| of_one[0].setup.seed)
}

pub(crate) struct Estimate<'a> {
    groups: &'a [Group],
    pub histogram: Cow<'a, Histogram>,
    pub summary: Summary,
    pub exact: Option<Box<Exact>>,
    /// Its games a second on one thread, if this process played it.
    pub rate: Option<f64>,
    /// If its hider is one layout: the same strategy's shots on uniform fleets.
    pub on_uniform_fleets: Option<Box<Summary>>,
}

impl<'a> Estimate<'a> {
    pub(super) fn all(file: &'a HistogramFile) -> Result<Vec<Self>> {
        let played = pools(file).filter(|groups| !groups[0].setup.subject.is_difference());
        let mut all = Vec::with_capacity(played.clone().count());
        for groups in played {
            let histogram = pooled(groups)?;
            let summary = histogram.summary().expect("a group has games");
            all.push(Self {
                groups,
                histogram,
                summary,
                exact: None,
                rate: None,
                on_uniform_fleets: None,
            });
        }
        Ok(all)
    }

    pub fn rules(&self) -> &'a AnyRules {
        &self.groups[0].setup.rules
    }

    pub fn subject(&self) -> &'a Subject {
        &self.groups[0].setup.subject
    }

    pub fn strategy(&self) -> Option<&'a StrategyId> {
        self.subject().strategies().next()
    }

    pub fn seeds(&self) -> impl Iterator<Item = u64> + use<'a> {
        seeds(self.groups)
    }

    /// The setup and the index of its first game with the most moves.
    pub fn longest(&self) -> (&'a Setup, u64) {
        let longest =
            self.groups.iter().filter_map(|group| Some((&group.setup, group.histogram.longest()?)));
        let (setup, (_, game)) =
            longest.min_by_key(|(_, (moves, _))| -moves).expect("a group has games");
        (setup, game)
    }

    /// The outcomes whose shares are reported, each with its share.
    pub fn shares(&self) -> impl Iterator<Item = (&'static ShareNames, Share)> + Clone {
        let names = self.rules().game().shares().iter();
        names.filter_map(|names| Some((names, self.histogram.share(names.outcome)?)))
    }
}
