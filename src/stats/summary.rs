//! The mean, quantiles and shares of a histogram, with their 95% intervals.

use std::fmt;

use serde::Serialize;

use super::mean::{Z, as_columns, write_estimate};
use super::{Histogram, Interval, Mean, Outcome};

/// The mean and its interval.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_estimate(self.mean, self.interval, f)
    }
}

/// The share and its interval.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_estimate(self.share, Some(self.interval), f)
    }
}

/// The moves of a batch of games. What a single game leaves undefined is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of games.
    pub games: u64,
    /// The mean number of moves.
    pub mean: f64,
    /// The sample standard deviation.
    pub sd: Option<f64>,
    /// The standard error of the mean.
    pub se: Option<f64>,
    /// Student's 95% interval for the mean.
    #[serde(flatten, serialize_with = "as_columns")]
    pub interval: Option<Interval>,
    /// The fewest moves.
    pub min: i64,
    /// The fewest moves that half of the games do not exceed.
    pub p50: i64,
    /// The fewest moves that 90% of the games do not exceed.
    pub p90: i64,
    /// The fewest moves that 99% of the games do not exceed.
    pub p99: i64,
    /// The most moves.
    pub max: i64,
    /// The number of independent observations: see [`Histogram::observations`].
    pub observations: u64,
}

impl From<Summary> for Mean {
    fn from(Summary { games, mean, se, interval, observations, .. }: Summary) -> Self {
        Self { games, mean, se, interval, observations }
    }
}

/// The games that had one outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The number of these games.
    pub count: u64,
    /// Their share of all games, from 0 to 1.
    pub share: f64,
    /// Wilson's 95% interval for the share.
    pub interval: Interval,
}

impl Histogram {
    /// The mean and quantiles of the moves, or `None` if no game was counted.
    pub fn summary(&self) -> Option<Summary> {
        let counts = self.by_moves();
        let (min, max) = (counts.first()?.0, counts.last()?.0);
        let games = self.games();
        let total: i128 = counts.iter().map(|&(moves, n)| i128::from(moves) * i128::from(n)).sum();
        let mean = if min == max { min.into() } else { total as f64 / games as f64 };
        let square = |&(moves, n): &(i32, u64)| (f64::from(moves) - mean).powi(2) * n as f64;
        let squares: f64 = counts.iter().map(square).sum();
        let sd = (games > 1).then(|| (squares / (games - 1) as f64).sqrt());
        let Mean { se, interval, observations, .. } =
            Mean::new(games, mean, sd, self.observations());
        let quantile = |percent: u128| {
            let mut seen = 0;
            let reached = counts.iter().find(|&&(_, count)| {
                seen += u128::from(count);
                seen * 100 >= percent * u128::from(games)
            });
            i64::from(reached.map_or(max, |&(moves, _)| moves))
        };
        Some(Summary {
            games,
            mean,
            sd,
            se,
            interval,
            min: min.into(),
            p50: quantile(50),
            p90: quantile(90),
            p99: quantile(99),
            max: max.into(),
            observations,
        })
    }

    /// The share of games with this outcome, or `None` if no game was counted.
    pub fn share(&self, outcome: Outcome) -> Option<Share> {
        let (count, games) = (self.count_where(|bin| bin.outcome == outcome), self.games());
        (games > 0).then(|| {
            let share = count as f64 / games as f64;
            Share { count, share, interval: wilson(count, games) }
        })
    }
}

fn wilson(count: u64, games: u64) -> Interval {
    wilson_of(count as f64, games as f64)
}

pub(super) fn wilson_of(yes: f64, all: f64) -> Interval {
    let no = all - yes;
    let centre = (yes + Z * Z / 2.0) / (all + Z * Z);
    let margin = Z * (yes * no / all + Z * Z / 4.0).sqrt() / (all + Z * Z);
    Interval {
        low: if yes == 0.0 { 0.0 } else { centre - margin },
        high: if no == 0.0 { 1.0 } else { (centre + margin).min(1.0) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(counts: &[(i32, u64)]) -> Summary {
        Histogram::of(Outcome::Finished, counts).summary().unwrap()
    }

    #[test]
    fn a_small_sample_by_hand() {
        let summary = summary(&[(2, 1), (4, 3), (5, 2), (7, 1), (9, 1)]);
        assert_eq!((summary.mean, summary.sd), (5.0, Some((32.0f64 / 7.0).sqrt())));
        assert_eq!([summary.min, summary.p50, summary.p90, summary.max], [2, 4, 9, 9]);
        assert!((summary.interval.unwrap().high - 6.787_488).abs() < 1e-6);
    }

    #[test]
    fn one_game_has_no_spread_and_none_has_no_summary() {
        let one = summary(&[(7, 1)]);
        assert_eq!((one.mean, one.sd, one.se, one.interval), (7.0, None, None, None));
        assert_eq!(Histogram::default().summary(), None);
    }

    #[test]
    fn a_quadrillion_long_games_keep_their_digits() {
        let half = 500_000_000_000_000;
        let summary = summary(&[(999_999, half), (1_000_001, half)]);
        assert_eq!((summary.mean, summary.p50, summary.p90), (1e6, 999_999, 1_000_001));
        assert!((summary.sd.unwrap() - 1.0).abs() < 1e-12);
        assert!((summary.interval.unwrap().margin(1e6) / (Z / 1e15f64.sqrt()) - 1.0).abs() < 0.01);
    }

    #[test]
    fn repeated_layouts_give_the_interval_of_the_layouts_themselves() {
        let once = [(2, 1), (4, 3), (5, 2), (7, 1), (9, 1)];
        let often = Histogram::of(Outcome::Sunk, &once.map(|(moves, count)| (moves, 500 * count)));
        let se = often.with_observations(8).summary().unwrap().se.unwrap();
        assert!((se - summary(&once).se.unwrap()).abs() < 1e-12);
    }

    #[test]
    fn wilson_intervals_hold_at_the_edges() {
        let (none, all) = (wilson(0, 10), wilson(10, 10));
        assert_eq!((none.low, all.high), (0.0, 1.0));
        assert!((none.high - 0.277_533).abs() < 1e-6 && (all.low - 0.722_467).abs() < 1e-6);
        assert!((wilson(0, 10u64.pow(15)).high * 1e15 - Z * Z).abs() < 1e-9);
    }
}
