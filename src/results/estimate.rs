//! The games of one combination of rules and strategy, pooled over seeds and gaps.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::exact::Moments;
use super::forfeits::{Forfeit, Reasons};
use super::{Group, RuleColumns, Scorecard, Setup, SetupColumns, StrategyId, Subject};
use crate::battleships::Contender;
use crate::engine::Schedule;
use crate::error::{Error, Result};
use crate::games::{AnyRules, ShareNames};
use crate::settings::Format;
use crate::stats::{Fit, Histogram, Mean, Share, Summary};
use crate::text::natural_key;

/// The figures of one strategy under one set of rules: a row of `--summary`, and more.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    #[serde(flatten)]
    pub(crate) setup: SetupColumns,
    /// The mean and the quantiles of the moves.
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub(crate) shares: Shares,
    /// In a review: the adjusted mean, and where the shots were lost.
    #[serde(flatten)]
    pub review: Option<Box<Scorecard>>,
    /// The number of games that were forfeited.
    pub forfeits: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) commonest_forfeit: Option<Box<Forfeit>>,
    /// The seeds of the games, ascending.
    pub seeds: Vec<u64>,
    /// The strategy's games a second on one thread, if this process played them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games_per_core_second: Option<f64>,
    /// The strategy's own time for a game, if this process played it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thinking_seconds: Option<f64>,
    /// If the hider is a list: the mean on its very layouts, whose interval is narrower than that
    /// for others from the same source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_these_layouts: Option<Box<Mean>>,
    /// If the hider is one layout: the same strategy's shots on uniform fleets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uniform: Option<Box<Mean>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact: Option<Box<Moments>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) check: Option<Box<Fit>>,
    pub(crate) longest: Option<Longest>,
    /// The games by their results.
    pub histogram: Arc<Histogram>,
    #[serde(skip)]
    pub(crate) cells: Option<Box<CellShares>>,
    /// If a parameter list made the strategy: the pattern of its name, and each variable with its value.
    #[serde(skip)]
    pub(crate) parameters: Option<(String, Vec<(String, String)>)>,
    /// If a stopping rule chose the number of games: its checkpoints, and the most that another seed may need.
    #[serde(skip)]
    pub(crate) could_stop: Option<(Schedule, u64)>,
}

/// The first of the longest games that were played to their end.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Longest {
    pub seed: u64,
    pub index: u64,
    pub moves: i32,
}

/// For each cell in reading order: the shares of games in which it held a ship, and was fired at.
#[derive(Clone, Debug)]
pub(crate) struct CellShares {
    pub occupied: Vec<f64>,
    pub shot: Vec<f64>,
}

/// The outcomes whose shares are reported, each with its share.
#[derive(Clone, Debug)]
pub(crate) struct Shares(pub Vec<(&'static ShareNames, Share)>);

impl Serialize for Shares {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut map = to.serialize_map(None)?;
        for (ShareNames { outcome, columns: [count, low, high], .. }, share) in &self.0 {
            map.serialize_entry(count, &share.count)?;
            map.serialize_entry(outcome, &share.share)?;
            map.serialize_entry(low, &share.interval.low)?;
            map.serialize_entry(high, &share.interval.high)?;
        }
        map.end()
    }
}

/// The sum of the histograms of some groups of one combination.
pub(crate) fn pooled(groups: &[Group]) -> Result<Arc<Histogram>> {
    if groups.iter().try_fold(0u64, |games, group| games.checked_add(group.len())).is_none() {
        return Err(Error::Failed(format!("{}: more than 2^64 games in all", groups[0].setup)));
    }
    let mut sum = groups[0].histogram.clone();
    for (bin, bar) in groups[1..].iter().flat_map(|group| group.histogram.bars()) {
        Arc::make_mut(&mut sum).add_bar(bin, bar);
    }
    Ok(match groups[0].rules().listed_layouts() {
        Some(layouts @ 2..) => {
            Arc::unwrap_or_clone(sum).with_observations(observations(groups, layouts)).into()
        }
        _ => sum,
    })
}

/// How many independent observations of their source some games on a list of layouts are worth:
/// the square of the games over the number of pairs of them that share a layout (Kish's effective
/// sample size). That is exact for a strategy without random choices, and cautious for any other.
fn observations(groups: &[Group], layouts: u64) -> u64 {
    let games: f64 = groups.iter().map(|group| group.len() as f64).sum();
    // The games of a group go round the list, and games of two groups meet on a layout by chance.
    let shared = groups.iter().map(|group| {
        let [rounds, rest] = [group.len() / layouts, group.len() % layouts].map(|n| n as f64);
        let (own, layouts) = (group.len() as f64, layouts as f64);
        layouts * rounds * rounds + rest * (2.0 * rounds + 1.0) + own * (games - own) / layouts
    });
    (games * games / shared.sum::<f64>()).round().max(games.min(2.0)) as u64
}

/// The mean of a pool's games on the very layouts of its list, if they are a sample.
pub(super) fn on_these_layouts(pooled: &Histogram, rules: &AnyRules) -> Option<Box<Mean>> {
    rules.listed_layouts().filter(|&layouts| layouts > 1)?;
    Some(Box::new(pooled.clone().with_observations(pooled.games()).summary()?.into()))
}

/// The seeds of a pool, ascending.
pub(super) fn seeds(groups: &[Group]) -> Vec<u64> {
    groups.chunk_by(|a, b| a.seed() == b.seed()).map(|of_one| of_one[0].seed()).collect()
}

/// The `seed` column, which is empty where several were pooled.
pub(super) fn only(seeds: &[u64]) -> Option<u64> {
    if let [only] = seeds { Some(*only) } else { None }
}

impl Estimate {
    /// `contenders` are those that played the games, as far as they are known.
    pub(super) fn of(groups: &[Group], format: Format, contenders: &[Contender]) -> Result<Self> {
        let (histogram, seeds) = (pooled(groups)?, seeds(groups));
        let Setup { rules, subject, .. } = &groups[0].setup;
        let shares = rules.game().shares().iter();
        let longest = groups.iter().filter_map(|group| {
            let (moves, index) = group.histogram.longest()?;
            Some(Longest { seed: group.seed(), index, moves })
        });
        let forfeit = groups.iter().find_map(|group| {
            let index = group.histogram.forfeits()?.example;
            let replay = group.setup.replay_command(index, contenders);
            Some(Box::new(Forfeit { replay, ..Forfeit::new(None, 0, index) }))
        });
        let entered =
            contenders.iter().find(|one| subject.strategies().any(|id| id.name == one.name));
        Ok(Self {
            setup: SetupColumns {
                rules: RuleColumns { format, rules: rules.clone() },
                subject: subject.clone(),
                seed: only(&seeds),
            },
            summary: histogram.summary().expect("a group has games"),
            shares: Shares(
                shares.flat_map(|names| Some((names, histogram.share(names.outcome)?))).collect(),
            ),
            review: None,
            forfeits: histogram.forfeits().map_or(0, |forfeits| forfeits.count),
            commonest_forfeit: forfeit,
            seeds,
            games_per_core_second: None,
            thinking_seconds: None,
            on_these_layouts: on_these_layouts(&histogram, rules),
            uniform: None,
            exact: None,
            check: None,
            longest: longest.min_by_key(|longest| -longest.moves),
            histogram,
            cells: None,
            parameters: entered.and_then(|one| one.as_bot()?.program.parameters.clone()),
            could_stop: None,
        })
    }

    /// The rules of its games.
    pub fn rules(&self) -> &AnyRules {
        &self.setup.rules.rules
    }

    pub(crate) fn has_only_forfeits(&self) -> bool {
        self.forfeits == self.summary.games
    }

    /// The name of the strategy, in a game that has any.
    pub fn strategy(&self) -> Option<&str> {
        self.id().map(|id| id.name.as_str())
    }

    /// The mean by which strategies are ranked: the adjusted one, where a review has it.
    pub fn score(&self) -> Mean {
        self.review.as_ref().and_then(|card| card.adjusted).unwrap_or(self.summary.into())
    }

    pub(crate) fn subject(&self) -> &Subject {
        &self.setup.subject
    }

    pub(crate) fn id(&self) -> Option<&StrategyId> {
        self.subject().strategies().next()
    }

    pub(crate) fn setup_of(&self, seed: u64) -> Setup {
        Setup { rules: self.rules().clone(), subject: self.subject().clone(), seed }
    }

    /// Takes the reasons for the forfeits that this process saw.
    pub(crate) fn explain_forfeits(&mut self, reasons: &Reasons, contenders: &[Contender]) {
        if let Some(forfeit) = reasons.commonest() {
            let replay = self.setup_of(self.seeds[0]).replay_command(forfeit.index, contenders);
            self.commonest_forfeit = Some(Box::new(Forfeit { replay, ..forfeit }));
        }
    }

    /// The order of reports: by rules, and then by name, with numbers and parameters by their value.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let name = |one: &Self| {
            let pattern = one.parameters.as_ref().map(|(pattern, _)| pattern.as_str());
            natural_key(pattern.or(one.strategy()).unwrap_or_default())
        };
        let values = |one: &Self| {
            let values = one.parameters.iter().flat_map(|(_, values)| values);
            Vec::from_iter(values.map(|(_, text)| {
                (text.parse::<f64>().ok().filter(|number| number.is_finite()), natural_key(text))
            }))
        };
        (self.rules().cmp(other.rules()).then_with(|| name(self).cmp(&name(other))))
            .then_with(|| values(self).partial_cmp(&values(other)).unwrap_or(Ordering::Equal))
    }
}
