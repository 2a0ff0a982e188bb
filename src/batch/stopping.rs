//! When a point has had enough games: at a precision, at a gate's decision, or after all of them.

use crate::battleships::Name;
use crate::engine::Schedule;
use crate::results::review::Scores;
use crate::results::{Gate, HistogramFile, Standing, pooled};
use crate::stats::{Difference, Histogram, Mean, Sprt};

pub(super) struct Stopping {
    pub rule: Rule,
    pub schedule: Schedule,
    /// Only the pairs with this strategy count, if there is one.
    pub baseline: Option<Name>,
}

pub(super) enum Rule {
    AllGames,
    /// The largest margin of error that a headline 95% interval may have (a fixed-width sequential rule).
    Precision(f64),
    Gate(Gate),
}

/// What the games of one point show so far.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    pub games: u64,
    /// The widest headline margin of error: that of a tested difference, where there are any.
    pub margin: f64,
    /// The first of the tested differences.
    pub difference: Option<Difference>,
}

impl Stopping {
    /// The checkpoints at which a point may stop, unless all its games are played.
    pub fn checkpoints(&self) -> Option<Schedule> {
        (!matches!(self.rule, Rule::AllGames)).then_some(self.schedule)
    }

    /// The most games that are worth playing on a list of so many layouts. Once each layout has been
    /// hunted, more games narrow no interval, so this is the first whole round at or past a checkpoint.
    pub fn most_games_on(&self, layouts: u64) -> Option<u64> {
        let schedule = self.checkpoints().filter(|_| layouts > 1)?;
        Some(schedule.after(0).next_multiple_of(layouts))
    }

    /// `file` has the games of one point, without gaps, and `scores` their review. `None` without games.
    pub fn evidence(&self, file: &HistogramFile, scores: Option<&Scores>) -> Option<Evidence> {
        let scores = scores.filter(|scores| scores.are_adjusted());
        let (mut adjusted, mut tested) = (scores.map(Scores::differences), Vec::new());
        for groups in file.pools().filter(|groups| groups[0].setup.subject.is_difference()) {
            let difference = match &mut adjusted {
                Some(adjusted) => adjusted.next()?,
                None => Difference::of(&*pooled(groups).ok()?)?,
            };
            let mut names = groups[0].setup.subject.strategies().map(|one| &one.name);
            if self.baseline.as_ref().is_none_or(|baseline| names.any(|name| name == baseline)) {
                tested.push(difference);
            }
        }
        let first = pooled(file.pools().next()?).ok()?;
        let alone =
            || scores.map_or_else(|| margin(file, &first), |scores| scores.adjusted(0).margin());
        let margins = tested.iter().map(|difference| difference.estimate().margin());
        let margin = margins.reduce(f64::max).unwrap_or_else(alone);
        Some(Evidence { games: first.games(), margin, difference: tested.first().copied() })
    }

    /// Whether a point that may have `most` games is judged after so many.
    pub fn is_due(&self, games: u64, most: u64) -> bool {
        self.checkpoints().is_some_and(|schedule| {
            schedule.has(games) || games == most && games > schedule.after(0)
        })
    }

    pub fn standing(&self, evidence: Evidence, most: u64) -> Option<Standing> {
        let Rule::Gate(gate) = &self.rule else { return None };
        Some(gate.standing(gate.gain(evidence.difference?), self.is_due(evidence.games, most)))
    }

    /// Whether the precision is met, or the gate has decided.
    pub fn is_settled(&self, evidence: Evidence, most: u64) -> bool {
        match self.rule {
            Rule::Precision(_) => {
                self.is_due(evidence.games, most)
                    && self.games_needed(evidence) <= evidence.games as f64
            }
            _ => self.standing(evidence, most).is_some_and(|standing| standing.decision.is_some()),
        }
    }

    /// About how many games the point will have when the rule ends it.
    pub fn games_needed(&self, evidence @ Evidence { games, margin, .. }: Evidence) -> f64 {
        match (&self.rule, self.standing(evidence, 0)) {
            // Equal results give an interval of width 0, by luck too. After n of them, though, any other
            // result has a share below 3/n (the rule of three), which must itself be within the precision.
            (Rule::Precision(wanted), _) => {
                (games as f64 * (margin / wanted).powi(2)).max(3.0 / wanted)
            }
            (_, Some(standing)) => {
                games as f64 * (Sprt::BOUND / standing.log_ratio.abs()).clamp(1.0, 10.0)
            }
            _ => f64::INFINITY,
        }
    }

    /// The most games at which the same command might stop with another seed.
    pub fn latest_stop(&self, evidence: Evidence) -> u64 {
        let games = match (&self.rule, evidence.difference) {
            (Rule::Gate(gate), Some(difference)) => gate.test.most_games(gate.gain(difference)),
            _ => evidence.games as f64,
        };
        (3.0 * games) as u64
    }
}

/// The widest margin of error of a histogram's headline figures: its shares, or else its mean.
fn margin(file: &HistogramFile, histogram: &Histogram) -> f64 {
    let shares = file.game.shares().iter().filter_map(|names| histogram.share(names.outcome));
    let widest = shares.map(|share| share.interval.margin(share.share)).reduce(f64::max);
    widest.or_else(|| Some(Mean::from(histogram.summary()?).margin())).unwrap_or(f64::INFINITY)
}

#[test]
fn a_precision_is_met_only_at_checkpoints_and_not_by_a_lucky_run() {
    let stops = |wanted, games, margin| {
        let stopping =
            Stopping { rule: Rule::Precision(wanted), schedule: Schedule::COARSE, baseline: None };
        stopping.is_settled(Evidence { games, margin, difference: None }, u64::MAX)
    };
    assert!(stops(0.1, 1000, 0.0) && stops(0.1, 1200, 0.1) && stops(0.1, 1440, 0.0));
    assert!(!stops(0.1, 999, 0.0) && !stops(0.1, 1001, 0.0) && !stops(0.1, 1000, 0.11));
    assert!(!stops(0.001, 2984, 0.0) && stops(0.001, 3580, 0.0));
}
