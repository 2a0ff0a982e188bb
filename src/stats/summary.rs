//! Means, quantiles and shares, with their 95% intervals.

use std::fmt;
use std::sync::OnceLock;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::{Histogram, Outcome};

/// The 97.5% point of the normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A range that holds a value with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// How far the further end is from `estimate`.
    pub(crate) fn reach(self, estimate: f64) -> f64 {
        (estimate - self.low).max(self.high - estimate)
    }

    /// Enough decimals to show two digits of its width.
    pub(crate) fn decimals(self) -> usize {
        let width = self.high - self.low;
        if width > 0.0 { (2.0 - width.log10()).floor().clamp(1.0, 12.0) as usize } else { 2 }
    }
}

/// `1.23 to 1.27`. A precision, as in `{:.4}`, sets the decimals.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = f.precision().unwrap_or(self.decimals());
        write!(f, "{:.decimals$} to {:.decimals$}", self.low, self.high)
    }
}

/// `1.25 (1.23 to 1.27)`.
pub(super) fn write_estimate(
    value: f64,
    interval: Option<Interval>,
    f: &mut fmt::Formatter,
) -> fmt::Result {
    let decimals = f.precision().unwrap_or(interval.map_or(2, Interval::decimals));
    write!(f, "{value:.decimals$}")?;
    interval.map_or(Ok(()), |interval| write!(f, " ({interval:.decimals$})"))
}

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
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub interval: Option<Interval>,
    /// The fewest moves.
    pub min: i64,
    /// The fewest moves that half of the games do not exceed.
    pub p50: i64,
    /// The same for 90% of the games.
    pub p90: i64,
    /// The same for 99% of the games.
    pub p99: i64,
    /// The most moves.
    pub max: i64,
}

/// The games that had one outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// How many they are.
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
        let se = sd.map(|sd| sd / (games as f64).sqrt());
        let reach = se.map(|se| se * t_quantile(games - 1));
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
            interval: reach.map(|reach| Interval { low: mean - reach, high: mean + reach }),
            min: min.into(),
            p50: quantile(50),
            p90: quantile(90),
            p99: quantile(99),
            max: max.into(),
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
    let reach = Z * (yes * no / all + Z * Z / 4.0).sqrt() / (all + Z * Z);
    Interval {
        low: if yes == 0.0 { 0.0 } else { centre - reach },
        high: if no == 0.0 { 1.0 } else { (centre + reach).min(1.0) },
    }
}

/// The 97.5% point of Student's t.
pub(super) fn t_quantile(freedom: u64) -> f64 {
    // Inverting the distribution is slow, and a report may ask a million times.
    static KNOWN: [OnceLock<f64>; 500] = [const { OnceLock::new() }; _];
    match StudentsT::new(0.0, 1.0, freedom as f64) {
        Ok(student) if freedom < 500 => {
            *KNOWN[freedom as usize].get_or_init(|| student.inverse_cdf(0.975))
        }
        // Fisher's series is right to 1e-10 from here on, and the same on every platform.
        _ => {
            let (square, step) = (Z * Z, 1.0 / freedom as f64);
            let first = (square + 1.0) / 4.0;
            let second = ((5.0 * square + 16.0) * square + 3.0) / 96.0;
            let third = (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0;
            Z * (1.0 + step * (first + step * (second + step * third)))
        }
    }
}

/// The chance that Student's t is further from 0 than `t`.
pub(super) fn two_tails(t: f64, freedom: u64) -> f64 {
    // Beyond this the incomplete beta function loses more digits than the normal distribution does.
    const AS_GOOD_AS_NORMAL: u64 = 10_000_000;
    match StudentsT::new(0.0, 1.0, freedom as f64) {
        Ok(student) if freedom < AS_GOOD_AS_NORMAL => 2.0 * student.sf(t.abs()),
        _ => 2.0 * Normal::standard().sf(t.abs()),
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
        assert!((summary.interval.unwrap().reach(1e6) / (Z / 1e15f64.sqrt()) - 1.0).abs() < 0.01);
    }

    #[test]
    fn t_quantiles_match_the_tables() {
        for (freedom, t) in [(1, 12.706_205), (10, 2.228_139), (500, 1.964_720), (1000, 1.962_339)]
        {
            assert!((t_quantile(freedom) - t).abs() < 1e-6, "{freedom}");
        }
        for freedom in [3, 499, 500, 9_999_999, 10_000_000, 10u64.pow(15)] {
            assert!((two_tails(t_quantile(freedom), freedom) - 0.05).abs() < 1e-6, "{freedom}");
        }
    }

    #[test]
    fn wilson_intervals_hold_at_the_edges() {
        let (none, all) = (wilson(0, 10), wilson(10, 10));
        assert_eq!((none.low, all.high), (0.0, 1.0));
        assert!((none.high - 0.277_533).abs() < 1e-6 && (all.low - 0.722_467).abs() < 1e-6);
        assert!((wilson(0, 10u64.pow(15)).high * 1e15 - Z * Z).abs() < 1e-9);
    }
}
