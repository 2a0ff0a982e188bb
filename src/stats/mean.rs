//! A mean with its standard error and Student's 95% interval.

use std::fmt;
use std::sync::OnceLock;

use serde::{Serialize, Serializer};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The 97.5% point of the normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A range that holds a value with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The margin of error: how far the further end is from `estimate`.
    pub(crate) fn margin(self, estimate: f64) -> f64 {
        (estimate - self.low).max(self.high - estimate)
    }

    /// Enough decimals to show two digits of its width.
    pub(crate) fn decimals(self) -> usize {
        let width = self.high - self.low;
        if width > 0.0 { (2.0 - width.log10()).floor().clamp(1.0, 12.0) as usize } else { 2 }
    }

    pub(crate) fn in_percent(self) -> Self {
        Self { low: 100.0 * self.low, high: 100.0 * self.high }
    }
}

/// `1.23 to 1.27`. A precision, as in `{:.4}`, sets the decimals.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = f.precision().unwrap_or(self.decimals());
        write!(f, "{:.decimals$} to {:.decimals$}", self.low, self.high)
    }
}

/// Serializes an interval as the columns `ci_low` and `ci_high`.
pub(crate) fn as_columns<S: Serializer>(ends: &Option<Interval>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("ci_low", ends.map(|ends| ends.low)), ("ci_high", ends.map(|ends| ends.high))])
}

/// Writes `1.25 (1.23 to 1.27)`.
pub(super) fn write_estimate(
    value: f64,
    interval: Option<Interval>,
    f: &mut fmt::Formatter,
) -> fmt::Result {
    let decimals = f.precision().unwrap_or(interval.map_or(2, Interval::decimals));
    write!(f, "{value:.decimals$}")?;
    interval.map_or(Ok(()), |interval| write!(f, " ({interval:.decimals$})"))
}

/// The mean of some games, and how far it may be off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// The number of games.
    pub games: u64,
    /// The mean itself.
    pub mean: f64,
    /// Its standard error; `None` for a single game.
    pub se: Option<f64>,
    /// Its 95% interval; `None` for a single game.
    #[serde(flatten, serialize_with = "as_columns")]
    pub interval: Option<Interval>,
    /// The number of independent observations: see [`Histogram::observations`](crate::Histogram::observations).
    pub observations: u64,
}

impl Mean {
    /// The mean of games with the sample standard deviation `sd`.
    ///
    /// Games on one layout may all end alike, so the error is that of the independent observations.
    pub(super) fn new(games: u64, mean: f64, sd: Option<f64>, observations: u64) -> Self {
        let (all, independent) = (games as f64, observations as f64);
        let se = sd.map(|sd| match observations < games {
            true => sd * ((all - 1.0) / all / (independent - 1.0)).sqrt(),
            false => sd / all.sqrt(),
        });
        Self { games, mean, se, interval: None, observations }.widened(1.0)
    }

    /// The same with its standard error and interval multiplied by `factor`.
    pub(crate) fn widened(self, factor: f64) -> Self {
        let se = self.se.map(|se| se * factor);
        let margin = se.map(|se| se * t_quantile(self.observations - 1));
        let ends = |margin| Interval { low: self.mean - margin, high: self.mean + margin };
        Self { se, interval: margin.map(ends), ..self }
    }

    /// The margin of error, which is infinite for a single game.
    pub(crate) fn margin(self) -> f64 {
        self.interval.map_or(f64::INFINITY, |interval| interval.margin(self.mean))
    }
}

/// The mean and its margin of error: `44.42 +-0.05`.
impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = self.interval.map_or(2, Interval::decimals).max(2);
        write!(f, "{:.decimals$}", self.mean)?;
        self.interval.map_or(Ok(()), |_| write!(f, " +-{:.decimals$}", self.margin()))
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

#[test]
fn t_quantiles_match_the_tables() {
    for (freedom, t) in [(1, 12.706_205), (10, 2.228_139), (500, 1.964_720), (1000, 1.962_339)] {
        assert!((t_quantile(freedom) - t).abs() < 1e-6, "{freedom}");
    }
    for freedom in [3, 499, 500, 9_999_999, 10_000_000, 10u64.pow(15)] {
        assert!((two_tails(t_quantile(freedom), freedom) - 0.05).abs() < 1e-6, "{freedom}");
    }
}
