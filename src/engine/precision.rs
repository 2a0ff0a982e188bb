//! Stopping once the intervals are narrow enough: a fixed-width sequential rule.

use std::iter::successors;

use crate::stats::{Histogram, Outcome};

/// The figures of a histogram whose intervals must be narrow.
#[derive(Clone, Copy)]
pub(crate) enum Headline {
    Mean,
    Shares(&'static [Outcome]),
}

impl Headline {
    /// How far the widest of the intervals reaches from its estimate.
    pub fn reach(self, histogram: &Histogram) -> f64 {
        let reach = match self {
            Self::Mean => histogram.summary().and_then(|all| Some(all.interval?.reach(all.mean))),
            Self::Shares(outcomes) => {
                let shares = outcomes.iter().filter_map(|&outcome| histogram.share(outcome));
                shares.map(|share| share.interval.reach(share.share)).reduce(f64::max)
            }
        };
        reach.unwrap_or(f64::INFINITY)
    }
}

/// The *checkpoints* at which a rule for stopping is judged. They are fixed in advance, so that the
/// number of threads cannot move the stop.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    first: u64,
    /// Each is further than the last by its games over this.
    divisor: u64,
}

impl Schedule {
    pub const COARSE: Self = Self { first: 1000, divisor: 5 };
    /// For games that may be slow.
    pub const FINE: Self = Self { first: 64, divisor: 16 };

    /// The first checkpoint beyond `games`.
    pub fn after(self, games: u64) -> u64 {
        let mut checkpoints = successors(Some(self.first), |at| at.checked_add(at / self.divisor));
        checkpoints.find(|&at| at > games).unwrap_or(u64::MAX)
    }

    pub fn has(self, games: u64) -> bool {
        games > 0 && self.after(games - 1) == games
    }
}

/// How far a 95% interval may reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Precision(pub f64);

impl Precision {
    /// Whether to stop after `games` games whose intervals reach as far as `reach` says.
    pub fn is_met(self, schedule: Schedule, games: u64, reach: impl FnOnce() -> f64) -> bool {
        schedule.has(games) && games as f64 >= self.fewest_games() && reach() <= self.0
    }

    /// About how many games it takes, given that `games` games reach as far as `reach`.
    pub fn games_needed(self, games: u64, reach: f64) -> f64 {
        (games as f64 * (reach / self.0).powi(2)).max(self.fewest_games())
    }

    /// Equal results give an interval of width 0, by luck too. After n of them, though, any other
    /// result has a share below 3/n (the rule of three), which must itself be within the precision.
    fn fewest_games(self) -> f64 {
        3.0 / self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stops_only_at_checkpoints_and_not_on_a_lucky_run() {
        let stops = |precision, games| Precision(precision).is_met(Schedule::COARSE, games, || 0.0);
        assert!(stops(0.1, 1000) && stops(0.1, 1200) && stops(0.1, 1440));
        assert!(!stops(0.1, 0) && !stops(0.1, 999) && !stops(0.1, 1001));
        assert!(!stops(0.001, 2984) && stops(0.001, 3580));
        assert!(!Precision(0.1).is_met(Schedule::COARSE, 1000, || 0.11));
    }
}
